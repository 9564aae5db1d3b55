"""Turns the sources into a simulator and firmware, cached by content."""
