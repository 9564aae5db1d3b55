"""`keytile keygen`."""

import argparse
from pathlib import Path

from keytile import ciphers, curves, files
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command
from keytile.curves import Curve
from keytile.device import hashes, pubkey
from keytile.device.device import Device
from keytile.errors import InputError

_KINDS = {f"aes-{bits}": ("aes_ecb", bits // 8) for bits in (128, 192, 256)}
"""Each key's purpose and length. A key file keeps no purpose, so an AES key serves any mode."""
_KINDS |= {name: (cipher.purpose, cipher.key_bytes) for name, cipher in ciphers.CIPHERS.items()}
_KINDS |= {
    f"hmac-{name}": ("hmac", function.size)
    for name, function in hashes.FUNCTIONS.items()
    if not function.extendable
}
_CHOICES: dict[str, Curve | tuple[str, int]] = {**_KINDS, **curves.BY_NAME}
_NAMES = "aes-128, aes-192, aes-256, a cipher such as aes-256-xts, a MAC such as hmac-sha256, "
_NAMES += "or a curve: " + ", ".join(curve.name for curve in curves.CURVES)


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "keygen", "Make a key file, or a pair of them", _keygen)
    parser.add_argument("kind", metavar="ALG", type=common.one_of(_CHOICES, _NAMES), help=_NAMES)
    parser.add_argument("output", metavar="KEY")
    parser.add_argument("public", metavar="PUB", nargs="?", help="for a curve, the public key")
    parser.add_argument("--force", action="store_true", help="replace a key that is there")


def _keygen(arguments: argparse.Namespace) -> Outcome:
    if isinstance(arguments.kind, Curve):
        return _pair(arguments.kind, arguments)
    if arguments.public is not None:
        raise InputError("a symmetric key has no public key; leave PUB out")
    common.refuse_json_with_output(arguments, arguments.output)
    purpose, size = arguments.kind
    with (
        files.open_output(arguments.output, private=True, replace=arguments.force) as output,
        Device(arguments.config) as device,
    ):
        secret = device.generate_key(purpose, size, exportable=True).export()
        output.write(f"{secret.hex()}\n".encode())
    return Outcome(data={"cycles": device.cycles, "bytes": size})


def _pair(curve: Curve, arguments: argparse.Namespace) -> Outcome:
    from keytile import keyfiles  # Slow to import, and a symmetric key does not need it.

    if arguments.public is None:
        raise InputError(f"a key pair needs two files: keytile keygen {curve.name} KEY PUB")
    common.refuse_json_with_output(arguments, arguments.output, arguments.public)
    common.refuse_replacing(arguments.output, arguments.public, "the private key with the public")
    old = Path(arguments.public)
    holds_secret = old.is_file() and b"PRIVATE KEY" in old.read_bytes()
    with (
        files.open_output(arguments.public, replace=arguments.force or not holds_secret) as public,
        files.open_output(arguments.output, private=True, replace=arguments.force) as private,
        Device(arguments.config) as device,
    ):
        key = pubkey.generate(device, curve.signing or curve.agreement, exportable=True)
        private.write(keyfiles.private_pem(curve, key.export()))
        public.write(keyfiles.public_pem(curve, pubkey.public_key(key).point))
        public.flush()  # If this cannot be written, the private key stays as it was too.
    return Outcome(data={"cycles": device.cycles, "curve": curve.name})
