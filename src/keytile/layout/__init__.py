"""From a sky130 netlist to a placed, routed and checked GDS. See docs/layout.md."""
