"""Reads the cells of a Liberty library, with a straight-line model of their delays."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field

# Delays are read at this input slew, in ns. A slower output edge delays the next gate by about
# this share of the difference, and the gate that causes it is charged.
_USUAL_SLEW = 0.1
_SLEW_PENALTY = 0.25
# The line goes through the delays at these loads, in pF per unit of drive strength.
_LOADS = (0.003, 0.02)

_STATEMENT = re.compile(
    r"""/\*.*?\*/
      | (?P<name>\w+) \s* (?: : \s* "?(?P<value>[^";]*)"? \s* ;
                            | \( (?P<arguments>(?:"[^"]*"|[^")])*) \) \s* (?P<opens>\{)? )
      | (?P<closes>\})""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Arc:
    """The delay from an input to an output, in ns: `intrinsic` plus `resistance` times the load."""

    intrinsic: float
    resistance: float


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """A cell. One with a clock starts paths at its outputs and ends them at its inputs."""

    name: str
    family: str
    """With `strength`, the end of the name: `nand2` and 4 for `sky130_fd_sc_hd__nand2_4`."""
    strength: int
    area: float
    clock: str | None
    inputs: dict[str, float]
    """Each pin but the clock, with its capacitance in pF."""
    outputs: dict[str, str]
    """Each pin with its function."""
    arcs: dict[str, dict[str, Arc]]
    """By output, then by input."""


@dataclass
class Group:
    """Whatever stands in braces: a library, a cell, a pin or a table."""

    kind: str
    name: str
    attributes: dict[str, str] = field(default_factory=dict)
    groups: list["Group"] = field(default_factory=list)

    def each(self, kind: str) -> Iterator["Group"]:
        """The groups of one kind that are directly inside."""
        return (group for group in self.groups if group.kind == kind)


def read_cells(text: str, wanted: re.Pattern[str]) -> list[Cell]:
    """The cells whose names hold a match for `wanted`. Raises ValueError on malformed text."""
    try:
        groups = (cell for library in parse(text).each("library") for cell in library.each("cell"))
        return [_cell(group) for group in groups if wanted.search(group.name)]
    except (KeyError, IndexError) as error:
        raise ValueError("an attribute or a brace is missing") from error


def parse(text: str) -> Group:
    """A whole file."""
    stack = [Group("file", "")]
    for match in _STATEMENT.finditer(text):
        if match["opens"]:
            group = Group(match["name"], match["arguments"].strip('"'))
            stack[-1].groups.append(group)
            stack.append(group)
        elif match["closes"]:
            stack.pop()
        elif match["name"]:
            stack[-1].attributes[match["name"]] = match["value"] or match["arguments"]
    if len(stack) != 1:
        raise ValueError("its braces do not match")
    return stack[0]


def _cell(group: Group) -> Cell:
    pins = list(group.each("pin"))
    inputs = [pin for pin in pins if pin.attributes["direction"] == "input"]
    outputs = [pin for pin in pins if pin.attributes["direction"] == "output"]
    clock = next((pin for pin in inputs if pin.attributes.get("clock") == "true"), None)
    family, _, strength = group.name.rpartition("__")[2].rpartition("_")
    return Cell(
        name=group.name,
        family=family,
        strength=int(strength),
        area=float(group.attributes["area"]),
        clock=clock.name if clock else None,
        inputs={p.name: float(p.attributes["capacitance"]) for p in inputs if p is not clock},
        outputs={pin.name: pin.attributes.get("function", "") for pin in outputs},
        arcs={pin.name: _arcs(pin, int(strength)) for pin in outputs},
    )


def _arcs(pin: Group, strength: int) -> dict[str, Arc]:
    light, heavy = (load * strength for load in _LOADS)
    timings: dict[str, list[Group]] = {}
    for timing in pin.each("timing"):
        timings.setdefault(timing.attributes["related_pin"], []).append(timing)

    arcs = {}
    for source, groups in timings.items():
        low, high = _delay(groups, light), _delay(groups, heavy)
        resistance = (high - low) / (heavy - light)
        arcs[source] = Arc(low - resistance * light, resistance)
    return arcs


def _delay(timings: list[Group], load: float) -> float:
    """One figure for both edges: the slower, unless the gate inverts, so that they alternate."""
    delays = [
        look_up(delay, load) + _SLEW_PENALTY * (look_up(slew, load) - _USUAL_SLEW)
        for timing in timings
        for edge in ("rise", "fall")
        for delay in timing.each(f"cell_{edge}")
        for slew in timing.each(f"{edge}_transition")
    ]
    slow, fast = max(delays, default=0), min(delays, default=0)
    inverts = all(timing.attributes.get("timing_sense") == "negative_unate" for timing in timings)
    return (3 * slow + fast) / 4 if inverts else slow


def look_up(table: Group, load: float) -> float:
    """A table's value at the usual slew. An input pin's table does not depend on the load."""
    slews, loads, values = (
        [float(number) for number in re.findall(r"[-+.\deE]+", text)]
        for text in (
            table.attributes["index_1"],
            table.attributes.get("index_2", ""),
            table.attributes["values"],
        )
    )
    if not loads:
        return _interpolate(slews, values, _USUAL_SLEW)
    rows = (values[start : start + len(loads)] for start in range(0, len(values), len(loads)))
    return _interpolate(slews, [_interpolate(loads, row, load) for row in rows], _USUAL_SLEW)


def _interpolate(xs: list[float], ys: list[float], x: float) -> float:
    i = bisect(xs, x, 1, len(xs) - 1)
    return ys[i - 1] + (ys[i] - ys[i - 1]) * (x - xs[i - 1]) / (xs[i] - xs[i - 1])
