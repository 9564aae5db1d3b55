"""Writes a block as a folder that stands alone. docs/integration.md describes one."""
