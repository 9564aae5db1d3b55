"""`keytile mac`."""

import argparse
from collections.abc import Callable
from functools import partial

from keytile import files
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command
from keytile.cli.devices import open_device
from keytile.device import aes, hashes
from keytile.device.device import Device
from keytile.device.streams import CHUNK
from keytile.errors import InputError

Mac = Callable[[Device, common.Secret, files.Source, bytes | None], bytes]
"""Takes a key, a message and maybe a tag to check, and returns the tag."""


def _cmac(device: Device, secret: common.Secret, source: files.Source, tag: bytes | None) -> bytes:
    if len(secret) not in (16, 24, 32):
        raise InputError(f"cmac-aes takes a key of 16, 24 or 32 bytes; this one has {len(secret)}")
    key = common.load(device, "aes_cmac", secret)
    if tag is None:
        return aes.cmac(key, source.chunks(CHUNK))
    aes.verify_cmac(key, source.chunks(CHUNK), tag)
    return tag


def _hmac(
    name: str, device: Device, secret: common.Secret, source: files.Source, tag: bytes | None
) -> bytes:
    if tag and len(tag) > (size := hashes.FUNCTIONS[name].size):
        raise InputError(f"hmac-{name} has a tag of {size} bytes at most; this one has {len(tag)}")
    if isinstance(secret, bytes):
        key = hashes.import_hmac_key(device, name, secret, exportable=True)
    else:
        key = secret.load(device, "hmac")
    if tag is None:
        return hashes.hmac(key, name, source.chunks(CHUNK))
    hashes.verify_hmac(key, name, source.chunks(CHUNK), tag)
    return tag


MACS: dict[str, Mac] = {"cmac-aes": _cmac}
MACS |= {
    f"hmac-{name}": partial(_hmac, name)
    for name, function in hashes.FUNCTIONS.items()
    if not function.extendable
}

SHORTEST_TAG = 4
"""A tag that was cut shorter by mistake would let many changed files pass."""


def register(commands: Commands) -> None:
    """Adds the command."""
    names = ", ".join(MACS)
    parser = add_command(
        commands, "mac", "Compute or check a file's authentication code", _mac, device=True
    )
    parser.add_argument(
        "mac", metavar="ALG", type=common.one_of(MACS, f"one of {names}"), help=names
    )
    parser.add_argument("input", metavar="FILE")
    common.add_key(parser)
    parser.add_argument(
        "--verify",
        metavar="HEX",
        type=common.hex_argument("--verify"),
        help="check this tag, and exit with 1 if it is wrong",
    )


def _mac(arguments: argparse.Namespace) -> Outcome:
    if arguments.verify is not None and len(arguments.verify) < SHORTEST_TAG:
        raise InputError(f"--verify needs a tag of {SHORTEST_TAG} bytes or more")
    secret = common.read_key(arguments, arguments.input)
    if not secret and arguments.key is None:
        raise InputError('the key file is empty; if the empty key is meant, give --key ""')
    with (
        files.open_source(arguments.input, progress=True) as source,
        open_device(arguments) as device,
    ):
        tag = arguments.mac(device, secret, source, arguments.verify).hex()
    return Outcome("OK" if arguments.verify else tag, {"mac": tag, "cycles": device.cycles})
