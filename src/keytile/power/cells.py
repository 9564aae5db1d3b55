"""What a library's cells compute, and the energy that they take."""

import re
from dataclasses import dataclass, field
from statistics import fmean

from keytile.errors import InputError
from keytile.flows import liberty, sky130

_UNITS = {"leakage_power_unit": "1nW", "voltage_unit": "1V"}


@dataclass(frozen=True)
class Pin:
    """An input has a capacitance, in pF. An output of logic has its function's number."""

    capacitance: float
    function: int | None
    tables: list[liberty.Group]
    _energies: dict[float, float] = field(default_factory=dict)

    def energy(self, load: float = 0) -> float:
        """In pJ, inside the cell, for one edge: the mean of both directions and of every cause."""
        if load not in self._energies:
            values = [_look_up(table, load) for table in self.tables]
            self._energies[load] = fmean(values) if values else 0
        return self._energies[load]


@dataclass(frozen=True)
class Cell:
    """A cell. A function's arguments are the inputs, in their order here."""

    family: str
    leakage_nw: float
    inputs: dict[str, Pin]
    outputs: dict[str, Pin]


class Cells:
    """The cells that synthesis uses, by name."""

    def __init__(self, library: sky130.Library) -> None:
        self.functions: dict[tuple[int, str], int] = {}
        """Each function's number, by its arity and its formula in C++."""
        used = {cell.name: cell for family in library.families.values() for cell in family}
        top = next(liberty.parse(library.text).each("library"))
        if "nom_voltage" not in top.attributes or not _UNITS.items() <= top.attributes.items():
            raise InputError("the library does not give its voltage in V and its leakage in nW")
        try:
            self.volts = float(top.attributes["nom_voltage"])
            self.by_name = {
                group.name: self._cell(used[group.name], group)
                for group in top.each("cell")
                if group.name in used
            }
        except ValueError as error:
            raise InputError(f"the library's power figures are malformed: {error}") from error

    def _cell(self, cell: liberty.Cell, group: liberty.Group) -> Cell:
        pins = {pin.name: pin for pin in group.each("pin")}
        inputs = {
            name: Pin(float(pin.attributes["capacitance"]), None, _tables(pin))
            for name, pin in pins.items()
            if pin.attributes["direction"] == "input"
        }
        # A clock is high in the cycles in which it pulses, so a clock gate is an AND.
        formulas = {"GCLK": "CLK&GATE"} if cell.family == "dlclkp" else cell.outputs
        is_logic = cell.family == "dlclkp" or not cell.clock
        outputs = {
            name: Pin(0, self._number(f, list(inputs)) if is_logic else None, _tables(pins[name]))
            for name, f in formulas.items()
        }
        leakage = float(group.attributes.get("cell_leakage_power", 0))
        return Cell(cell.family, leakage, inputs, outputs)

    def _number(self, function: str, inputs: list[str]) -> int:
        # Liberty's XOR binds tighter than its AND, and C's does not.
        if not re.fullmatch(r"[\w!&|() ]+|[\w!^() ]+", function):
            raise InputError(f"the library has a function that cannot be simulated: {function}")
        formula = re.sub(r"\w+", lambda pin: f"in({inputs.index(pin[0])})", function)
        key = len(inputs), formula.replace("!", "~")
        return self.functions.setdefault(key, len(self.functions))


def _tables(pin: liberty.Group) -> list[liberty.Group]:
    return [
        table
        for power in pin.each("internal_power")
        for edge in ("rise_power", "fall_power")
        for table in power.each(edge)
    ]


def _look_up(table: liberty.Group, load: float) -> float:
    if table.name == "scalar":
        return float(table.attributes["values"].strip('" '))
    return liberty.look_up(table, load)
