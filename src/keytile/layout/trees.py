"""Buffer trees for the clock and other nets with many loads, grouped by where the loads are.

Synthesis groups loads without knowing that, so each of its buffers would reach across the die.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from keytile.layout.circuit import Circuit, Instance, Position, Terminal

FANOUT = 16
_OUTPUTS = {"X", "Y", "Q", "SUM", "COUT", "GCLK", "HI", "LO"}


def remove(circuit: Circuit) -> None:
    """Takes out each tree that has more than `FANOUT` loads."""
    buffers = {
        i.pins["X"]: i
        for i in circuit.instances
        if i.cell.startswith("buf_") and i.pins["X"] not in circuit.ports
    }

    def root(net: str) -> str:
        return root(buffers[net].pins["A"]) if net in buffers else net

    inner = set(buffers.values())
    loads = [t for net in circuit.nets().values() for t in _loads(net) if t[0] not in inner]
    counts = Counter(root(instance.pins[pin]) for instance, pin in loads)
    gone = {buffer for net, buffer in buffers.items() if counts[root(net)] > FANOUT}
    circuit.instances = [instance for instance in circuit.instances if instance not in gone]
    for instance, pin in loads:
        if counts[source := root(instance.pins[pin])] > FANOUT:
            instance.pins[pin] = source


def add(circuit: Circuit, positions: dict[Instance, Position]) -> None:
    """Builds each tree with all its loads at one depth. A buffer goes amid those that it drives."""
    for net, terminals in circuit.nets().items():
        level = _loads(terminals)
        if len(level) <= FANOUT:
            continue
        cell = "clkbuf_8" if any(pin == "CLK" for _, pin in level) else "buf_4"
        while len(level) > 1:
            groups = list(_cluster(level, math.ceil(len(level) / FANOUT), positions))
            level = []
            for group in groups:
                buffer = circuit.add(cell, "X", A=net)
                positions[buffer] = centre([positions[instance] for instance, _ in group])
                for instance, pin in group:
                    instance.pins[pin] = buffer.pins["X"]
                level.append((buffer, "A"))


def centre(points: Sequence[Position]) -> Position:
    """The centre of gravity."""
    return fmean(x for x, _ in points), fmean(y for _, y in points)


def _loads(terminals: list[Terminal]) -> list[Terminal]:
    return [terminal for terminal in terminals if terminal[1] not in _OUTPUTS]


def _cluster(
    terminals: list[Terminal], count: int, positions: Mapping[Instance, Position]
) -> Iterator[list[Terminal]]:
    """Groups of even size, by cutting across the longer side again and again."""
    if count == 1:
        yield terminals
        return
    xs, ys = zip(*(positions[instance] for instance, _ in terminals), strict=True)
    axis = int(max(ys) - min(ys) > max(xs) - min(xs))
    ordered = sorted(terminals, key=lambda terminal: positions[terminal[0]][axis])
    cut = len(ordered) * (count // 2) // count
    yield from _cluster(ordered[:cut], count // 2, positions)
    yield from _cluster(ordered[cut:], count - count // 2, positions)
