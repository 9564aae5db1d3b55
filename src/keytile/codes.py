"""The numbers that hardware, firmware and Python share, read from their SystemRDL enums."""

import functools
import json

from keytile.build import registers


@functools.cache
def enums() -> dict[str, dict[str, tuple[int, str]]]:
    """Each enum's members by name, with their values and descriptions."""
    return dict(json.loads((registers.generated() / "codes.json").read_bytes()))


def number(enum: str, name: str) -> int:
    """The value of a member, such as `number("purpose", "aes_gcm")`."""
    return enums()[enum][name][0]


def member(enum: str, value: int) -> tuple[str, str]:
    """The name and the description of the member with that value."""
    return next((name, text) for name, (known, text) in enums()[enum].items() if known == value)
