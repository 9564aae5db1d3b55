"""The grid that wires run on. Lengths are in nanometres.

Its pitch leaves room between the pads of any two neighbouring vias. Whatever the router does with
whole nodes therefore keeps the spacing rules, and it never needs to see a real shape.
"""

import itertools
from typing import NamedTuple

SITE, ROW_HEIGHT = 460, 2720
COLUMN, TRACK = 2 * SITE, 680
TRACKS_IN_A_ROW = ROW_HEIGHT // TRACK
"""A power rail takes the first, on met1."""

METALS = ("met1", "met2", "met3", "met4")
MET1, MET2, MET3, MET4 = range(len(METALS))
VIAS = ("M1M2_PR", "M2M3_PR", "M3M4_PR")
"""From each metal to the next, as the technology's LEF names them."""


class Node(NamedTuple):
    """A point of the grid."""

    metal: int
    column: int
    track: int

    @property
    def x(self) -> int:
        """From the die's left edge."""
        return COLUMN * self.column + COLUMN // 2

    @property
    def y(self) -> int:
        """From the die's lower edge."""
        return TRACK * self.track + TRACK // 2


class Segment(NamedTuple):
    """A straight wire, or a via from the lower metal to the upper."""

    start: Node
    end: Node

    @property
    def is_via(self) -> bool:
        """Whether its ends are on two metals."""
        return self.start.metal != self.end.metal

    @property
    def length(self) -> int:
        """Nothing for a via."""
        return abs(self.end.x - self.start.x) + abs(self.end.y - self.start.y)

    @property
    def nodes(self) -> list[Node]:
        """Its ends, and all between them."""
        spans = (range(min(pair), max(pair) + 1) for pair in zip(self.start, self.end, strict=True))
        return [Node(*node) for node in itertools.product(*spans)]
