"""The cells of sky130_fd_sc_hd, from the `sky130` package's copy of the foundry's files."""

import functools
from importlib import metadata
from pathlib import Path

from klayout import db

from keytile.errors import InputError

PREFIX = "sky130_fd_sc_hd__"
POWER, GROUND = "VPWR", "VGND"
SUPPLIES = {POWER: POWER, "VPB": POWER, GROUND: GROUND, "VNB": GROUND}
"""The net on each of a cell's supply and well pins."""

LAYERS = {
    "nwell": (64, 20),
    "diff": (65, 20),
    "tap": (65, 44),
    "poly": (66, 20),
    "poly_short": (66, 15),
    "licon": (66, 44),
    "li1": (67, 20),
    "mcon": (67, 44),
    "met1": (68, 20),
    "via": (68, 44),
    "met2": (69, 20),
    "via2": (69, 44),
    "met3": (70, 20),
    "via3": (70, 44),
    "met4": (71, 20),
    "hvtp": (78, 44),
    "nsdm": (93, 44),
    "psdm": (94, 20),
    "npc": (95, 20),
    "boundary": (235, 4),
}
"""GDS numbers. A conductor's labels and pins have its number and these two types."""
LABEL, PIN = 5, 16


@functools.cache
def _root() -> Path:
    # Importing the package would load all of gdsfactory.
    return Path(str(metadata.distribution("sky130").locate_file("sky130/src/sky130_fd_sc_hd")))


def technology() -> Path:
    """The LEF file of layers and vias."""
    return _root() / "tech" / f"{PREFIX}nom.tlef"


def view(cell: str, kind: str) -> Path:
    """The `gds`, `lef` or `spice` file of a cell such as `nand2_1`."""
    path = _root() / "cells" / cell.rpartition("_")[0] / f"{PREFIX}{cell}.{kind}"
    if not path.is_file():
        raise InputError(f"sky130_fd_sc_hd has no layout of {cell}")
    return path


def read(gds: Path) -> db.Layout:
    """A GDS file."""
    layout = db.Layout()
    layout.read(str(gds))
    return layout


def shapes(layout: db.Layout, layer: str) -> db.RecursiveShapeIterator:
    """All that is drawn on a layer, through the hierarchy."""
    return layout.top_cell().begin_shapes_rec(layout.layer(*LAYERS[layer]))


def labels(layout: db.Layout, layer: str) -> db.RecursiveShapeIterator:
    """The names on a conductor, through the hierarchy."""
    return layout.top_cell().begin_shapes_rec(layout.layer(LAYERS[layer][0], LABEL))
