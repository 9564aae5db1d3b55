"""Routes the nets with qrouter, which is shown the bare grid: a node to the micrometre."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from keytile.errors import ToolError
from keytile.layout.access import footprint
from keytile.layout.circuit import Circuit
from keytile.layout.grid import METALS, VIAS, Node, Segment
from keytile.layout.placement import Placement

_UNITS = 100
_SQUARE = "RECT -0.1 -0.1 0.1 0.1 ;"
_SCRIPT = """\
verbose 0
read_lef grid.lef
layers {layers}
via stack all
{obstructions}
read_def grid.def
cost jog 4
cost via 3
cost block 60
set failed [stage1 mask 8]
# Each round searches farther, and lets a net displace more of the others.
foreach reach {{10 20 20 30 30 30 40 40 60 60 80 80 100 100}} {{
  if {{$failed}} {{set failed [stage2 mask $reach limit [expr {{5 + $reach / 2}}] effort 100]}}
}}
write_def routed.def
quit
"""


@dataclass(frozen=True)
class Routing:
    """Each net's wires and vias, and the nets whose pins they do not all join."""

    segments: dict[str, list[Segment]]
    unrouted: list[str]


def route(circuit: Circuit, placement: Placement, folder: Path) -> Routing:
    """Leaves the router's files in `folder`."""
    nets = {
        net: [placement.pin(*terminal) for terminal in terminals]
        + ([placement.ports[net]] if net in placement.ports else [])
        for net, terminals in circuit.nets().items()
    }
    nets = {net: nodes for net, nodes in nets.items() if len(nodes) > 1}
    names = sorted(nets, key=lambda net: _span(nets[net]))
    used = {node for nodes in nets.values() for node in nodes}
    blocks = [(node, node) for node in _taken(placement) if node not in used]
    obstructions = "\n".join(
        f"obstruction {a.column - 0.1} {a.track - 0.1} {b.column + 0.1} {b.track + 0.1} "
        f"{METALS[a.metal]}"
        for a, b in [*placement.plan.power_blockages(), *blocks]
    )
    (folder / "grid.lef").write_text("\n".join(_technology()))
    (folder / "grid.def").write_text(
        "\n".join(_problem([nets[name] for name in names], placement.plan.corner))
    )
    (folder / "route.tcl").write_text(_SCRIPT.format(layers=len(METALS), obstructions=obstructions))
    _run(folder, len(nets))

    routed = re.findall(r"^- n(\d+)\s([^;]*);", (folder / "routed.def").read_text(), re.M)
    segments = {names[int(number)]: list(_segments(text)) for number, text in routed}
    return Routing(segments, [n for n in names if not _joins(segments.get(n, []), nets[n])])


def identity() -> str:
    """Names the router's build, as an ingredient for the cache."""
    return str(Path(shutil.which("qrouter") or "qrouter").stat().st_mtime_ns)


def _run(folder: Path, nets: int) -> None:
    """Shows a terminal how many nets are routed."""
    log = folder / "qrouter.log"
    with (
        log.open("wb", buffering=0) as file,
        tqdm(desc="Routing", total=nets, unit=" nets", leave=False, disable=None) as bar,
        subprocess.Popen(
            ["qrouter", "-nog", "-s", "route.tcl"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as router,
    ):
        try:
            for line in router.stdout or ():
                file.write(line)
                if left := re.match(rb"Nets remaining: (\d+)", line):
                    bar.update(nets - int(left[1]) - bar.n)
        except BaseException:
            router.kill()
            raise
    if router.returncode or not (folder / "routed.def").exists():
        raise ToolError(f"qrouter failed; its output is in {log}")


def _joins(segments: list[Segment], pins: list[Node]) -> bool:
    """Whether every pin can be reached from the first."""
    reached, rest = {pins[0]}, [set(segment.nodes) for segment in segments]
    while touching := [nodes for nodes in rest if nodes & reached]:
        rest = [nodes for nodes in rest if not nodes & reached]
        reached.update(*touching)
    return reached.issuperset(pins)


def _span(nodes: list[Node]) -> int:
    _, columns, tracks = zip(*nodes, strict=True)
    return int(max(columns) - min(columns) + max(tracks) - min(tracks))


def _taken(placement: Placement) -> Iterator[Node]:
    """The nodes of every pin and port, and those that a cell's own metal is too close to."""
    yield from placement.ports.values()
    for instance, slot in placement.slots.items():
        cell = footprint(instance.cell)
        yield from map(slot.node, [*cell.blocked, *(stub.spot for stub in cell.stubs.values())])


def _technology() -> Iterator[str]:
    yield "VERSION 5.7 ;"
    for i, metal in enumerate(METALS):
        direction = "VERTICAL" if i % 2 else "HORIZONTAL"
        yield f"LAYER {metal}\nTYPE ROUTING ;\nDIRECTION {direction} ;"
        yield f"PITCH 1 ;\nOFFSET 0 ;\nWIDTH 0.2 ;\nSPACING 0.2 ;\nEND {metal}"
        yield f"LAYER cut{i}\nTYPE CUT ;\nEND cut{i}"
    for i, via in enumerate(VIAS):
        yield f"VIA {via} DEFAULT"
        yield from (
            f"LAYER {layer} ;\n{_SQUARE}" for layer in (METALS[i], f"cut{i}", METALS[i + 1])
        )
        yield f"END {via}"
    for metal in METALS:
        yield f"MACRO on_{metal}\nCLASS CORE ;\nORIGIN 0 0 ;\nSIZE 0.2 BY 0.2 ;"
        yield f"PIN A\nPORT\nLAYER {metal} ;\nRECT 0 0 0.2 0.2 ;\nEND\nEND A\nEND on_{metal}"
    yield "END LIBRARY\n"


def _problem(nets: list[list[Node]], corner: Node) -> Iterator[str]:
    """A design in which each pin is a cell of its own."""
    yield f"VERSION 5.7 ;\nDESIGN grid ;\nUNITS DISTANCE MICRONS {_UNITS} ;"
    yield f"DIEAREA ( 0 0 ) ( {_UNITS * corner.column} {_UNITS * corner.track} ) ;"
    for i, metal in enumerate(METALS):
        axis, last = ("X", corner.column) if i % 2 else ("Y", corner.track)
        yield f"TRACKS {axis} 0 DO {last + 1} STEP {_UNITS} LAYER {metal} ;"
    yield f"COMPONENTS {sum(map(len, nets))} ;"
    for n, nodes in enumerate(nets):
        for p, node in enumerate(nodes):
            x, y = (_UNITS * at - _UNITS // 10 for at in (node.column, node.track))
            yield f"- p{n}_{p} on_{METALS[node.metal]} + PLACED ( {x} {y} ) N ;"
    yield f"END COMPONENTS\nNETS {len(nets)} ;"
    for n, nodes in enumerate(nets):
        yield "\n".join([f"- n{n}", *(f"  ( p{n}_{p} A )" for p in range(len(nodes)))]) + " ;"
    yield "END NETS\nEND DESIGN\n"


def _segments(text: str) -> Iterator[Segment]:
    """Reads one net's wiring. A star repeats the last coordinate."""
    for metal, path in re.findall(r"(?:ROUTED|NEW) (\w+) (.*)", text):
        last: Node | None = None
        for x, y, via in re.findall(r"\( (\S+) (\S+) \)|(\w+)", path):
            if via and last:
                lower = last._replace(metal=VIAS.index(via))
                yield Segment(lower, lower._replace(metal=lower.metal + 1))
                continue
            column = last.column if last and x == "*" else round(int(x) / _UNITS)
            track = last.track if last and y == "*" else round(int(y) / _UNITS)
            node = Node(METALS.index(metal), column, track)
            if last and last != node:
                yield Segment(last, node)
            last = node
