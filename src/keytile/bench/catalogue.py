"""Every benchmark by name, and the figures that were recorded for them."""

import csv
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from keytile.bench import (
    aes,
    coupled,
    cpu,
    csram,
    hashes,
    lattice,
    psa,
    pubkey,
    rng,
    subsystem,
    xcrypto,
    zkn,
)
from keytile.bench.rig import Row
from keytile.errors import InputError

RECORD = Path(__file__).with_name("recorded.csv")

_FAMILIES = (aes, hashes, rng, pubkey, lattice, cpu, zkn, coupled, csram, xcrypto, psa, subsystem)


def rows() -> list[Row]:
    """The figures that the project keeps a record of."""
    return [row for family in _FAMILIES for row in family.rows()]


def algorithms() -> list[Row]:
    """Each algorithm by its bare name, for other sizes and paths."""
    return [*aes.algorithms(), *hashes.algorithms(), *rng.algorithms()]


def select(patterns: Sequence[str]) -> list[Row]:
    """The rows that match. A pattern that matches none is tried on the algorithms."""
    if not patterns:
        return [row for row in rows() if not row.slow]
    chosen: dict[str, Row] = {}
    for pattern in patterns:
        found = _matching(rows(), pattern) or _matching(algorithms(), pattern)
        if not found:
            raise InputError(f"no benchmark matches {pattern!r}; see `keytile bench --list`")
        chosen |= found
    return list(chosen.values())


def _matching(candidates: Sequence[Row], pattern: str) -> dict[str, Row]:
    return {row.name: row for row in candidates if fnmatchcase(row.name, pattern.lower())}


def recorded() -> dict[str, float]:
    """Each row's figure at the last `record`."""
    with RECORD.open(encoding="utf-8", newline="") as file:
        return {line["name"]: float(line["figure"]) for line in csv.DictReader(file)}


def record(results: Mapping[str, float]) -> None:
    """Replaces these rows' figures."""
    figures = recorded() | dict(results)
    with RECORD.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["name", "figure", "unit"])
        for row in rows():
            if row.name in figures:
                writer.writerow([row.name, f"{figures[row.name]:.10g}", row.unit])
