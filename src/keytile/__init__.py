"""Keytile: an open RISC-V security subsystem, run cycle by cycle."""

__version__ = "0.1.0"
