"""Builds the tree of buffers that carries one net to its loads.

Time is priced in area: a load's weight is the area, in square micrometres, that a nanosecond less
on the way to it is worth. The best tree has the least area plus weighted delay.
"""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field

from keytile.flows.liberty import Cell

WIRE = 0.0003
"""The capacitance that the wire to a pin adds, in pF."""

# The trees that are tried: a buffer's strength, and the most delay in ns that its loads may add.
_STYLES = ((2, 0.1), (4, 0.1), (8, 0.1), (4, 0.4))


@dataclass(slots=True, eq=False)
class Load:
    """Something that a net drives."""

    capacitance: float
    weight: float = 0.0
    delay: float = field(default=0.0, init=False)
    """From the net's driver, through the buffers on the way."""
    price: float = field(default=0.0, init=False)
    """What another pF here would cost, by slowing whatever drives it."""

    def __lt__(self, other: "Load") -> bool:
        return self.weight < other.weight


@dataclass(slots=True, eq=False, kw_only=True)
class Buffer(Load):
    """A buffer with the loads behind it."""

    style: "Style"
    loads: Sequence[Load]


class Style:
    """A tree that is made of one cell, which is never given more than `limit` pF to drive."""

    def __init__(self, cell: Cell, most_delay: float) -> None:
        [(self.input, capacitance)] = cell.inputs.items()
        [(self.output, arcs)] = cell.arcs.items()
        self.cell = cell
        self.arc = arcs[self.input]
        self.capacitance = capacitance + WIRE
        self.limit = most_delay / self.arc.resistance

    def build(self, loads: Sequence[Load], price: float) -> tuple[float, list[Load]]:
        """Puts the least urgent loads behind a buffer for as long as that gains something.

        Returns the whole gain, and what is left for the driver, on which a pF costs `price`.
        """
        direct = sorted(loads)
        total = 0.0
        while True:
            group: list[Load] = []
            capacitance = weight = best_gain = best_weight = 0.0
            best_count = 0
            while direct and capacitance < self.limit:
                group.append(heapq.heappop(direct))
                capacitance += group[-1].capacitance
                weight += group[-1].weight
                delay = self.arc.intrinsic + self.arc.resistance * capacitance
                gain = price * (capacitance - self.capacitance) - weight * delay - self.cell.area
                if gain > best_gain:
                    best_gain, best_weight, best_count = gain, weight, len(group)
            if not best_count:
                return total, group + direct
            total += best_gain
            buffer = Buffer(self.capacitance, best_weight, style=self, loads=group[:best_count])
            for load in (buffer, *group[best_count:]):
                heapq.heappush(direct, load)


def styles_of(buffers: Sequence[Cell]) -> list[Style]:
    """The styles of tree to try, from the nearest of a library's buffers."""
    return [
        Style(min(buffers, key=lambda cell: abs(cell.strength - strength)), most_delay)
        for strength, most_delay in _STYLES
    ]


def best_tree(loads: Sequence[Load], price: float, styles: Sequence[Style]) -> Sequence[Load]:
    """What the driver should drive itself, if a pF on it costs `price`."""
    capacitance = sum(load.capacitance for load in loads)
    best_gain, best = 0.0, loads
    for style in styles:
        if price * (capacitance - style.capacitance) > style.cell.area:
            gain, tree = style.build(loads, price)
            if gain > best_gain:
                best_gain, best = gain, tree
        if capacitance < style.limit:
            break
    return best


def annotate(tree: Sequence[Load], price: float, delay: float = 0.0) -> None:
    """Tells every load in a tree its delay and its price."""
    for load in tree:
        load.price, load.delay = price, delay
        if isinstance(load, Buffer):
            arc = load.style.arc
            own = arc.intrinsic + arc.resistance * sum(inner.capacitance for inner in load.loads)
            annotate(load.loads, load.weight * arc.resistance, delay + own)
