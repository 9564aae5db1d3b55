"""Saves one LUT of three, where the multiplexer between a slice's two LUTs can do its work.

ABC knows that multiplexer only as part of a LUT of five inputs, and so cannot find most of these.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

Cell = dict[str, Any]
Net = int | str
"""A constant is a string."""

# A function is a truth table in an integer, with a row for each value of up to ten nets.
_ROWS = 1 << 10
_ALWAYS = (1 << _ROWS) - 1
_COLUMNS = [sum((row >> i & 1) << row for row in range(_ROWS)) for i in range(10)]


def use_muxes(module: Mapping[str, Any]) -> None:
    """Changes a flat module of Yosys's JSON."""
    cells: dict[str, Cell] = module["cells"]
    ends = [nets for cell in cells.values() for nets in cell["connections"].values()]
    pins = Counter(itertools.chain(*ends, *(port["bits"] for port in module["ports"].values())))
    free = {
        cell["connections"]["Z"][0]: cell
        for cell in cells.values()
        if cell["type"] == "LUT4" and "ring" not in cell["attributes"]
    }
    for out in list(free):
        if out not in free:
            continue
        feeders = [net for net in _inputs(free[out]) if net in free and pins[net] == 2]
        for pair in itertools.combinations(feeders, 2):
            if _split({net: free[net] for net in (out, *pair)}):
                for net in (out, *pair):
                    del free[net]
                break


def _split(luts: Mapping[Net, Cell]) -> bool:
    """Turns the first LUT into a multiplexer between the other two, if any input can select."""
    out, *pair = luts
    nets = (net for lut in luts.values() for net in _inputs(lut))
    leaves = list(dict.fromkeys(net for net in nets if net not in luts))
    whole = _function(out, luts, leaves)
    for index, select in enumerate(leaves):
        halves = [_fixed(whole, index, level) for level in (0, 1)]
        needs = [list(_needs(half, len(leaves))) for half in halves]
        if max(map(len, needs)) <= 4:
            for net, half, used in zip(pair, halves, needs, strict=True):
                _rewrite(luts[net], half, {i: leaves[i] for i in used})
            wires = {"BLUT": [pair[0]], "ALUT": [pair[1]], "C0": [select], "Z": [out]}
            ways = dict.fromkeys(wires, "input") | {"Z": "output"}
            luts[out].update(type="PFUMX", parameters={}, connections=wires, port_directions=ways)
            return True
    return False


def _inputs(lut: Cell) -> list[int]:
    return [net for pin in "ABCD" for net in lut["connections"][pin] if isinstance(net, int)]


def _function(net: Net, luts: Mapping[Net, Cell], leaves: list[int]) -> int:
    if isinstance(net, str):
        return _ALWAYS * (net == "1")
    if net not in luts:
        return _COLUMNS[leaves.index(net)]
    table: str = luts[net]["parameters"]["INIT"]
    rows = [_ALWAYS if bit == "1" else 0 for bit in reversed(table)]
    for pin in "ABCD":
        high = _function(luts[net]["connections"][pin][0], luts, leaves)
        rows = [zero & ~high | one & high for zero, one in zip(rows[::2], rows[1::2], strict=True)]
    return rows[0]


def _fixed(function: int, index: int, level: int) -> int:
    """The function while one net keeps a level."""
    half = function >> (level << index) & ~_COLUMNS[index]
    return half | half << (1 << index)


def _needs(function: int, count: int) -> Iterator[int]:
    return (i for i in range(count) if _fixed(function, i, 0) != function)


def _rewrite(lut: Cell, function: int, nets: Mapping[int, int]) -> None:
    """The last pins are the fastest, so the first stay unused."""
    pins = dict(zip(range(4 - len(nets), 4), nets, strict=True))
    rows = (sum((row >> pin & 1) << i for pin, i in pins.items()) for row in reversed(range(16)))
    lut["parameters"]["INIT"] = "".join(str(function >> row & 1) for row in rows)
    for pin, name in enumerate("ABCD"):
        lut["connections"][name] = [nets[pins[pin]] if pin in pins else "0"]
