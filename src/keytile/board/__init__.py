"""A bitstream for the ULX3S board, and a simulation of its netlist."""
