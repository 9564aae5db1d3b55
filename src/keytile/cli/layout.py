"""`keytile layout`: the bare AES core, placed, routed and checked."""

import argparse
import shutil
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from keytile import files
from keytile.build.sources import Technology
from keytile.cli.arguments import table
from keytile.cli.command import Commands, Outcome, add_command
from keytile.errors import CheckError, ToolError
from keytile.flows import asic
from keytile.flows.blocks import BLOCKS

if TYPE_CHECKING:
    from keytile.layout.flow import Layout

_BLOCK = BLOCKS["aes-core"]


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "layout", "Place and route the AES core on sky130", _layout)
    parser.add_argument(
        "folder", metavar="DIR", type=Path, nargs="?", default="layout", help="(default: layout)"
    )
    parser.add_argument(
        "--liberty", type=Path, metavar="FILE", help="sky130's cells (default: under PDK_ROOT)"
    )


def _layout(arguments: argparse.Namespace) -> Outcome:
    try:
        from keytile.layout import flow  # An optional extra.

        metadata.distribution("sky130")
    except ModuleNotFoundError as missing:
        remedy = "pip install 'keytile[layout]'"
        raise ToolError(f"{missing.name} is missing; `{remedy}` installs it") from None
    if not shutil.which("qrouter"):
        raise ToolError("qrouter is not on PATH; `sudo apt install qrouter` installs it")

    design = _BLOCK.design(arguments.config, Technology.ASIC)
    netlist = asic.synthesize(design, _BLOCK.period, arguments.liberty).folder / "netlist.v"
    arguments.folder.mkdir(parents=True, exist_ok=True)
    layout = flow.lay_out(netlist)
    names = {kind: str(arguments.folder / f"{design.top}.{kind}") for kind in layout.files}
    for kind, path in layout.files.items():
        with files.open_output(names[kind]) as output:
            output.write(path.read_bytes())

    text = f"{_summary(layout)}\nWrote {names['gds']}, with its DEF, picture and reports beside it"
    data = asdict(layout.figures) | {"drc": layout.drc, "lvs": layout.lvs, "files": names}
    checks = {
        "routing": not layout.figures.unrouted,
        "DRC": not any(layout.drc.values()),
        "LVS": layout.lvs,
    }
    if failed := [name for name, passed in checks.items() if not passed]:
        return Outcome(text, data, CheckError.exit_status, f"the layout fails {', '.join(failed)}")
    return Outcome(text, data)


def _summary(layout: "Layout") -> str:
    figures = layout.figures
    area = figures.width_um * figures.height_um / 1e6
    broken = "".join(f"; {rule}: {count:,}" for rule, count in layout.drc.items() if count)
    return table(
        {
            "die": f"{figures.width_um:,.0f} by {figures.height_um:,.0f} µm, {area:.3g} mm²",
            "utilisation": f"{figures.utilisation:.1%}, by {figures.cells:,} cells",
            "wire": f"{sum(figures.wire_mm.values()):,.1f} mm, with {figures.vias:,} vias",
            "unrouted": f"{len(figures.unrouted):,} of {figures.nets:,} nets",
            "DRC": f"{sum(layout.drc.values()):,} violations of {len(layout.drc)} rules, "
            f"which are not the foundry's whole deck{broken}",
            "LVS": "every transistor and net matches" if layout.lvs else "does not match",
        }
    )
