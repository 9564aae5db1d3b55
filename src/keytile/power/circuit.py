"""Orders a netlist's gates for the simulator, and prices a toggle of each net."""

import itertools
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from keytile.errors import InputError
from keytile.flows.sizing import PORT_LOAD
from keytile.power.cells import Cell, Cells

UNITS_PER_PJ = 100_000
"""The simulator counts in whole numbers, so every machine gets the same figures."""

_LOW, _HIGH, _CLOCK = "1'b0", "1'b1", "clk_i[0]"
_ENGINE_INPUTS = ("rst_ni", "start_i", "command_i", "in_valid_i", "in_i", "out_ready_i")
_ENGINE_OUTPUTS = ("in_ready_o", "out_valid_o", "out_o", "done_o", "error_o", "busy_o")
_RAM_READ = ("read_i", "read_row_i", "read_data_o")
_RAM_WRITE = ("write_i", "write_row_i", "write_strobe_i", "write_data_i")


class _Gate(NamedTuple):
    function: int
    inputs: list[str]


class Circuit:
    """A netlist.v of `keytile.flows`, in which each RAM's pins are ports."""

    def __init__(self, verilog: str, cells: Cells) -> None:
        self._ports: dict[str, list[str]] = defaultdict(list)
        for top, name in re.findall(r"input \[(\d+):0\] (\w+);", verilog):
            self._ports[name] = [f"{name}[{bit}]" for bit in range(int(top) + 1)]
        self._inputs = [net for nets in self._ports.values() for net in nets]
        assigned = re.findall(r"assign (\w+)\[\d+\] = (\S+);", verilog)
        for name, net in assigned:
            self._ports[name].append(net)
        instances = [
            (cells.by_name[cell], dict(re.findall(r"\.(\w+)\(([^)]+)\)", pins)))
            for cell, pins in re.findall(r"^  (\w+) g\d+ \((.*)\);", verilog, re.MULTILINE)
        ]

        self.leakage_nw = sum(cell.leakage_nw for cell, _ in instances)
        self.toggle_pj = _prices(instances, [net for _, net in assigned], cells.volts)
        """By net."""
        self._gates = {
            pins[name]: _Gate(output.function, [pins[pin] for pin in cell.inputs])
            for cell, pins in instances
            for name, output in cell.outputs.items()
            if output.function is not None
        }
        self._flip_flops = [pins for cell, pins in instances if cell.family.startswith("df")]
        self.clocks = {_CLOCK} | {pins["GCLK"] for _, pins in instances if "GCLK" in pins}
        if any(cell.family == "dlxtp" for cell, _ in instances):
            raise InputError("the netlist has a latch, which cannot be simulated")

    def encode(self) -> bytes:
        """The file that sim/gates reads."""
        order = _in_order(self._gates)
        stored = [pins["Q"] for pins in self._flip_flops]
        nets = [_LOW, _HIGH, *self._inputs, *stored, *order]
        numbers = defaultdict(int, zip(nets, itertools.count())) | {_CLOCK: 1}

        def listed(names: Iterable[str]) -> bytes:
            return words(numbers[name] for name in names)

        def price(net: str) -> int:
            return max(0, round(self.toggle_pj.get(net, 0) * UNITS_PER_PJ))

        gates = [self._gates[net] for net in order]
        runs = itertools.groupby(gate.function for gate in gates)
        flip_flops = (
            (p["CLK"], p["D"], p["Q"], p.get("RESET_B", _HIGH), p.get("SET_B", _HIGH))
            for p in self._flip_flops
        )
        rams = [name.removesuffix("read_i") for name in self._ports if name.endswith("_read_i")]
        ports = [ram + pin for ram in rams for pin in _RAM_READ + _RAM_WRITE]
        parts = [
            words(0 if net in self.clocks or net in (_LOW, _HIGH) else price(net) for net in nets),
            array("I", [len(nets) - len(order)]).tobytes(),
            words(word for function, run in runs for word in (function, len(list(run)))),
            listed(net for gate in gates for net in gate.inputs),
            listed(itertools.chain(*flip_flops)),
            words(word for net in sorted(self.clocks) for word in (numbers[net], 2 * price(net))),
            array("I", [len(rams)]).tobytes(),
            *(listed(self._ports[name]) for name in (*ports, *_ENGINE_INPUTS, *_ENGINE_OUTPUTS)),
        ]
        return b"".join(parts)


def words(values: Iterable[int]) -> bytes:
    """A list, as sim/gates/words.h has it."""
    items = array("I", values)
    return array("I", [len(items)]).tobytes() + items.tobytes()


def _prices(
    instances: list[tuple[Cell, dict[str, str]]], outputs: list[str], volts: float
) -> dict[str, float]:
    """An edge takes energy inside its driver and its receivers, and half of CV² for their pins."""
    loads: dict[str, float] = defaultdict(float)
    prices: dict[str, float] = defaultdict(float)
    for net in outputs:
        loads[net] += PORT_LOAD
    for cell, pins in instances:
        for name, pin in cell.inputs.items():
            loads[pins[name]] += pin.capacitance
            prices[pins[name]] += pin.energy()
    for cell, pins in instances:
        for name, pin in cell.outputs.items():
            prices[pins[name]] += pin.energy(round(loads[pins[name]], 5))
    for net, load in loads.items():
        prices[net] += load * volts**2 / 2
    return dict(prices)


def _in_order(gates: dict[str, _Gate]) -> list[str]:
    """Their outputs, level by level. A loop is a ring oscillator: it is left out, and stays low."""
    graph = {net: [net for net in gate.inputs if net in gates] for net, gate in gates.items()}
    still: set[str] = set()
    while True:
        sorter = TopologicalSorter(graph)
        try:
            sorter.prepare()
            break
        except CycleError as loop:
            still.update(loop.args[1])
            graph |= {net: [] for net in loop.args[1]}

    order: list[str] = []
    while level := sorter.get_ready():
        order += sorted(set(level) - still, key=lambda net: (gates[net].function, len(net), net))
        sorter.done(*level)
    return order
