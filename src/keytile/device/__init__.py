"""The simulated SoC, and the host's way to its engines."""
