"""What every command shares: its common options and the form of its answer."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

from keytile.config import Config
from keytile.errors import InputError


class Parser(argparse.ArgumentParser):
    """Reports bad usage in one line, like every other error."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


@dataclass(frozen=True)
class Outcome:
    """A command's answer: `text` for people, `data` for `--json`, and a line for standard error."""

    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    exit_status: int = 0
    error: str = ""


def add_command(
    commands: Commands,
    name: str,
    summary: str,
    handler: Callable[[argparse.Namespace], Outcome],
    device: bool = False,
) -> Parser:
    """Adds a command with the common options, and returns its parser for the rest."""
    parser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    parser.add_argument(
        "--config",
        type=Config,
        choices=list(Config),
        default=Config.FAST,
        help="the size of the hardware (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    if device:
        parser.add_argument(
            "--chip", metavar="DIR", type=Path, help="boot this chip, and use its keys"
        )
        parser.add_argument("--port", metavar="PATH", help="use the device on this serial port")
    parser.set_defaults(handler=handler)
    return parser


def add_group(commands: Commands, name: str, summary: str) -> Commands:
    """Adds a command that has commands of its own."""
    parser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    return parser.add_subparsers(metavar="ACTION", required=True)
