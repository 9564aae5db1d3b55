"""Writes the result as DEF, and streams that out as GDS with the cells' own layouts."""

from collections.abc import Iterator
from pathlib import Path

from klayout import db

from keytile.layout import pdk
from keytile.layout.access import boxes, footprint, point
from keytile.layout.circuit import Circuit, Instance, Terminal
from keytile.layout.floorplan import FILLERS, TAP, Floorplan, Slot
from keytile.layout.grid import COLUMN, MET2, MET3, MET4, METALS, SITE, VIAS, Node, Segment
from keytile.layout.placement import Placement
from keytile.layout.routing import Routing

_RAIL_WIDTH, _STRAP_WIDTH = 480, 1540
_PORT_PADS = {MET2: db.Box(-140, -270, 140, 270), MET3: db.Box(-400, -165, 400, 165)}
# Where two vias stand on each other, their pads alone are below met3's least area. This patch
# reaches as far left as a neighbour's pad allows, and moves right to make way for another patch.
_PATCH, _PATCH_STEP = db.Box(-430, -190, 205, 190), 15


def write_def(circuit: Circuit, placement: Placement, routing: Routing, path: Path) -> None:
    """The whole design, with its taps, fillers and supplies."""
    plan = placement.plan
    slots = placement.slots | plan.fill(placement.slots)
    patches = _patches(routing)
    ports = [_port(*port, placement.ports[port[0]]) for port in circuit.ports.items()]
    nets = [
        _net(net, terminals, placement, routing.segments.get(net, []), patches.get(net, []))
        for net, terminals in circuit.nets().items()
    ]
    supplies = (pdk.POWER, pdk.GROUND)
    lines = [
        'VERSION 5.8 ;\nDIVIDERCHAR "/" ;\nBUSBITCHARS "[]" ;',
        f"DESIGN {circuit.top} ;\nUNITS DISTANCE MICRONS 1000 ;",
        f"DIEAREA ( 0 0 ) {_at(*plan.size)} ;",
        *(_row(Slot(0, row), plan.sites) for row in range(plan.rows)),
        *_section("COMPONENTS", [_component(*placed) for placed in slots.items()]),
        *_section("PINS", ports + [_supply_port(net, plan) for net in supplies]),
        *_section("SPECIALNETS", [_supply(net, plan) for net in supplies]),
        *_section("NETS", nets),
        "END DESIGN\n",
    ]
    path.write_text("\n".join(lines))


def write_gds(design: Path, circuit: Circuit, path: Path) -> None:
    """From the circuit's DEF file."""
    cells = sorted({instance.cell for instance in circuit.instances} | {TAP, *FILLERS.values()})
    options = db.LoadLayoutOptions()
    config = options.lefdef_config
    config.read_lef_with_def = False
    config.lef_files = [str(pdk.technology()), *(str(pdk.view(cell, "lef")) for cell in cells)]
    config.macro_layout_files = [str(pdk.view(cell, "gds")) for cell in cells]
    config.macro_resolution_mode = 2  # Never draw a cell from its LEF.
    config.cell_outline_layer = "boundary"
    config.instance_property_name = None
    config.net_property_name = None
    config.create_other_layers = False
    layers = db.LayerMap()
    for index, (name, (number, kind)) in enumerate(pdk.LAYERS.items()):
        layers.map(f"{name} : {number}/{kind}", 3 * index)
        if name in METALS:
            layers.map(f"{name}.PIN : {number}/{pdk.PIN}", 3 * index + 1)
            layers.map(f"{name}.LABEL : {number}/{pdk.LABEL}", 3 * index + 2)
    config.layer_map = layers
    options.lefdef_config = config

    layout = db.Layout()
    layout.read(str(design), options)
    top = layout.top_cell()
    for metal in METALS:  # A pin is metal too.
        number, kind = pdk.LAYERS[metal]
        top.copy(layout.layer(number, pdk.PIN), layout.layer(number, kind))
    save = db.SaveLayoutOptions()
    save.gds2_write_timestamps = False
    save.write_context_info = False
    layout.write(str(path), save)


def _section(name: str, items: list[str]) -> Iterator[str]:
    yield f"{name} {len(items)} ;"
    yield from (f"- {item} ;" for item in items)
    yield f"END {name}"


def _at(x: int, y: int) -> str:
    return f"( {x} {y} )"


def _corners(box: db.Box) -> str:
    return f"{_at(box.left, box.bottom)} {_at(box.right, box.top)}"


def _on(node: Node) -> str:
    return f"{METALS[node.metal]} {_at(node.x, node.y)}"


def _rectangle(node: Node, box: db.Box) -> str:
    return f"{_on(node)} RECT ( {box.left} {box.bottom} {box.right} {box.top} )"


def _wiring(paths: list[str]) -> str:
    return "\n  + ROUTED " + "\n    NEW ".join(paths) if paths else ""


def _orientation(slot: Slot) -> str:
    return "FS" if slot.flipped else "N"


def _row(first: Slot, sites: int) -> str:
    x, y = first.origin
    return (
        f"ROW row{first.row} unithd {x} {y} {_orientation(first)} DO {sites} BY 1 STEP {SITE} 0 ;"
    )


def _component(instance: Instance, slot: Slot) -> str:
    place = f"{_at(*slot.origin)} {_orientation(slot)}"
    return f"{instance.name} {pdk.PREFIX}{instance.cell} + PLACED {place}"


def _port(name: str, direction: str, node: Node) -> str:
    return (
        f"{name} + NET {name} + DIRECTION {direction.upper()} + USE SIGNAL + LAYER "
        f"{METALS[node.metal]} {_corners(_PORT_PADS[node.metal])} + PLACED {_at(node.x, node.y)} N"
    )


def _use(supply: str) -> str:
    return "+ USE POWER" if supply == pdk.POWER else "+ USE GROUND"


def _straps(supply: str, plan: Floorplan) -> list[int]:
    """Where their middles are."""
    return [Node(MET4, column, 0).x + COLUMN // 2 for column in plan.straps(supply)]


def _supply_port(net: str, plan: Floorplan) -> str:
    shape = _corners(db.Box(-_STRAP_WIDTH // 2, 0, _STRAP_WIDTH // 2, plan.size[1]))
    ports = (f"\n  + PORT + LAYER met4 {shape} + FIXED {_at(x, 0)} N" for x in _straps(net, plan))
    return f"{net} + NET {net} + SPECIAL + DIRECTION INOUT {_use(net)}{''.join(ports)}"


def _supply(net: str, plan: Floorplan) -> str:
    paths = [
        f"met4 {_STRAP_WIDTH} + SHAPE STRIPE {_at(x, 0)} {_at(x, plan.size[1])}"
        for x in _straps(net, plan)
    ]
    left = Slot(0, 0).origin[0]
    for rail in plan.rails(net):
        ends = f"{_at(left, rail.y)} {_at(left + SITE * plan.sites, rail.y)}"
        paths.append(f"met1 {_RAIL_WIDTH} + SHAPE FOLLOWPIN {ends}")
        for column in plan.straps(net):
            x = Node(MET4, column, 0).x
            paths += [
                f"{metal} 0 {_at(x, rail.y)} {via}"
                for metal, via in zip(METALS, VIAS, strict=False)
            ]
            paths.append(f"met3 330 {_at(x, rail.y)} {_at(x + COLUMN, rail.y)} {VIAS[MET3]}")
    pins = " ".join(f"( * {pin} )" for pin, supply in pdk.SUPPLIES.items() if supply == net)
    return f"{net} ( PIN {net} ) {pins} {_use(net)}{_wiring(paths)}"


def _net(
    name: str,
    terminals: list[Terminal],
    placement: Placement,
    segments: list[Segment],
    patches: list[str],
) -> str:
    pins = [f"( PIN {name} )"] if name in placement.ports else []
    pins += [f"( {instance.name} {pin} )" for instance, pin in terminals]
    paths = [
        f"{_on(s.start)} {VIAS[s.start.metal] if s.is_via else _at(s.end.x, s.end.y)}"
        for s in segments
    ]
    paths += [path for terminal in terminals for path in _stub(terminal, placement)]
    return f"{name} {' '.join(pins)}{_wiring(paths + patches)}"


def _stub(terminal: Terminal, placement: Placement) -> Iterator[str]:
    instance, pin = terminal
    stub, node = footprint(instance.cell).stubs[pin], placement.pin(instance, pin)
    turn = db.Trans.M0 if placement.slots[instance].flipped else db.Trans.R0
    to_node = turn * db.Trans(-point(stub.spot).to_v())
    yield from (_rectangle(node, to_node * box) for box in boxes(stub.metal))
    if stub.via:
        at = to_node * stub.contact
        yield f"li1 {_at(node.x + at.x, node.y + at.y)} {stub.via}"


def _patches(routing: Routing) -> dict[str, list[str]]:
    stacks: dict[Node, str] = {}
    for net, segments in routing.segments.items():
        vias = [segment for segment in segments if segment.is_via]
        wired = {
            node for s in segments if not s.is_via and s.start.metal == MET3 for node in s.nodes
        }
        stacked = {via.start for via in vias} & {via.end for via in vias} - wired
        stacks |= {node: net for node in stacked if node.metal == MET3}

    patches: dict[str, list[str]] = {}
    shifts: dict[Node, int] = {}
    for node, net in sorted(stacks.items()):
        shifts[node] = shifts.get(node._replace(column=node.column - 1), -_PATCH_STEP) + _PATCH_STEP
        patches.setdefault(net, []).append(_rectangle(node, _PATCH.moved(shifts[node], 0)))
    return patches
