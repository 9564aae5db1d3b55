"""`keytile demo`: each engine on real data, checked against OpenSSL."""

import argparse
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from keytile import reference
from keytile.build.tree import RTL
from keytile.ciphers import CIPHERS
from keytile.cli.command import Commands, Outcome, add_command
from keytile.device import aes
from keytile.device.device import Device
from keytile.errors import CheckError

_SIZE = 32 * 1024


@dataclass(frozen=True)
class _Step:
    """A stop on the tour. Only `run` is timed, and it must return `expected`."""

    name: str
    run: Callable[[], object]
    expected: object
    size: int = 0


def register(commands: Commands) -> None:
    """Adds the command."""
    add_command(commands, "demo", "Take a short tour of the hardware", _demo)


def _demo(arguments: argparse.Namespace) -> Outcome:
    data = b"".join(path.read_bytes() for path in sorted(RTL.rglob("*.sv")))[:_SIZE]
    lines = [f"Keytile ({arguments.config}), simulated cycle by cycle, on its own source code:", ""]
    steps = {}
    with Device(arguments.config) as device:
        for step in _aes(device, data):
            before = device.cycles
            if step.run() != step.expected:
                raise CheckError(f"{step.name}: the result is not OpenSSL's")
            cycles = steps[step.name] = device.cycles - before
            rate = f"{step.size / cycles:5.1f} bytes per cycle" if step.size else ""
            lines.append(f"  {step.name:42}{cycles:>9,} cycles  {rate}".rstrip())
    lines += ["", "Every result agrees with OpenSSL. Next: keytile run examples/aes_gcm.c"]
    return Outcome("\n".join(lines), {"steps": steps, "cycles": device.cycles})


def _aes(device: Device, data: bytes) -> Iterator[_Step]:
    size = f"{len(data) // 1024} KiB"
    for name in ("aes-256-gcm", "aes-256-xts", "aes-128-cbc"):
        cipher = CIPHERS[name]
        secret, iv = secrets.token_bytes(cipher.key_bytes), secrets.token_bytes(cipher.iv_bytes)
        sealed = reference.aes(cipher.mode, secret, data, iv)
        with device.import_key(cipher.purpose, secret) as key:
            encrypt = partial(aes.encrypt, key, data, iv=iv)
            yield _Step(f"{name.upper()}, encrypt {size}", encrypt, sealed, len(data))
            decrypt = partial(aes.decrypt, key, sealed, iv=iv)
            yield _Step(f"{name.upper()}, decrypt {size}", decrypt, data, len(data))
