"""The public-key engine's microcode and its assembler. They run at build time only."""
