"""Energy, from the switching of a gate-level netlist."""
