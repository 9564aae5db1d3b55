"""What a firmware developer looks through: traces, profiles and GDB."""
