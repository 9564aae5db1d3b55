"""Arguments that several commands take: hex, counts, names and symmetric keys."""

import argparse
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from keytile import files
from keytile.chip.store import Store, StoredKey
from keytile.device.device import Device, Key
from keytile.errors import InputError

Secret = bytes | StoredKey

SOURCE_SUFFIXES = (".c", ".S", ".s", ".o", ".a")
"""Of the files that a program is linked from."""

_KEY_FILE_LIMIT = 1 << 16

_Choice = TypeVar("_Choice")


def parse_hex(text: str, what: str) -> bytes:
    """Reads hex as tools print it: in either case, with spaces, colons, commas or `0x`."""
    # Only the end of a line may fall inside a byte: "0x1, 0x2" must not pass for 12.
    groups = ["".join(group.split()) for group in re.split(r"[ \t:,]|\b0x", text.lower())]
    if not all(re.fullmatch("[0-9a-f]*", group) for group in groups):
        raise InputError(f"{what} is not hex")
    if any(len(group) % 2 for group in groups):
        raise InputError(f"{what} has an odd number of hex digits; each byte takes two")
    return bytes.fromhex("".join(groups))


def hex_argument(option: str) -> Callable[[str], bytes]:
    """An argparse type whose complaint never repeats the value."""
    return lambda text: parse_hex(text, option)


def count(text: str) -> int:
    """An argparse type: a whole number from zero on."""
    if not re.fullmatch(r"[0-9]{1,40}|0x[0-9a-fA-F]{1,32}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from zero on")
    return int(text, 16 if text.startswith("0x") else 10)


def between(least: float, most: float, kind: type[float] = float) -> Callable[[str], float]:
    """An argparse type: a number in a range."""

    def parse(text: str) -> float:
        try:
            if least <= kind(text) <= most:
                return kind(text)
        except ValueError:
            pass
        what = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"{text!r} is not {what} from {least:,} to {most:,}")

    return parse


def one_of(choices: Mapping[str, _Choice], hint: str) -> Callable[[str], _Choice]:
    """An argparse type: a name from a long list, in either case."""

    def choose(text: str) -> _Choice:
        if text.lower() not in choices:
            raise argparse.ArgumentTypeError(f"{text!r} is not {hint}")
        return choices[text.lower()]

    return choose


def add_plot(parser: argparse.ArgumentParser) -> None:
    """Adds `--plot`, whose `picture_format` is one that can be drawn."""

    def picture(text: str) -> Path:
        if picture_format(Path(text)) not in ("png", "svg", "pdf"):
            raise InputError("--plot writes a file that ends in .png, .svg or .pdf")
        return Path(text)

    parser.add_argument(
        "--plot", metavar="PICTURE", type=picture, help="a .png, .svg or .pdf to draw"
    )


def picture_format(path: Path) -> str:
    """As Matplotlib names it."""
    return path.suffix[1:].lower()


def add_key(parser: argparse.ArgumentParser) -> None:
    """Adds the three ways to give a symmetric key."""
    group = parser.add_mutually_exclusive_group(required=True)
    group.add_argument("--key-file", metavar="FILE", help="a file with the key in hex")
    group.add_argument("--key-raw", metavar="FILE", help="a file with the key's bytes")
    group.add_argument(
        "--key", metavar="HEX", help="the key itself, which other users can see, or chip:NAME"
    )


def read_key(arguments: argparse.Namespace, *inputs: str | None, output: str = "-") -> Secret:
    """The key that `add_key` took, for a command with these other files."""
    name = arguments.key_file if arguments.key_raw is None else arguments.key_raw
    refuse_shared_input(name, *inputs)
    if stored := stored_name(arguments.key if name is None else name):
        return store(arguments)[stored]
    if name is None:
        return parse_hex(arguments.key, "--key")
    return (
        read_hex_key(name, output) if arguments.key_raw is None else read_key_file(name, output)[0]
    )


def read_hex_key(name: str, output: str = "-") -> bytes:
    """A key file's bytes."""
    content, where = read_key_file(name, output)
    try:
        return parse_hex(content.decode("utf-8-sig"), f"the key in {where}")
    except UnicodeDecodeError:
        hint = "save it as ASCII or UTF-8, or use --key-raw for bytes"
        raise InputError(f"the key in {where} is not hex text: {hint}") from None


def stored_name(argument: str) -> str | None:
    """The NAME of `chip:NAME`."""
    if argument == "chip:":
        raise InputError("chip: needs a key's name after it")
    return argument.removeprefix("chip:") if argument.startswith("chip:") else None


def store(arguments: argparse.Namespace) -> Store:
    """The keys of the chip that `--chip` names."""
    if arguments.chip is None:
        raise InputError("stored keys need --chip DIR")
    return Store(arguments.chip)


def load(device: Device, purpose: str, secret: Secret) -> Key:
    """Puts a key in a slot. One from a file is no secret from this program, so it is exportable."""
    if isinstance(secret, StoredKey):
        return secret.load(device, purpose)
    return device.import_key(purpose, secret, exportable=True)


def table(facts: Mapping[str, object]) -> str:
    """A line for each fact."""
    return "\n".join(f"{name.replace('_', ' '):12} {value}" for name, value in facts.items())


def read_key_file(name: str, output: str = "-") -> tuple[bytes, str]:
    """The file's content and its name for messages, for a command with that output."""
    with files.open_source(name) as source:
        content = source.read(_KEY_FILE_LIMIT + 1)
    refuse_replacing(name, output, f"the key in {name}")
    if len(content) > _KEY_FILE_LIMIT:
        raise InputError(f"{source.name} is too long to be a key")
    return content, source.name


def refuse_shared_input(*inputs: str | None) -> None:
    """Standard input can be read once."""
    if inputs.count("-") > 1:
        raise InputError("only one input can be standard input")


def refuse_replacing(name: str, output: str, what: str) -> None:
    """For a file that the output could not stand in for."""
    if "-" not in (name, output) and Path(output).resolve() == Path(name).resolve():
        raise InputError(f"the output would replace {what}")


def refuse_json_with_output(arguments: argparse.Namespace, *outputs: str) -> None:
    """Standard output has room for the JSON object or for data, not both."""
    if arguments.json and any(name in files.STANDARD_OUTPUT for name in outputs):
        raise InputError("with --json, the output must be a file")
