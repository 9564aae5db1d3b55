"""A flat netlist of standard cells that remembers the RTL's names."""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from keytile.errors import InputError
from keytile.flows.liberty import Cell
from keytile.flows.mapping import RAM, Instance
from keytile.flows.sky130 import PRIMITIVES, Library

RAM_READ_TIME = 2.0
"""What a RAM is allowed from the clock to its data, in ns."""

_RING_MODULES = ("kt_ring_oscillator", "kt_ring_gate")

Net = int
"""Nets 0 and 1 are the constants."""


@dataclass(slots=True, eq=False)
class Gate:
    """A cell in the netlist, with the instance that it came from."""

    cell: Cell
    pins: dict[str, Net]
    instance: Instance

    @property
    def in_ring(self) -> bool:
        """Whether it is in a ring oscillator's loop, which is neither sized nor timed."""
        return self.instance.module in _RING_MODULES and not self.cell.clock


@dataclass
class Port:
    """A port of the top module, or of a RAM, which lies outside the netlist."""

    name: str
    nets: list[Net]
    arrival: float = 0.0

    @property
    def identifier(self) -> str:
        """The name as Verilog and Tcl can take it."""
        return re.sub(r"\W", "_", self.name)


@dataclass
class Netlist:
    """A whole design."""

    top: Instance
    gates: list[Gate] = field(default_factory=list)
    inputs: list[Port] = field(default_factory=list)
    outputs: list[Port] = field(default_factory=list)
    names: dict[Net, str] = field(default_factory=dict)
    ram_bits: int = 0
    new_nets: Iterator[Net] = field(default_factory=lambda: itertools.count(2))

    @property
    def area(self) -> float:
        """In square micrometres."""
        return sum(gate.cell.area for gate in self.gates)

    def verilog(self) -> str:
        """The netlist as a module. Gate `i` is named `g<i>`."""
        ports = ", ".join(port.identifier for port in self.inputs + self.outputs)
        lines = [f"module {self.top.module} ({ports});"]
        wires = {0: "1'b0", 1: "1'b1"}
        for port in self.inputs:
            lines.append(f"  input [{len(port.nets) - 1}:0] {port.identifier};")
            wires |= {net: f"{port.identifier}[{i}]" for i, net in enumerate(port.nets)}
        lines += [f"  output [{len(port.nets) - 1}:0] {port.identifier};" for port in self.outputs]
        for net in (gate.pins[pin] for gate in self.gates for pin in gate.cell.outputs):
            wires[net] = f"n{net}"
            lines.append(f"  wire n{net};")

        for index, gate in enumerate(self.gates):
            pins = ", ".join(
                f".{pin}({wires.get(net, wires[0])})" for pin, net in gate.pins.items()
            )
            lines.append(f"  {gate.cell.name} g{index} ({pins});")
        for port in self.outputs:
            for i, net in enumerate(port.nets):
                lines.append(f"  assign {port.identifier}[{i}] = {wires.get(net, wires[0])};")
        return "\n".join([*lines, "endmodule", ""])


def flatten(top: Instance, modules: Mapping[Instance, dict[str, Any]], library: Library) -> Netlist:
    """Joins the mapped modules of every instance, and drops the gates that reach no output."""
    builder = _Builder(Netlist(top), modules, library)
    for name, nets in builder.add(top).items():
        is_input = modules[top]["ports"][name]["direction"] == "input"
        builder.add_port(Port(name, nets), is_input=is_input)
    builder.merge_nets()
    _sweep(builder.netlist)
    return builder.netlist


@dataclass
class _Builder:
    netlist: Netlist
    modules: Mapping[Instance, dict[str, Any]]
    library: Library
    same_as: dict[Net, Net] = field(default_factory=dict)

    def add(self, instance: Instance) -> dict[str, list[Net]]:
        """Adds an instance with all that is inside it, and returns the nets on its ports."""
        module = self.modules[instance]
        local: dict[int | str, Net] = {"0": 0, "1": 1, "x": 0, "z": 0}

        def nets(bits: list[int | str]) -> list[Net]:
            return [
                local[bit] if bit in local else local.setdefault(bit, next(self.netlist.new_nets))
                for bit in bits
            ]

        for name, cell in module["cells"].items():
            connections = {pin: nets(bits) for pin, bits in cell["connections"].items()}
            if name in instance.children:
                for pin, inner in self.add(instance.children[name]).items():
                    self._join(connections.get(pin, []), inner)
            elif cell["type"] in ("zero", "one"):  # ABC has found that a net is constant.
                self._join(connections["Y"], [int(cell["type"] == "one")])
            elif cell["type"] == RAM:
                self._add_ram(instance.path + name, connections, cell["parameters"])
            else:
                self._add_gate(instance, cell["type"], connections)

        # Of a net's names, a register's says most and a port's least.
        def rank(name: str) -> tuple[bool, bool]:
            return name.endswith("_q"), not name.endswith("_i")

        for name in sorted((n for n in module["netnames"] if not n.startswith("$")), key=rank):
            self._name(instance.path + name, nets(module["netnames"][name]["bits"]))
        return {name: nets(port["bits"]) for name, port in module["ports"].items()}

    def add_port(self, port: Port, *, is_input: bool) -> None:
        (self.netlist.inputs if is_input else self.netlist.outputs).append(port)

    def merge_nets(self) -> None:
        """Gives one number to the nets that ports connect, with the name from their driver."""
        netlist = self.netlist
        driven = [gate.pins[pin] for gate in netlist.gates for pin in gate.cell.outputs]
        netlist.names = {self._find(n): netlist.names[n] for n in driven if n in netlist.names}
        for gate in netlist.gates:
            gate.pins = {pin: self._find(net) for pin, net in gate.pins.items()}
        for port in netlist.inputs + netlist.outputs:
            port.nets = [self._find(net) for net in port.nets]

    def _add_gate(self, instance: Instance, kind: str, connections: dict[str, list[Net]]) -> None:
        if kind.startswith("$") and kind not in PRIMITIVES:
            raise InputError(f"{instance.module} needs a {kind}, which has no standard cell")
        family, renamed = PRIMITIVES.get(kind, (kind, {}))
        pins = {renamed.get(pin, pin): net for pin, [net] in connections.items()}
        self.netlist.gates.append(Gate(self.library.smallest(family), pins, instance))

    def _add_ram(self, path: str, connections: dict[str, list[Net]], sizes: dict[str, str]) -> None:
        self.netlist.ram_bits += 8 * int(sizes["Bytes"], 2) * int(sizes["Rows"], 2)
        for pin, nets in connections.items():
            if pin.endswith("_o"):
                self.add_port(Port(f"{path}.{pin}", nets, RAM_READ_TIME), is_input=True)
            elif pin != "clk_i":
                self.add_port(Port(f"{path}.{pin}", nets), is_input=False)

    def _name(self, name: str, nets: list[Net]) -> None:
        for i, net in enumerate(nets):
            self.netlist.names[net] = f"{name}[{i}]" if len(nets) > 1 else name

    def _join(self, outer: list[Net], inner: list[Net]) -> None:
        for pair in zip(outer, inner, strict=False):
            low, high = sorted(map(self._find, pair))
            if high > max(low, 1):
                self.same_as[high] = low

    def _find(self, net: Net) -> Net:
        while net in self.same_as:
            net = self.same_as[net]
        return net


def _sweep(netlist: Netlist) -> None:
    drivers = {gate.pins[pin]: gate for gate in netlist.gates for pin in gate.cell.outputs}
    live: set[Gate] = set()
    needed = [net for port in netlist.outputs for net in port.nets]
    while needed:
        gate = drivers.pop(needed.pop(), None)
        if gate:
            live.add(gate)
            needed += gate.pins.values()
    netlist.gates = [gate for gate in netlist.gates if gate in live]
