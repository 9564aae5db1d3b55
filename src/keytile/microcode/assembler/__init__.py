"""Turns routines into the contents of the engine's two ROMs."""
