"""`keytile keygen`."""

import argparse
from pathlib import Path

from keytile import ciphers, curves, files, lattices
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command
from keytile.cli.devices import open_device
from keytile.curves import Curve
from keytile.device import hashes, lattice, pubkey
from keytile.device.device import Device
from keytile.errors import InputError
from keytile.lattices import ParameterSet

_KINDS = {f"aes-{bits}": ("aes_gcm", bits // 8) for bits in (128, 192, 256)}
"""Each key's purpose and length. A file keeps no purpose, so an AES key there serves any mode."""
_KINDS |= {name: (cipher.purpose, cipher.key_bytes) for name, cipher in ciphers.CIPHERS.items()}
_KINDS |= {
    f"hmac-{name}": ("hmac", function.size)
    for name, function in hashes.FUNCTIONS.items()
    if not function.extendable
}
_KINDS |= {f"cmac-aes-{bits}": ("aes_cmac", bits // 8) for bits in (128, 192, 256)}
_LATTICES = {chosen.title.lower(): chosen for chosen in lattices.SETS.values()}
CHOICES: dict[str, Curve | ParameterSet | tuple[str, int]]
CHOICES = {**_KINDS, **curves.BY_NAME, **_LATTICES}
NAMES = "aes-128, aes-192, aes-256, a cipher such as aes-256-xts, "
NAMES += "a MAC such as hmac-sha256 or cmac-aes-256, or a key pair: "
NAMES += ", ".join([*(curve.name for curve in curves.CURVES), *_LATTICES])


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(
        commands, "keygen", "Make a key file, or a pair of them", _keygen, device=True
    )
    parser.add_argument("kind", metavar="ALG", type=common.one_of(CHOICES, NAMES), help=NAMES)
    parser.add_argument("output", metavar="KEY")
    parser.add_argument("public", metavar="PUB", nargs="?", help="for a pair, the public key")
    parser.add_argument("--force", action="store_true", help="replace a key that is there")


def _keygen(arguments: argparse.Namespace) -> Outcome:
    if common.stored_name(arguments.output):
        raise InputError("`keytile keys generate` makes a stored key")
    if not isinstance(arguments.kind, tuple):
        return _pair(arguments.kind, arguments)
    if arguments.public is not None:
        raise InputError("a symmetric key has no public key; leave PUB out")
    common.refuse_json_with_output(arguments, arguments.output)
    purpose, size = arguments.kind
    with (
        files.open_output(arguments.output, private=True, replace=arguments.force) as output,
        open_device(arguments) as device,
    ):
        secret = device.generate_key(purpose, size, exportable=True).export()
        output.write(f"{secret.hex()}\n".encode())
    return Outcome(data={"cycles": device.cycles, "bytes": size})


def _pair(kind: Curve | ParameterSet, arguments: argparse.Namespace) -> Outcome:
    name = kind.name.replace("_", "-")
    if arguments.public is None:
        raise InputError(f"a key pair needs two files: keytile keygen {name} KEY PUB")
    common.refuse_json_with_output(arguments, arguments.output, arguments.public)
    common.refuse_replacing(arguments.output, arguments.public, "the private key with the public")
    old = Path(arguments.public)
    holds_secret = old.is_file() and b"PRIVATE KEY" in old.read_bytes()
    with (
        files.open_output(arguments.public, replace=arguments.force or not holds_secret) as public,
        files.open_output(arguments.output, private=True, replace=arguments.force) as private,
        open_device(arguments) as device,
    ):
        private_pem, public_pem = _pems(device, kind)
        private.write(private_pem)
        public.write(public_pem)
        public.flush()  # If this cannot be written, the private key stays as it was too.
    field = "curve" if isinstance(kind, Curve) else "algorithm"
    return Outcome(data={"cycles": device.cycles, field: name})


def _pems(device: Device, kind: Curve | ParameterSet) -> tuple[bytes, bytes]:
    from keytile import keyfiles, lattice_files  # Slow to import, and only a pair needs them.

    if isinstance(kind, Curve):
        key = pubkey.generate(device, kind.signing or kind.agreement, exportable=True)
        point = pubkey.public_key(key).point
        return keyfiles.private_pem(kind, key.export()), keyfiles.public_pem(kind, point)
    key = lattice.generate(device, kind.name, exportable=True)
    public = lattice.public_key(key).data
    return lattice_files.private_pem(kind, key.export()), lattice_files.public_pem(kind, public)
