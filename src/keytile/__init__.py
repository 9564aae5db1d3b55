"""Keytile: an open RISC-V security subsystem, run cycle by cycle."""
