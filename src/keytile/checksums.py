"""Lists of digests, as `sha256sum` writes and reads them."""

import os
import re
from codecs import BOM_UTF8
from dataclasses import dataclass

from keytile.device.hashes import Function
from keytile.errors import InputError

SHORTEST_SHAKE = 16
"""A digest that was cut shorter by mistake would let changed files pass."""

_ESCAPES = {"\\": r"\\", "\n": r"\n", "\r": r"\r"}
_PLAIN = re.compile(r"(?P<digest>(?:[0-9a-fA-F]{2})+)[ \t][ *]?(?P<name>.+)")
_TAGGED = re.compile(r"(?P<tag>[\w/-]+) ?\((?P<name>.+)\) ?= ?(?P<digest>(?:[0-9a-fA-F]{2})+)\s*")


@dataclass(frozen=True)
class Entry:
    """A file and the digest that it should have."""

    name: str
    digest: bytes


def line(name: str, before: str = "", after: str = "") -> str:
    """A line about a file. It starts with a backslash if the name needed escapes."""
    escaped = name.translate(str.maketrans(_ESCAPES))
    return "\\" * (escaped != name) + before + escaped + after


def parse(content: bytes, function: Function, source: str) -> list[Entry]:
    """Reads the plain form, and the tagged one of `--tag`, BSD and OpenSSL."""
    if b"\0" in content:
        raise InputError(f"{source} is not a list of digests in ASCII or UTF-8; is it UTF-16?")
    lines = re.split(r"\r\n?|\n", os.fsdecode(content.removeprefix(BOM_UTF8)))
    entries = [
        _entry(text.lstrip(), function, f"{source}, line {number}")
        for number, text in enumerate(lines, 1)
        if text.strip() and not text.lstrip().startswith("#")
    ]
    if not entries:
        raise InputError(f"{source} lists no digests")
    return entries


def _entry(text: str, function: Function, place: str) -> Entry:
    bare = text.removeprefix("\\")
    match = _PLAIN.fullmatch(bare) or _TAGGED.fullmatch(bare)
    if not match:
        raise InputError(f"{place} is not a digest in hex, two spaces and a file's name")
    tag, name, digest = match.groupdict().get("tag"), match["name"], bytes.fromhex(match["digest"])
    if tag and _letters(tag) != _letters(function.name):
        raise InputError(f"{place} is for {tag}, not {function.name}")
    if len(digest) < SHORTEST_SHAKE if function.extendable else len(digest) != function.size:
        wanted = f"{SHORTEST_SHAKE} or more" if function.extendable else function.size
        raise InputError(
            f"{place} has a digest of {len(digest)} bytes; {function.name} needs {wanted}"
        )
    if bare != text:
        plain = {escape: character for character, escape in _ESCAPES.items()}
        name = re.sub(r"\\.", lambda escape: plain.get(escape[0], escape[0]), name)
    return Entry(name, digest)


def _letters(name: str) -> str:
    return re.sub("[-/_]", "", name.lower().replace("sha2-", "sha"))
