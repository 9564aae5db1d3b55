"""The computing bank's built-in sequences, from which its ROM is built."""
