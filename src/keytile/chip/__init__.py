"""A simulated chip with a whole subsystem: its state, its images, its boot and its stored keys."""
