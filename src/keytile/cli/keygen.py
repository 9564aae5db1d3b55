"""`keytile keygen`."""

import argparse

from keytile import ciphers, files
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command
from keytile.device import hashes
from keytile.device.device import Device

_KINDS = {f"aes-{bits}": ("aes_ecb", bits // 8) for bits in (128, 192, 256)}
"""Each key's purpose and length. A key file keeps no purpose, so an AES key serves any mode."""
_KINDS |= {name: (cipher.purpose, cipher.key_bytes) for name, cipher in ciphers.CIPHERS.items()}
_KINDS |= {
    f"hmac-{name}": ("hmac", function.size)
    for name, function in hashes.FUNCTIONS.items()
    if not function.extendable
}
_NAMES = "aes-128, aes-192, aes-256, a cipher such as aes-256-xts or a MAC such as hmac-sha256"


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "keygen", "Make a key file", _keygen)
    parser.add_argument("kind", metavar="ALG", type=common.one_of(_KINDS, _NAMES), help=_NAMES)
    parser.add_argument("output", metavar="KEY")
    parser.add_argument("--force", action="store_true", help="replace a key that is there")


def _keygen(arguments: argparse.Namespace) -> Outcome:
    common.refuse_json_with_output(arguments, arguments.output)
    purpose, size = arguments.kind
    with (
        files.open_output(arguments.output, private=True, replace=arguments.force) as output,
        Device(arguments.config) as device,
    ):
        secret = device.generate_key(purpose, size, exportable=True).export()
        output.write(f"{secret.hex()}\n".encode())
    return Outcome(data={"cycles": device.cycles, "bytes": size})
