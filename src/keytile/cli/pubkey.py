"""`keytile sign`, `verify` and `derive`."""

import argparse

from keytile import files, keyfiles
from keytile.cli import arguments as common
from keytile.cli import keyrefs, lattice
from keytile.cli.command import Commands, Outcome, add_command
from keytile.cli.devices import open_device
from keytile.curves import Curve
from keytile.device import hashes, pubkey
from keytile.device.device import Device
from keytile.device.streams import CHUNK
from keytile.errors import InputError
from keytile.keyfiles import KeyBytes

_SPARE_BYTES = 1024
"""Of the memory that the device shares, for all but Ed25519's message."""


def register(commands: Commands) -> None:
    """Adds the commands."""
    sign = add_command(
        commands, "sign", "Sign a file with ECDSA, Ed25519 or ML-DSA", _sign, device=True
    )
    sign.add_argument("key", metavar="KEY", help="a private key in PEM or DER")
    sign.add_argument(
        "--deterministic", action="store_true", help="use no randomness: for ECDSA, RFC 6979"
    )
    verify = add_command(commands, "verify", "Check a file's signature", _verify, device=True)
    verify.add_argument("key", metavar="PUB", help="a public key in PEM or DER")
    for parser in (sign, verify):
        parser.add_argument("input", metavar="FILE")
        parser.add_argument("signature", metavar="SIG", help="in DER for ECDSA")
        parser.add_argument(
            "--hash",
            type=common.one_of(hashes.FUNCTIONS, hashes.NAMES),
            help=f"{hashes.NAMES} (ECDSA's default: sha256; with one, ML-DSA is HashML-DSA)",
        )
        parser.add_argument("--context", metavar="TEXT", help="for ML-DSA, of 255 bytes at most")

    derive = add_command(
        commands, "derive", "Agree on a secret by ECDH or X25519", _derive, device=True
    )
    derive.add_argument("key", metavar="KEY", help="your private key in PEM or DER")
    derive.add_argument("peer", metavar="PUB", help="the other side's public key")
    keyrefs.add_secret(derive)


def _sign(arguments: argparse.Namespace) -> Outcome:
    common.refuse_json_with_output(arguments, arguments.signature)
    common.refuse_shared_input(arguments.key, arguments.input)
    common.refuse_replacing(arguments.input, arguments.signature, "the file that it signs")
    private = keyrefs.read_private(arguments, arguments.key, arguments.signature)
    if not isinstance(curve := private.kind, Curve):
        return lattice.sign(private, curve, arguments)
    function = _hash_function(curve, arguments)
    if arguments.deterministic and function and function.extendable:
        raise InputError(f"--deterministic needs an HMAC, which {function.name} does not have")
    with (
        files.open_source(arguments.input, progress=True) as source,
        files.open_output(arguments.signature) as output,
        open_device(arguments) as device,
    ):
        key = common.load(device, curve.signing, private.secret)
        message = _message(device, source, function)
        if arguments.deterministic and function:
            signature = pubkey.sign_deterministic(key, function.name, message)
        else:
            signature = pubkey.sign(key, message)
        output.write(keyfiles.encode_signature(curve, signature))
    return Outcome(data={"curve": curve.name, "cycles": device.cycles})


def _verify(arguments: argparse.Namespace) -> Outcome:
    common.refuse_shared_input(arguments.key, arguments.input, arguments.signature)
    public = keyrefs.read_public(arguments, arguments.key)
    if not isinstance(public, KeyBytes):
        return lattice.verify(public, arguments)
    function = _hash_function(public.curve, arguments)
    with files.open_source(arguments.signature) as source:
        encoded, name = source.read(_SPARE_BYTES), source.name
    with (
        files.open_source(arguments.input, progress=True) as source,
        open_device(arguments) as device,
    ):
        signature = keyfiles.decode_signature(public.curve, encoded, name)
        signer = pubkey.PublicKey(device, public.curve.signing, public.data)
        message = _message(device, source, function) if function else source.chunks(CHUNK)
        signer.verify(message, signature)
    return Outcome("OK", {"curve": public.curve.name, "cycles": device.cycles})


def _derive(arguments: argparse.Namespace) -> Outcome:
    common.refuse_json_with_output(arguments, arguments.secret)
    common.refuse_shared_input(arguments.key, arguments.peer)
    private = keyrefs.read_private(arguments, arguments.key, arguments.secret)
    peer = keyrefs.read_public(arguments, arguments.peer, arguments.secret)
    if not isinstance(curve := private.kind, Curve) or not isinstance(peer, KeyBytes):
        raise InputError("`derive` needs keys on a curve; ML-KEM has `encapsulate`")
    if not curve.agreement:
        raise InputError(f"an {curve.title} key only signs; X25519 is for `derive`")
    if peer.curve != curve:
        titles = f"{curve.title} and {peer.curve.title}"
        raise InputError(f"the two keys are on different curves, {titles}")
    with keyrefs.open_secret(arguments, private) as keep, open_device(arguments) as device:
        key = common.load(device, curve.agreement, private.secret)
        if keep.in_chip:
            keep(pubkey.agree_key(key, peer.data, arguments.purpose))
        else:
            keep(pubkey.agree(key, peer.data))
    return Outcome(data={"curve": curve.name, "cycles": device.cycles})


def _hash_function(curve: Curve, arguments: argparse.Namespace) -> hashes.Function | None:
    """What the message goes through before it is signed."""
    if not curve.signing:
        raise InputError(f"an {curve.title} key is only for `derive`; Ed25519 signs")
    if arguments.context is not None:
        raise InputError(f"--context is for ML-DSA, and this key is on {curve.title}")
    if curve.is_weierstrass:
        return arguments.hash or hashes.FUNCTIONS["sha256"]
    if arguments.hash:
        raise InputError(f"{curve.title} hashes the message itself, and takes no --hash")
    return None


def _message(device: Device, source: files.Source, function: hashes.Function | None) -> bytes:
    if function:
        return hashes.digest(device, function.name, source.chunks(CHUNK))
    most = device.memory.size - _SPARE_BYTES
    message = source.read(most + 1)
    if len(message) > most:
        raise InputError(f"Ed25519 signs a whole message at once, of {most:,} bytes at most")
    return message
