"""Estimates how full the routing grid will be, by spreading each net evenly over its box."""

import itertools
import math
from collections import defaultdict
from collections.abc import Mapping

from keytile.layout.circuit import Circuit, Instance, Position
from keytile.layout.grid import COLUMN, METALS, TRACK

_BIN = 15  # Columns each way.
_TRACKS = COLUMN / TRACK  # In a column's width.
_NODES_FOR_A_PIN = 3


def crowding(
    circuit: Circuit, positions: Mapping[Instance, Position], ports: Mapping[str, Position]
) -> dict[Instance, float]:
    """The share of the nodes around each cell that wires will take. Positions are in columns."""
    taken = defaultdict[tuple[int, int], float](float)
    for net, terminals in circuit.nets().items():
        points = [positions[instance] for instance, _ in terminals]
        points += [ports[net]] if net in ports else []
        for point in points:
            taken[_bin(point)] += _NODES_FOR_A_PIN
        if len(points) > 1:
            xs, ys = zip(*points, strict=True)
            (left, low), (right, high) = _bin((min(xs), min(ys))), _bin((max(xs), max(ys)))
            bins = list(itertools.product(range(left, right + 1), range(low, high + 1)))
            # A tree through many pins is longer than half the box's outline.
            branching = max(1, 0.3 + 0.4 * math.sqrt(len(points)))
            length = branching * (max(xs) - min(xs) + _TRACKS * (max(ys) - min(ys)))
            for place in bins:
                taken[place] += length / len(bins)
    nodes = len(METALS) * _BIN * _BIN * _TRACKS
    return {instance: taken[_bin(point)] / nodes for instance, point in positions.items()}


def _bin(point: Position) -> tuple[int, int]:
    return int(point[0] // _BIN), int(point[1] // _BIN)
