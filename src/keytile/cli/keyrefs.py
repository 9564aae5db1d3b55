"""The keys that arguments name: files, or `chip:NAME` for one that a chip has stored."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from keytile import curves, files, keyfiles, lattice_files, lattices
from keytile.cli import arguments as common
from keytile.curves import Curve
from keytile.device import lattice
from keytile.device.device import Device, Key
from keytile.errors import InputError
from keytile.keyfiles import KeyBytes
from keytile.lattices import ParameterSet


@dataclass(frozen=True)
class Private:
    """A private key, from a file or a chip."""

    kind: Curve | ParameterSet
    secret: common.Secret = field(repr=False)
    """The scalar or the seed."""
    expanded: bytes = field(default=b"", repr=False)

    def load_lattice(self, device: Device) -> lattice.PrivateKey:
        """In whichever form the file has."""
        if not self.secret:
            return lattice.ExpandedKey(device, self.kind.name, self.expanded)
        seed = common.load(device, self.kind.name, self.secret)
        if self.expanded and lattice.expand(seed)[1].data != self.expanded:
            raise InputError("the key file's expanded key is not that of its seed")
        return seed


def read_private(arguments: argparse.Namespace, name: str, output: str = "-") -> Private:
    """For a command with that output."""
    if named := common.stored_name(name):
        key = common.store(arguments)[named]
        return Private(lattices.SETS.get(key.purpose) or curves.for_purpose(key.purpose), key)
    read = keyfiles.read_private(*common.read_key_file(name, output))
    if isinstance(read, KeyBytes):
        return Private(read.curve, read.data)
    return Private(read.set, read.seed, read.expanded)


def read_public(
    arguments: argparse.Namespace, name: str, output: str = "-"
) -> KeyBytes | lattice_files.Public:
    """Likewise."""
    if named := common.stored_name(name):
        store = common.store(arguments)
        if not store.public_file(store[named].name).exists():
            raise InputError(f"the stored key {named} has no public key")
        name = str(store.public_file(named))
    return keyfiles.read_public(*common.read_key_file(name, output))


def add_secret(parser: argparse.ArgumentParser) -> None:
    """Adds the output of a command that agrees on a secret."""
    parser.add_argument(
        "secret", metavar="SECRET", help="gets the raw bytes, or is a new chip:NAME"
    )
    parser.add_argument(
        "--purpose", default="aes_gcm", help="of a secret that the chip stores (default: aes_gcm)"
    )


@dataclass(frozen=True)
class Keeper:
    """Takes an agreed secret: a key if it is `in_chip`, and bytes otherwise."""

    in_chip: bool
    _keep: Callable[[Any], object]

    def __call__(self, secret: bytes | Key) -> None:
        self._keep(secret)


@contextmanager
def open_secret(arguments: argparse.Namespace, private: Private | None = None) -> Iterator[Keeper]:
    """Where the secret of `add_secret` goes."""
    if name := common.stored_name(arguments.secret):
        store = common.store(arguments)
        store.check_free(name)
        yield Keeper(True, partial(store.put, name))
    elif private and not isinstance(private.secret, bytes) and not private.secret.exportable:
        raise InputError("a protected key's secret never leaves the chip; give chip:NAME for it")
    else:
        with files.open_output(arguments.secret, private=True) as output:
            yield Keeper(False, output.write)
