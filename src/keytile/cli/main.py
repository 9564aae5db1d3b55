"""The entry point: picks a command, prints its outcome, and turns every error into one line."""

import importlib
import json
import os
import re
import signal
import sys
from collections.abc import Sequence

from keytile import __version__
from keytile.cli.command import Outcome, Parser
from keytile.errors import InputError, KeytileError

_MODULES = {
    "demo": "demo",
    "run": "run",
    "keygen": "keygen",
    "encrypt": "crypt",
    "decrypt": "crypt",
    "hash": "hash",
    "mac": "mac",
    "sign": "pubkey",
    "verify": "pubkey",
    "derive": "pubkey",
    "encapsulate": "lattice",
    "decapsulate": "lattice",
    "random": "random",
    "assess": "assess",
    "provision": "provision",
    "image": "image",
    "boot": "boot",
    "keys": "keys",
    "serve": "boot",
    "kat": "kat",
    "bench": "bench",
    "synth": "synth",
    "fpga": "fpga",
    "layout": "layout",
    "export": "export",
    "power": "power",
    "leakage": "leakage",
    "report": "report",
    "registers": "registers",
}
"""Each command's module. Only the one that is asked for is imported."""

_LOOKS_LIKE_A_KEY = re.compile(r"(?:[0-9a-f]{2}[ :]?){15,}[0-9a-f]{1,2}", re.IGNORECASE)


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    argv = sys.argv[1:] if argv is None else argv
    for fatal in (signal.SIGTERM, signal.SIGHUP):  # Unwinding removes temporary files.
        signal.signal(fatal, lambda number, _: sys.exit(128 + number))
    try:
        outcome = _attempt(argv)
        if "--json" in argv:
            error = {"error": _one_line(outcome.error)} if outcome.error else {}
            print(json.dumps(outcome.data | error), flush=True)
        elif outcome.text:
            sys.stdout.buffer.write(os.fsencode(outcome.text) + b"\n")  # A name may not be UTF-8.
            sys.stdout.flush()
    except KeyboardInterrupt:
        outcome = Outcome(error="interrupted", exit_status=128 + signal.SIGINT)
    except OSError as error:
        # Otherwise Python would try to flush standard output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 128 + signal.SIGPIPE
        outcome = _failure(error)
    if outcome.error:
        print(f"keytile: {_one_line(outcome.error)}", file=sys.stderr)
    return outcome.exit_status


def _attempt(argv: Sequence[str]) -> Outcome:
    parser = Parser(prog="keytile", description="Runs Keytile's hardware, cycle by cycle.")
    parser.add_argument("--version", action="version", version=f"keytile {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    named = [_MODULES[name] for name in argv[:1] if name in _MODULES]
    for module in dict.fromkeys(named or _MODULES.values()):
        importlib.import_module(f"keytile.cli.{module}").register(commands)
    try:
        arguments = parser.parse_args(argv)
        outcome: Outcome = arguments.handler(arguments)
    except KeytileError as error:
        return Outcome(error=str(error), exit_status=error.exit_status)
    except OSError as error:
        if error.filename is None and "--json" not in argv:
            raise  # It may be standard output that failed.
        return _failure(error)
    return outcome


def _failure(error: OSError) -> Outcome:
    where = f"{error.filename}: " if error.filename else ""
    return Outcome(error=f"{where}{error.strerror or error}", exit_status=InputError.exit_status)


def _one_line(message: str) -> str:
    """A key can land in any message, by way of a mistyped option."""
    printable = "".join(c if c.isprintable() else " " for c in message)
    return _LOOKS_LIKE_A_KEY.sub("<hex>", printable)
