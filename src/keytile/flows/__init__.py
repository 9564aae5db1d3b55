"""Synthesis: what a block costs on an FPGA or in a standard-cell library."""
