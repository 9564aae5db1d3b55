"""Sizes gates and buffers nets, to meet a clock period in the least area.

This is Lagrangian relaxation. Each end of a path has an urgency, in area per ns, which grows while
the path is late and shrinks while it is early. Urgency flows back through each gate, mostly to its
latest inputs. Every gate and net then takes the form with the least area plus urgency times delay.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from keytile.errors import InputError
from keytile.flows.buffering import WIRE, Buffer, Load, annotate, best_tree, styles_of
from keytile.flows.liberty import Arc, Cell
from keytile.flows.mapping import Instance
from keytile.flows.netlist import Gate, Net, Netlist, Port
from keytile.flows.sky130 import Library

PORT_LOAD = 0.003
"""What an output port drives, in pF."""
PORT_DRIVER = "buf"
"""The family whose smallest cell drives an input port."""

_SETUP = 0.12  # A flip-flop's setup time, in ns.
_SPREAD = 0.06  # Lateness by this share of the period multiplies urgency by e in a round.
_FIRST_URGENCY = 1.0  # Per cent of the area that one per cent of the period is worth at first,
_MOST_URGENCY = 6.0  # and at most.
_PRICE_OF_MAPPING = 1.5  # Per cent of a module's area for which ABC takes one off its delay.
_LEAST_WEIGHT = 0.7  # Keeps edges reasonably sharp on paths that have time to spare.
_LEAST_SHARE = 0.003  # Lets an input that was early win urgency back.


@dataclass(slots=True, eq=False, kw_only=True)
class _Pin(Load):
    """An input of a gate, or a bit of an output port."""

    source: "_Driver"
    owner: Gate | Port
    key: str | int
    urgency: float = 0.0
    share: float = 1.0
    arrival: float = 0.0


@dataclass(slots=True, eq=False)
class _Driver:
    """A net, with the output that drives it."""

    net: Net
    gate: Gate | None
    output: str = ""
    launch: Arc | None = None
    """Where a path starts, its delay. Elsewhere `inputs` and `arcs` go together."""
    inputs: list[_Pin] = field(default_factory=list)
    arcs: Sequence[Arc] = ()
    pins: list[_Pin] = field(default_factory=list)
    tree: Sequence[Load] = ()
    load: float = 0.0
    arrival: float = 0.0
    urgency: float = 0.0


class Sizer:
    """Sizes a netlist in place. Nothing here is reported: OpenSTA times the result."""

    def __init__(self, netlist: Netlist, library: Library, period: float) -> None:
        self._netlist, self._library, self._period = netlist, library, period
        self._port_driver = library.smallest(PORT_DRIVER)
        self._styles = styles_of(library.families["buf"])
        self._ends: list[_Pin] = []
        self._order = self._connect()
        self.lateness = math.inf
        """By what share of the period the longest path seems to miss it."""
        area_per_ns = netlist.area / period
        self._budget = _MOST_URGENCY * area_per_ns
        for end in self._ends:
            end.urgency = _FIRST_URGENCY * area_per_ns / len(self._ends)

    def size(self, steps: Iterable[float]) -> None:
        """Chooses each gate's cell and plans each net's buffers, until `lateness` is gone.

        There is at most one round for each step, which says how boldly urgency moves in it.
        """
        for step in steps:
            if self.lateness <= 0:
                return
            self._improve()
            self._time(step)
            self._reweigh(step)
            self.lateness = max(map(self._lateness, self._ends), default=0.0)

    def slow_instances(self) -> list[Instance]:
        """Those where a faster mapping would pay, or that hold much of the late paths."""
        worth: defaultdict[Instance, float] = defaultdict(float)
        area: defaultdict[Instance, float] = defaultdict(float)
        for driver in self._order:
            if driver.gate and driver.inputs and len(driver.gate.cell.outputs) == 1:
                area[driver.gate.instance] += driver.gate.cell.area
                for pin, arc in zip(driver.inputs, driver.arcs, strict=True):
                    delay = arc.intrinsic + arc.resistance * driver.load
                    worth[driver.gate.instance] += pin.urgency * delay
        much = sum(worth.values()) / 10
        return [i for i in worth if worth[i] > min(_PRICE_OF_MAPPING * area[i], much)]

    def insert_buffers(self) -> None:
        """Adds the planned buffers to the netlist, each in the instance of its driver."""
        for driver in self._order:
            instance = driver.gate.instance if driver.gate else self._netlist.top
            self._insert(driver.tree, driver.net, instance)

    def _insert(self, tree: Sequence[Load], net: Net, instance: Instance) -> None:
        for load in tree:
            match load:
                case Buffer(style=style):
                    behind = next(self._netlist.new_nets)
                    pins = {style.input: net, style.output: behind}
                    self._netlist.gates.append(Gate(style.cell, pins, instance))
                    self._insert(load.loads, behind, instance)
                case _Pin(owner=Gate() as gate, key=str(name)):
                    gate.pins[name] = net
                case _Pin(owner=Port() as port, key=int(bit)):
                    port.nets[bit] = net

    def _connect(self) -> list[_Driver]:
        """Builds the graph of nets. Clock pins stay out of it, since the clock is ideal."""
        drivers: dict[Net, _Driver] = {}
        gates = [gate for gate in self._netlist.gates if not gate.in_ring]
        [resistance] = (
            a.resistance for arcs in self._port_driver.arcs.values() for a in arcs.values()
        )
        for port in self._netlist.inputs:
            for net in port.nets:
                drivers[net] = _Driver(net, None, launch=Arc(port.arrival, resistance))
        for gate in gates:
            for output in gate.cell.outputs:
                drivers[gate.pins[output]] = _Driver(gate.pins[output], gate, output)

        def attach(net: Net, capacitance: float, owner: Gate | Port, key: str | int) -> _Pin:
            source = drivers[net]
            source.pins.append(_Pin(capacitance, source=source, owner=owner, key=key))
            return source.pins[-1]

        for port in self._netlist.outputs:
            bits = (bit for bit, net in enumerate(port.nets) if net in drivers)
            self._ends += [attach(port.nets[bit], PORT_LOAD, port, bit) for bit in bits]
        for gate in gates:
            pins = [
                attach(gate.pins[name], capacitance + WIRE, gate, name)
                for name, capacitance in gate.cell.inputs.items()
                if gate.pins[name] in drivers
            ]
            if gate.cell.clock:
                self._ends += pins
            for output in gate.cell.outputs:
                driver = drivers[gate.pins[output]]
                driver.inputs = [] if gate.cell.clock else pins
                _fit(driver, gate, gate.cell)
        return self._sorted(list(drivers.values()))

    def _sorted(self, drivers: list[_Driver]) -> list[_Driver]:
        """Each driver after those that feed it."""
        feeds: dict[_Driver, list[_Driver]] = {driver: [] for driver in drivers}
        waiting = {driver: len(driver.inputs) for driver in drivers}
        for driver in drivers:
            for pin in driver.inputs:
                feeds[pin.source].append(driver)
        order = [driver for driver in drivers if not driver.inputs]
        for driver in order:
            for fed in feeds[driver]:
                waiting[fed] -= 1
                if not waiting[fed]:
                    order.append(fed)
        if len(order) < len(drivers):
            raise InputError(f"{self._netlist.top.module} has a combinational loop")
        return order

    def _improve(self) -> None:
        """From the ends of the paths back: passes urgency on, and reshapes each net and gate."""
        for driver in self._order:
            for pin in driver.inputs:
                pin.urgency = 0.0
        for driver in reversed(self._order):
            urgency = weight = load = 0.0
            for pin in driver.pins:
                pin.weight = pin.urgency + _LEAST_WEIGHT
                urgency += pin.urgency
                weight += pin.weight
                load += pin.capacitance
            resistance = driver.launch.resistance if driver.launch else 0.0
            shares = 0.0
            for pin in driver.inputs:
                shares += pin.share
            for pin, arc in zip(driver.inputs, driver.arcs, strict=True):
                pin.share /= shares
                pin.urgency += urgency * pin.share
                resistance += arc.resistance * pin.share

            price = weight * resistance
            driver.tree = driver.pins
            if price * load > self._styles[0].cell.area:
                driver.tree = best_tree(driver.pins, price, self._styles)
                load = sum(each.capacitance for each in driver.tree)
            driver.load = load
            annotate(driver.tree, price)
            gate = driver.gate
            if (
                gate
                and len(gate.cell.outputs) == 1
                and (price * load > 2 or gate.cell.strength > 1)
            ):
                self._resize(driver, gate, weight)

    def _resize(self, driver: _Driver, gate: Gate, weight: float) -> None:
        def cost(cell: Cell) -> float:
            arcs = cell.arcs[driver.output]
            total = cell.area
            if cell.clock:
                arc = arcs[cell.clock]
                return total + weight * (arc.intrinsic + arc.resistance * driver.load)
            for pin in driver.inputs:
                arc = arcs[str(pin.key)]
                total += weight * pin.share * (arc.intrinsic + arc.resistance * driver.load)
                total += pin.price * cell.inputs[str(pin.key)]
            return total

        best = min(self._library.families[gate.cell.family], key=cost)
        if best is not gate.cell:
            _fit(driver, gate, best)

    def _time(self, step: float) -> None:
        """From the starts of the paths on: finds arrivals, and favours each gate's late inputs."""
        spread = _SPREAD * self._period / step
        for driver in self._order:
            launch, load = driver.launch, driver.load
            latest = launch.intrinsic + launch.resistance * load if launch else 0.0
            for pin, arc in zip(driver.inputs, driver.arcs, strict=True):
                pin.arrival = pin.source.arrival + pin.delay + arc.intrinsic + arc.resistance * load
                latest = max(latest, pin.arrival)
            driver.arrival = latest
            for pin in driver.inputs:
                pin.share = pin.share * math.exp((pin.arrival - latest) / spread) + _LEAST_SHARE

    def _lateness(self, end: _Pin) -> float:
        return (end.source.arrival + end.delay + _SETUP) / self._period - 1

    def _reweigh(self, step: float) -> None:
        for end in self._ends:
            end.urgency *= math.exp(step * max(-1.0, min(2.0, self._lateness(end) / _SPREAD)))
            end.urgency = max(end.urgency, _LEAST_WEIGHT)
        excess = sum(end.urgency for end in self._ends) / self._budget
        if excess > 1:
            for end in self._ends:
                end.urgency /= excess


def _fit(driver: _Driver, gate: Gate, cell: Cell) -> None:
    """Makes `gate`, which `driver` is an output of, a `cell`."""
    gate.cell = cell
    arcs = cell.arcs[driver.output]
    driver.launch = arcs[cell.clock] if cell.clock else None
    driver.arcs = [arcs[str(pin.key)] for pin in driver.inputs]
    for pin in driver.inputs:
        pin.capacitance = cell.inputs[str(pin.key)] + WIRE
