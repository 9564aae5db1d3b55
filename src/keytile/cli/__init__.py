"""The `keytile` command: a thin layer over the library."""
