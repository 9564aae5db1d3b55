"""The cells and nets to lay out: a synthesized netlist, plus what only a layout needs."""

import itertools
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from keytile.flows.blocks import run_yosys

Position = tuple[float, float]


@dataclass(eq=False)
class Instance:
    """A cell such as `nand2_1`, and the net on each of its pins."""

    name: str
    cell: str
    pins: dict[str, str]


Terminal = tuple[Instance, str]


@dataclass
class Circuit:
    """A port's net has the port's name."""

    top: str
    ports: dict[str, str] = field(default_factory=dict)
    """Each bit, with `input` or `output`."""
    instances: list[Instance] = field(default_factory=list)
    _serials: Iterator[int] = field(default_factory=itertools.count)

    def nets(self) -> dict[str, list[Terminal]]:
        """The pins on each net."""
        nets = defaultdict[str, list[Terminal]](list, {port: [] for port in self.ports})
        for instance in self.instances:
            for pin, net in instance.pins.items():
                nets[net].append((instance, pin))
        return dict(nets)

    def add(self, cell: str, output: str, net: str = "", **inputs: str) -> Instance:
        """Adds a cell that drives `net`, or else a new one."""
        name = f"{cell.rpartition('_')[0]}{next(self._serials)}"
        self.instances.append(Instance(name, cell, inputs | {output: net or f"{name}_out"}))
        return self.instances[-1]


def read(netlist: Path, folder: Path) -> Circuit:
    """Reads flat Verilog. A constant gets a tie cell, and a net's second port gets a buffer."""
    run_yosys([f'read_verilog "{netlist}"', "write_json netlist.json"], folder)
    [(top, module)] = json.loads((folder / "netlist.json").read_text())["modules"].items()
    (folder / "netlist.json").unlink()
    circuit = Circuit(top)
    names = {wire["bits"][0]: name for name, wire in module["netnames"].items()}
    with_port: set[int] = set()

    def tie(bit: str, net: str = "") -> str:
        pin = "HI" if bit == "1" else "LO"
        return circuit.add("conb_1", pin, net).pins[pin]

    for name, port in sorted(module["ports"].items(), key=lambda item: item[1]["direction"]):
        for index, bit in enumerate(port["bits"]):
            net = f"{name}[{index}]" if len(port["bits"]) > 1 else name
            circuit.ports[net] = port["direction"]
            if isinstance(bit, str):
                tie(bit, net)
            elif bit in with_port:
                circuit.add("buf_1", "X", net, A=names[bit])
            else:
                names[bit] = net
                with_port.add(bit)
    for name, cell in module["cells"].items():
        connections = cell["connections"].items()
        pins = {pin: tie(bit) if isinstance(bit, str) else names[bit] for pin, [bit] in connections}
        circuit.instances.append(Instance(name, cell["type"].rpartition("__")[2], pins))
    return circuit
