"""Places the cells with Coloquinte, and then the ports and the buffers among them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import coloquinte

from keytile.layout import trees
from keytile.layout.access import footprint
from keytile.layout.circuit import Circuit, Instance, Position
from keytile.layout.congestion import crowding
from keytile.layout.floorplan import Floorplan, Slot
from keytile.layout.grid import COLUMN, ROW_HEIGHT, TRACKS_IN_A_ROW, Node

_ROW = round(ROW_HEIGHT / COLUMN)  # The placer counts in columns, upwards too.
_EFFORT = 3
_SLACK = 0.2  # What cells give up of their room at the end, for buffers and for the ends of rows.
_CROWDING = 0.35  # The share of the grid that qrouter can fill and still finish quickly.
_FIRST_ROOM = 1.0  # Columns for each pin, before there is a placement to judge by.
_ROUNDS = 3


@dataclass(frozen=True)
class Placement:
    """Where everything is."""

    plan: Floorplan
    slots: dict[Instance, Slot]
    ports: dict[str, Node]

    def pin(self, instance: Instance, pin: str) -> Node:
        """The node that a pin's stub ends on."""
        return self.slots[instance].node(footprint(instance.cell).stubs[pin].spot)


def place(circuit: Circuit) -> Placement:
    """Sizes a square die and places the circuit on it. The circuit gets new buffer trees.

    Each round gives more room to the cells that had too many wires around them in the last, and
    moves the ports to where their cells were.
    """
    trees.remove(circuit)
    room = {i: footprint(i.cell).columns + _FIRST_ROOM * len(i.pins) for i in circuit.instances}
    plan = _floorplan(circuit, room)
    positions = _place_roughly(circuit, plan, room, {})
    ports = _place_ports(circuit, plan, positions)
    for _ in range(_ROUNDS):
        edge = {port: _position(node) for port, node in ports.items()}
        for instance, share in crowding(circuit, positions, edge).items():
            wanted = room[instance] * share / _CROWDING
            room[instance] = max(wanted, _least(instance) / (1 - _SLACK))
        last, plan = plan, _floorplan(circuit, room)
        wider, taller = plan.columns / last.columns, plan.rows / last.rows
        stretched = {i: (x * wider, y * taller) for i, (x, y) in positions.items()}
        ports = _place_ports(circuit, plan, stretched)
        positions = _place_roughly(circuit, plan, room, ports)

    trees.add(circuit, positions)
    ports = _place_ports(circuit, plan, positions)
    widths = {i: max(room.get(i, 0) * (1 - _SLACK), _least(i)) for i in circuit.instances}
    fine = _problem(circuit, plan, widths, positions, ports)
    fine.place_detailed(_EFFORT)
    slots = {i: Slot(2 * int(x), int(y) // _ROW) for i, (x, y) in _positions(circuit, fine).items()}
    return Placement(plan, slots, ports)


def _place_roughly(
    circuit: Circuit, plan: Floorplan, room: Mapping[Instance, float], ports: Mapping[str, Node]
) -> dict[Instance, Position]:
    problem = _problem(circuit, plan, room, {}, ports)
    problem.place_global(_EFFORT)
    return _positions(circuit, problem)


def _least(instance: Instance) -> int:
    """A column beside every cell is free for a tap."""
    return footprint(instance.cell).columns + 1


def _floorplan(circuit: Circuit, room: Mapping[Instance, float]) -> Floorplan:
    area = _ROW * sum(map(round, room.values()))
    rows = 2 * math.ceil(math.sqrt(area) / _ROW / 2)
    gap = round(max(room.values()))  # The most that can go to waste at a row's end.
    while True:  # A small circuit may have more ports than edge.
        plan = Floorplan(max(math.ceil(area / _ROW / rows), 2 * rows) + gap, rows)
        if len(plan.port_places()) >= len(circuit.ports):
            return plan
        rows += 2


def _problem(
    circuit: Circuit,
    plan: Floorplan,
    room: Mapping[Instance, float],
    positions: Mapping[Instance, Position],
    ports: Mapping[str, Node],
) -> coloquinte.Circuit:
    """The instances, and then each port as a fixed point."""
    instances = circuit.instances
    points = [positions.get(i, (0, 0)) for i in instances] + list(map(_position, ports.values()))
    problem = coloquinte.Circuit(len(points))
    problem.cell_width = [round(room[i]) for i in instances] + [0] * len(ports)
    problem.cell_height = [_ROW] * len(instances) + [0] * len(ports)
    problem.cell_is_fixed = [False] * len(instances) + [True] * len(ports)
    problem.cell_x, problem.cell_y = ([round(p[axis]) for p in points] for axis in (0, 1))
    problem.setup_rows(
        coloquinte.Rectangle(0, plan.columns, 0, _ROW * plan.rows), _ROW, False, True
    )

    index = {thing: i for i, thing in enumerate([*instances, *ports])}
    for net, terminals in circuit.nets().items():
        pins = [(index[i], footprint(i.cell).stubs[pin].spot[0], 1) for i, pin in terminals]
        pins += [(index[net], 0, 0)] if net in ports else []
        if len(pins) > 1:
            problem.add_net(*map(list, zip(*pins, strict=True)))
    return problem


def _positions(circuit: Circuit, problem: coloquinte.Circuit) -> dict[Instance, Position]:
    corners = zip(problem.cell_x, problem.cell_y, strict=True)
    return dict(zip(circuit.instances, corners, strict=False))


def _position(node: Node) -> Position:
    first = Slot(0, 0).node((0, 0))
    return node.column - first.column, (node.track - first.track) * _ROW / TRACKS_IN_A_ROW


def _place_ports(
    circuit: Circuit, plan: Floorplan, positions: Mapping[Instance, Position]
) -> dict[str, Node]:
    """Gives each port the free place on the edge that is nearest to its cells."""
    free = {node: _position(node) for node in plan.port_places()}
    nets, ports = circuit.nets(), {}
    for port in circuit.ports:
        wanted = trees.centre([positions[instance] for instance, _ in nets[port]] or [(0, 0)])
        ports[port] = min((math.dist(at, wanted), node) for node, at in free.items())[1]
        del free[ports[port]]
    return ports
