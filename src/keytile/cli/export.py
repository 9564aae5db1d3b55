"""`keytile export`: a block as a folder that stands alone."""

import argparse
from pathlib import Path

from keytile.build.sources import Technology
from keytile.cli.command import Commands, Outcome, add_command
from keytile.export import folder
from keytile.export.choice import BLOCKS, ENGINES, Bus, Choice


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "export", "Write a block's sources, driver and tests", _export)
    parser.add_argument("block", choices=BLOCKS)
    parser.add_argument("folder", metavar="DIR", type=Path, help="new or empty")
    parser.add_argument(
        "--bus", choices=list(map(str, Bus)), default="axi4-lite", help="(default: axi4-lite)"
    )
    parser.add_argument(
        "--technology", choices=["fpga", "asic"], default="fpga", help="(default: fpga)"
    )
    parser.add_argument(
        "--engines",
        metavar="LIST",
        help=f"those of a tile or a soc (default: {','.join(ENGINES)})",
    )
    parser.add_argument(
        "--domains", type=int, default=1, metavar="N", help="those of a subsystem (default: 1)"
    )


def _export(arguments: argparse.Namespace) -> Outcome:
    choice = Choice(
        arguments.block,
        Bus(arguments.bus),
        arguments.config,
        Technology(arguments.technology),
        only=() if arguments.engines is None else tuple(arguments.engines.split(",")),
        domains=arguments.domains,
    )
    names = folder.write(choice, arguments.folder)
    text = f"Wrote {choice.top} to {arguments.folder}; `make smoke` there tests it"
    return Outcome(text, {"top": choice.top, "engines": choice.engines, "files": names})
