"""`keytile keygen`."""

import argparse
import secrets

from keytile import ciphers, files
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command

_KEY_BYTES = {f"aes-{bits}": bits // 8 for bits in (128, 192, 256)}
_KEY_BYTES |= {name: cipher.key_bytes for name, cipher in ciphers.CIPHERS.items()}
_NAMES = "aes-128, aes-192, aes-256 or a cipher such as aes-256-xts"


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "keygen", "Make a key file", _keygen)
    parser.add_argument("size", metavar="ALG", type=common.one_of(_KEY_BYTES, _NAMES), help=_NAMES)
    parser.add_argument("output", metavar="KEY")
    parser.add_argument("--force", action="store_true", help="replace a key that is there")


def _keygen(arguments: argparse.Namespace) -> Outcome:
    common.refuse_json_with_output(arguments, arguments.output)
    with files.open_output(arguments.output, private=True, replace=arguments.force) as output:
        output.write(f"{secrets.token_hex(arguments.size)}\n".encode())
    return Outcome(data={"bytes": arguments.size})
