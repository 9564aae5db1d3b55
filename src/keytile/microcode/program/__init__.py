"""What the engine runs. One program serves every curve; only the constants differ."""
