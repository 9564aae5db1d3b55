"""Runs NIST's test vectors on the device."""
