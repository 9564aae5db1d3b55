"""NIST's CAVP response files: `name = value` lines under `[section]` lines."""

import re
from collections.abc import Iterator

from keytile.vectors.vector import Vector


def title(text: str) -> str:
    """The comments that open the file."""
    opening = re.match(r"(?:\s*#.*)*", text)
    return opening[0] if opening else ""


def vectors(name: str, text: str, first_field: str) -> Iterator[Vector]:
    """Each record, with the settings that stand before it.

    A section without a value, such as `[ENCRYPT]`, becomes the field `section`. A word on a line of
    its own, such as `FAIL`, becomes a field with no value.
    """
    settings: dict[str, str] = {}
    record: dict[str, str] = {}
    previous: dict[str, str] = {}
    start = 0
    for number, line in enumerate([*map(str.strip, text.splitlines()), "[]"], 1):
        if not line or line.startswith("#"):
            continue
        field, value = _split(line)
        if record and (line.startswith("[") or field == first_field):
            yield Vector(f"{name}:{start}", settings | record, previous)
            previous, record = record, {}
        if line.startswith("["):
            inside = line.strip("[]")
            settings |= map(_split, inside.split(",")) if "=" in inside else {"section": inside}
        elif record or field == first_field:
            start = start if record else number
            while field in record:
                field += "+"
            record[field] = value
        else:
            settings[field] = value


def _split(line: str) -> tuple[str, str]:
    field, _, value = line.partition("=")
    return field.strip().lower(), value.strip()
