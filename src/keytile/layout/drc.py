"""Checks a GDS against those of sky130's design rules that placing and routing can break.

This is not the foundry's whole deck. The figures, in nanometres, are from the technology's LEF and
SkyWater's table of front-end rules.
"""

from collections.abc import Iterator
from pathlib import Path

from klayout import db, rdb

from keytile.layout import pdk

_WIDTH_AND_SPACE = {
    "nwell": (840, 1270),
    "diff": (150, 270),
    "tap": (150, 270),
    "poly": (150, 210),
    "licon": (170, 170),
    "li1": (170, 170),
    "mcon": (170, 190),
    "met1": (140, 140),
    "via": (150, 170),
    "met2": (140, 140),
    "via2": (200, 200),
    "met3": (300, 300),
    "via3": (200, 200),
    "met4": (300, 300),
}
_AREA = {"li1": 56_100, "met1": 83_000, "met2": 67_600, "met3": 240_000, "met4": 240_000}
_HOLE_AREA = {"met1": 140_000, "met2": 140_000}
# A cut, a metal, and how far that must reach past it: on two opposite sides, and on the other two.
_ENCLOSURES = [
    ("mcon", "li1", 0, 0),
    ("mcon", "met1", 60, 30),
    ("via", "met1", 85, 55),
    ("via", "met2", 85, 55),
    ("via2", "met2", 85, 40),
    ("via2", "met3", 65, 65),
    ("via3", "met3", 90, 60),
    ("via3", "met4", 65, 65),
]
_MANUFACTURING_GRID = 5
# Against latch-up: along a row, from any diffusion to a tap of its own well.
_TAP_DISTANCE, _ACROSS_THE_ROW = 15_000, 1000


def check(gds: Path, markers: Path) -> dict[str, int]:
    """Counts the violations of each rule. KLayout's marker browser opens the file `markers`."""
    layout = pdk.read(gds)
    database = rdb.ReportDatabase("Design rules")
    cell = database.create_cell(layout.top_cell().name)
    counts = {}
    for rule, faults in _rules(layout):
        counts[rule] = faults.count()
        category = database.create_category(rule)
        database.create_items(cell.rdb_id(), category.rdb_id(), db.CplxTrans(layout.dbu), faults)
    database.save(str(markers))
    return counts


def _rules(layout: db.Layout) -> Iterator[tuple[str, db.Region | db.EdgePairs]]:
    layers = {name: db.Region(pdk.shapes(layout, name)).merged() for name in _WIDTH_AND_SPACE}
    for name, (width, space) in _WIDTH_AND_SPACE.items():
        # A rail of li1 has so many teeth that only its separate edges can be checked quickly.
        shapes = layers[name].edges() if name == "li1" else layers[name]
        yield f"{name} width", shapes.width_check(width)
        yield f"{name} spacing", shapes.space_check(space)
        yield f"{name} grid", layers[name].grid_check(_MANUFACTURING_GRID, _MANUFACTURING_GRID)
    for name, area in _AREA.items():
        yield f"{name} area", layers[name].with_area(None, area, False)
    for name, area in _HOLE_AREA.items():
        yield f"{name} hole area", layers[name].holes().with_area(None, area, False)
    for cut, metal, far, near in _ENCLOSURES:
        cuts = layers[cut]
        for reach in {(far, near), (near, far)}:
            bare = cuts.sized(*reach, 2) - layers[metal]
            cuts = cuts.interacting(bare.sized(far))
        yield f"{cut} enclosure by {metal}", cuts
    for name, side in (("n-well", db.Region.__and__), ("substrate", db.Region.__sub__)):
        taps, diffusion = (side(layers[layer], layers["nwell"]) for layer in ("tap", "diff"))
        yield f"{name} tap distance", diffusion - taps.sized(_TAP_DISTANCE, _ACROSS_THE_ROW, 2)
