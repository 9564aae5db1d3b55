"""Statistics on the samples of an entropy source, ours or any other."""
