"""The microcode of the lattice engine: ML-KEM and ML-DSA, a polynomial at a time."""
