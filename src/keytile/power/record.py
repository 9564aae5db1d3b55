"""A small table of recorded figures, with a line for each name and configuration."""

import csv
from collections.abc import Mapping
from pathlib import Path

from keytile.config import Config


def read(path: Path) -> dict[tuple[str, str], dict[str, str]]:
    """Each line, by its name and its configuration."""
    with path.open(encoding="utf-8", newline="") as file:
        return {(line["name"], line["config"]): line for line in csv.DictReader(file)}


def update(path: Path, config: Config, results: Mapping[str, Mapping[str, object]]) -> None:
    """Replaces the lines of these names, or adds them."""
    lines: dict[tuple[str, str], Mapping[str, object]] = dict(read(path))
    for name, figures in results.items():
        lines[name, config] = {"name": name, "config": config, **figures}
    columns = list(dict.fromkeys(column for line in lines.values() for column in line))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(lines.values())
