"""`keytile registers`: the reference that is generated from the SystemRDL."""

import argparse

from keytile import codes
from keytile.build import registers
from keytile.cli.command import Commands, Outcome, add_command
from keytile.errors import InputError


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "registers", "Print a block's registers, or a code", _registers)
    parser.add_argument("name", metavar="NAME", nargs="?", help="(default: list the names)")


def _registers(arguments: argparse.Namespace) -> Outcome:
    folder = registers.generated()
    blocks = {path.stem[3:-5]: path for path in sorted(folder.glob("kt_*_regs.md"))}
    if arguments.name in blocks:
        text = blocks[arguments.name].read_text(encoding="utf-8")
    elif arguments.name in codes.enums():
        members = codes.enums()[arguments.name].items()
        text = "\n".join(f"{value:3}  {name:18}{about}" for name, (value, about) in members)
    elif arguments.name is None:
        text = f"blocks: {' '.join(blocks)}\ncodes: {' '.join(codes.enums())}\nC headers: {folder}"
    else:
        raise InputError(f"no block or code is named {arguments.name!r}; see `keytile registers`")
    return Outcome(text, {"text": text, "folder": str(folder)})
