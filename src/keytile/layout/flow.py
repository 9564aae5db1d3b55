"""The steps from a netlist to a checked GDS, cached by content."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from keytile.build import cache, toolchain
from keytile.layout import circuit, drawing, drc, lvs, picture, placement, routing, spice
from keytile.layout.access import footprint
from keytile.layout.grid import METALS

_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
_AFTER_ROUTING = ("drc.py", "lvs.py", "picture.py")
_PACKAGES = ("coloquinte", "klayout", "sky130")


@dataclass(frozen=True)
class Figures:
    """What was built. `cells` and `utilisation` leave out taps and fillers."""

    width_um: float
    height_um: float
    cells: int
    utilisation: float
    nets: int
    wire_mm: dict[str, float]
    vias: int
    unrouted: list[str]


@dataclass(frozen=True)
class Layout:
    """A design's files by their endings, and the verdicts on its GDS."""

    files: dict[str, Path]
    figures: Figures
    drc: dict[str, int]
    """Each rule that was checked, with its violations."""
    lvs: bool


def lay_out(netlist: Path) -> Layout:
    """Places, routes and checks a netlist.v of `keytile.flows.asic`."""
    tools = [*map(metadata.version, _PACKAGES), routing.identity()]
    steps = [path for path in _SOURCES if path.name not in _AFTER_ROUTING]
    built = cache.cached("layout", [netlist, *tools, *steps], lambda to: _build(netlist, to))
    checked = cache.cached("layout", [built.name, *_SOURCES], lambda to: _check(built, to))
    files = {kind: built / f"layout.{kind}" for kind in ("gds", "def", "spice")}
    files |= {kind: checked / f"layout.{kind}" for kind in ("png", "lyrdb", "lvsdb")}
    figures = Figures(**json.loads((built / "figures.json").read_text()))
    return Layout(files, figures, **json.loads((checked / "verdicts.json").read_text()))


def _build(netlist: Path, folder: Path) -> None:
    design = circuit.read(netlist, folder)
    toolchain.announce(f"Placing {design.top}")
    with _output_to(folder / "coloquinte.log"):
        placed = placement.place(design)
    routed = routing.route(design, placed, folder)
    toolchain.announce("Writing the DEF and the GDS")
    drawing.write_def(design, placed, routed, folder / "layout.def")
    drawing.write_gds(folder / "layout.def", design, folder / "layout.gds")
    spice.write(design, folder / "layout.spice")
    (folder / "figures.json").write_text(json.dumps(vars(_figures(design, placed, routed))))


def _check(built: Path, folder: Path) -> None:
    gds = built / "layout.gds"
    toolchain.announce("Checking the design rules")
    violations = drc.check(gds, folder / "layout.lyrdb")
    toolchain.announce("Comparing the layout with the netlist")
    same = lvs.matches(gds, built / "layout.spice", folder / "layout.lvsdb")
    picture.draw(gds, folder / "layout.png")
    (folder / "verdicts.json").write_text(json.dumps({"drc": violations, "lvs": same}))


def _figures(
    design: circuit.Circuit, placed: placement.Placement, routed: routing.Routing
) -> Figures:
    segments = [segment for net in routed.segments.values() for segment in net]
    sites = sum(footprint(instance.cell).sites for instance in design.instances)
    return Figures(
        width_um=placed.plan.size[0] / 1e3,
        height_um=placed.plan.size[1] / 1e3,
        cells=len(design.instances),
        utilisation=round(sites / placed.plan.sites / placed.plan.rows, 4),
        nets=len(routed.segments),
        wire_mm={
            name: round(sum(s.length for s in segments if s.start.metal == metal) / 1e6, 3)
            for metal, name in enumerate(METALS)
        },
        vias=sum(segment.is_via for segment in segments),
        unrouted=routed.unrouted,
    )


@contextmanager
def _output_to(log: Path) -> Iterator[None]:
    """Catches what a C++ library prints."""
    sys.stdout.flush()
    saved = os.dup(1)
    try:
        with log.open("wb") as file:
            os.dup2(file.fileno(), 1)
        yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)
