"""`keytile hash`."""

import argparse
from collections.abc import Sequence

from keytile import checksums, files
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command
from keytile.cli.devices import open_device
from keytile.device import hashes
from keytile.device.device import Device
from keytile.device.streams import CHUNK
from keytile.errors import CheckError, InputError

_LIST_LIMIT = 1 << 28


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(
        commands, "hash", "Compute or check the digests of files", _hash, device=True
    )
    parser.add_argument(
        "function",
        metavar="ALG",
        type=common.one_of(hashes.FUNCTIONS, hashes.NAMES),
        help=hashes.NAMES,
    )
    parser.add_argument("inputs", metavar="FILE", nargs="+")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "--length", metavar="BYTES", type=common.count, help="SHAKE's (default: 32 or 64)"
    )
    choice.add_argument(
        "-c", "--check", action="store_true", help="each FILE is a list of digests to check"
    )


class _Hasher:
    """Hashes one file after another, and notes those that it cannot read."""

    def __init__(self, device: Device, function: hashes.Function) -> None:
        self._device, self._function = device, function
        self.unread: list[str] = []

    def digest(self, name: str, length: int | None) -> bytes | None:
        try:
            with files.open_source(name, progress=True) as source:
                parts = source.chunks(CHUNK)
                return hashes.digest(self._device, self._function.name, parts, length)
        except OSError as error:
            odd = ", whose name ends in white space" if name != name.rstrip() else ""
            self.unread.append(f"cannot read {name!r}{odd}: {error.strerror}")
            return None

    @property
    def complaints(self) -> list[str]:
        more = len(self.unread) - 1
        return self.unread[:1] + ([f"{more} more cannot be read"] if more > 0 else [])


def _hash(arguments: argparse.Namespace) -> Outcome:
    function: hashes.Function = arguments.function
    if arguments.length is not None and not function.extendable:
        raise InputError(f"--length is for SHAKE; {function.name} gives {function.size} bytes")
    length = function.length(arguments.length)
    entries = [e for name in arguments.inputs if arguments.check for e in _listed(name, function)]
    common.refuse_shared_input(*arguments.inputs, *(entry.name for entry in entries))

    with open_device(arguments) as device:
        hasher = _Hasher(device, function)
        if arguments.check:
            outcome = _check(hasher, entries)
        else:
            outcome = _compute(hasher, arguments.inputs, length)
    outcome.data["cycles"] = device.cycles
    return outcome


def _compute(hasher: _Hasher, names: Sequence[str], length: int) -> Outcome:
    digests = [(name, digest.hex()) for name in names if (digest := hasher.digest(name, length))]
    text = "\n".join(checksums.line(name, before=f"{digest}  ") for name, digest in digests)
    status = InputError.exit_status if hasher.unread else 0
    return Outcome(text, {"digests": dict(digests)}, status, "; ".join(hasher.complaints))


def _listed(name: str, function: hashes.Function) -> list[checksums.Entry]:
    with files.open_source(name) as source:
        content = source.read(_LIST_LIMIT + 1)
    if len(content) > _LIST_LIMIT:
        raise InputError(f"{source.name} is too long to be a list of digests")
    return checksums.parse(content, function, source.name)


def _check(hasher: _Hasher, entries: Sequence[checksums.Entry]) -> Outcome:
    lines, failed = [], []
    for entry in entries:
        digest = hasher.digest(entry.name, len(entry.digest))
        verdict = "OK" if digest == entry.digest else "FAILED" if digest else "FAILED open or read"
        lines.append(checksums.line(entry.name, after=f": {verdict}"))
        if digest != entry.digest:
            failed.append(entry.name)
    summary = [f"{len(failed)} of {len(entries)} files failed"] if failed else []
    data = {"passed": len(entries) - len(failed), "failed": len(failed), "failures": failed}
    status = CheckError.exit_status if failed else 0
    return Outcome("\n".join(lines), data, status, "; ".join(summary + hasher.complaints))
