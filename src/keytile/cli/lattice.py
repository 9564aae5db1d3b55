"""`keytile encapsulate` and `decapsulate`, and what `sign` and `verify` do with ML-DSA."""

import argparse
import os

from keytile import files
from keytile.cli import arguments as common
from keytile.cli import keyrefs
from keytile.cli.command import Commands, Outcome, add_command
from keytile.cli.devices import open_device
from keytile.device import hashes, lattice
from keytile.device.device import Device
from keytile.device.streams import CHUNK
from keytile.errors import CheckError, InputError, KeytileError
from keytile.lattice_files import Public
from keytile.lattices import Dsa, Kem, ParameterSet


def register(commands: Commands) -> None:
    """Adds the commands."""
    summary = "Make a secret and its ciphertext with ML-KEM"
    encapsulate = add_command(commands, "encapsulate", summary, _encapsulate, device=True)
    encapsulate.add_argument("key", metavar="PUB", help="the other side's public key")
    summary = "Recover the secret in an ML-KEM ciphertext"
    decapsulate = add_command(commands, "decapsulate", summary, _decapsulate, device=True)
    decapsulate.add_argument("key", metavar="KEY", help="your private key in PEM or DER")
    for parser in (encapsulate, decapsulate):
        parser.add_argument("ciphertext", metavar="CIPHERTEXT")
        keyrefs.add_secret(parser)


def _encapsulate(arguments: argparse.Namespace) -> Outcome:
    common.refuse_json_with_output(arguments, arguments.ciphertext, arguments.secret)
    common.refuse_replacing(arguments.ciphertext, arguments.secret, "the other output")
    common.refuse_replacing(arguments.key, arguments.secret, f"the key in {arguments.key}")
    if arguments.ciphertext == arguments.secret:
        raise InputError("only one output can be standard output")
    public = keyrefs.read_public(arguments, arguments.key, arguments.ciphertext)
    if not isinstance(public, Public) or not isinstance(public.set, Kem):
        raise InputError("`encapsulate` needs an ML-KEM key")
    with (
        files.open_output(arguments.ciphertext) as ciphertext_file,
        keyrefs.open_secret(arguments) as keep,
        open_device(arguments) as device,
    ):
        peer = lattice.PublicKey(device, public.set.name, public.data)
        secret, ciphertext = (
            peer.encapsulate_key(arguments.purpose) if keep.in_chip else peer.encapsulate()
        )
        ciphertext_file.write(ciphertext)
        ciphertext_file.flush()  # If this cannot be written, the secret stays as it was too.
        keep(secret)
    return _outcome(public.set, device)


def _decapsulate(arguments: argparse.Namespace) -> Outcome:
    common.refuse_json_with_output(arguments, arguments.secret)
    common.refuse_shared_input(arguments.key, arguments.ciphertext)
    private = keyrefs.read_private(arguments, arguments.key, arguments.secret)
    if not isinstance(chosen := private.kind, Kem):
        raise InputError("`decapsulate` needs an ML-KEM key")
    ciphertext = _read_result(arguments.ciphertext, chosen, "ciphertext", InputError)
    with keyrefs.open_secret(arguments, private) as keep, open_device(arguments) as device:
        key = private.load_lattice(device)
        if keep.in_chip:
            keep(lattice.decapsulate_key(key, ciphertext, arguments.purpose))
        else:
            keep(lattice.decapsulate(key, ciphertext))
    return _outcome(chosen, device)


def sign(private: keyrefs.Private, chosen: ParameterSet, arguments: argparse.Namespace) -> Outcome:
    """`keytile sign`, once it has read a key of these schemes."""
    context = _context(chosen, arguments)
    with (
        files.open_source(arguments.input, progress=True) as source,
        files.open_output(arguments.signature) as output,
        open_device(arguments) as device,
    ):
        key = private.load_lattice(device)
        message = _message(key, source, context, arguments.hash)
        signer = lattice.sign_deterministic if arguments.deterministic else lattice.sign
        output.write(signer(key, message))
    return _outcome(chosen, device)


def verify(public: Public, arguments: argparse.Namespace) -> Outcome:
    """Likewise `keytile verify`."""
    context = _context(public.set, arguments)
    with (
        files.open_source(arguments.input, progress=True) as source,
        open_device(arguments) as device,
    ):
        signature = _read_result(arguments.signature, public.set, "signature", CheckError)
        signer = lattice.PublicKey(device, public.set.name, public.data)
        signer.verify(_message(signer, source, context, arguments.hash), signature)
    return _outcome(public.set, device, "OK")


def _context(chosen: ParameterSet, arguments: argparse.Namespace) -> bytes:
    if not isinstance(chosen, Dsa):
        raise InputError(f"an {chosen.title} key is only for `encapsulate` and `decapsulate`")
    return lattice.check_context(os.fsencode(arguments.context or ""))


def _message(
    key: lattice.PrivateKey | lattice.PublicKey,
    source: files.Source,
    context: bytes,
    function: hashes.Function | None,
) -> lattice.Message:
    if function:
        return lattice.prehashed(key.device, function.name, source.chunks(CHUNK), context)
    return lattice.streamed(key, source.chunks(CHUNK), context)


def _read_result(name: str, chosen: ParameterSet, kind: str, error: type[KeytileError]) -> bytes:
    with files.open_source(name) as source:
        content = source.read(chosen.result_bytes + 1)
    if len(content) != chosen.result_bytes:
        expected = f"an {chosen.title} {kind}, which has {chosen.result_bytes:,} bytes"
        raise error(f"{source.name} is not {expected}")
    return content


def _outcome(chosen: ParameterSet, device: Device, text: str = "") -> Outcome:
    return Outcome(text, {"algorithm": chosen.title.lower(), "cycles": device.cycles})
