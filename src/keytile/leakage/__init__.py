"""What simulated power traces give away."""
