"""One test vector, from either kind of file, and the suite that knows how to run it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from keytile.device.device import Device
from keytile.errors import InputError


class Skip(Exception):
    """The vector is for something that the device does not offer. The message says what."""


@dataclass(frozen=True)
class Vector:
    """A test's fields and those of its group or section, by their names in lower case.

    A name that an `.rsp` record repeats gets a `+` for each time that it came before.
    `previous` has the fields of the record before, where a Monte Carlo test finds its seed.
    """

    place: str
    fields: Mapping[str, Any]
    previous: Mapping[str, Any] = field(default_factory=dict)

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    def value(self, *names: str) -> Any:
        """The first of these fields that the vector has."""
        for name in names:
            if name in self.fields:
                return self.fields[name]
        raise InputError(f"{self.place} has no {names[0]}")

    def text(self, name: str) -> str:
        """A field in lower case, or nothing if it is absent."""
        return str(self.fields.get(name, "")).lower()

    def hex(self, *names: str) -> bytes:
        """A field of hex digits."""
        try:
            return bytes.fromhex(self.value(*names))
        except (TypeError, ValueError):
            raise InputError(f"{self.place}: {names[0]} is not hex") from None

    def number(self, *names: str) -> int:
        """A decimal field."""
        try:
            return int(self.value(*names))
        except (TypeError, ValueError):
            raise InputError(f"{self.place}: {names[0]} is not a number") from None

    def need_whole_bytes(self, *names: str) -> None:
        """Skips the vector if one of these lengths, in bits, is not a multiple of eight."""
        if any(name in self and self.number(name) % 8 for name in names):
            raise Skip("a length that is not whole bytes")

    def rounds(self, name: str) -> list["Vector"]:
        """The entries of an ACVP list, such as a Monte Carlo test's."""
        entries = self.value(name)
        if not (entries and isinstance(entries, list) and all(type(e) is dict for e in entries)):
            raise InputError(f"{self.place}: {name} is not a list of results")
        return [Vector(f"{self.place}, entry {i}", lowered(e)) for i, e in enumerate(entries)]


def lowered(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The same fields, with their names in lower case."""
    return {name.lower(): value for name, value in fields.items()}


Check = Callable[[Device, Vector], bool]
"""Whether the device agrees with a vector. May raise `Skip`."""

Parser = Callable[[str, str], Iterator[Vector]]
"""Takes a file's name and its text."""


@dataclass(frozen=True)
class Suite:
    """A kind of file. Both patterns are regular expressions, in either case."""

    check: Check
    acvp: str = ""
    """Matches the whole of an ACVP file's algorithm, followed by `/mode` if it has one."""
    rsp: str = ""
    """Is found in an `.rsp` file's opening comments, or else in its name."""
    first_field: str = "count"
    """Begins each record of an `.rsp` file."""
    parse: Parser | None = None
    """For a text file of another form."""
