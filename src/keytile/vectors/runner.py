"""Finds vector files, tells what each is for, and keeps the score."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from keytile.device.device import Device
from keytile.errors import CheckError, InputError
from keytile.vectors import acvp, aes, curves, drbg, hashes, lattices, rsp
from keytile.vectors.vector import Check, Skip, Suite, Vector

SUITES: list[Suite] = [*aes.SUITES, *hashes.SUITES, *drbg.SUITES, *curves.SUITES]
SUITES += lattices.SUITES

_JSON = (".json", ".json.gz")
_TEXT = (".rsp", ".txt", ".fax", ".input")


@dataclass
class Score:
    """How vectors went. Skipped ones are counted by their reason."""

    passed: int = 0
    failures: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)

    def run(self, device: Device, check: Check, vector: Vector) -> None:
        """Runs one vector and counts it."""
        try:
            if check(device, vector):
                self.passed += 1
            else:
                self.failures.append(f"{vector.place}: the result differs")
        except Skip as reason:
            self.skipped[str(reason)] += 1
        except (CheckError, InputError) as error:
            if str(error).startswith(vector.place):
                raise  # The file is at fault, not the device.
            self.failures.append(f"{vector.place}: {error}")


def find(paths: Iterable[Path]) -> Iterator[Path]:
    """The files themselves, and the vector files anywhere in the folders."""
    for path in paths:
        path.stat()
        if not path.is_dir():
            yield path
            continue
        for inside in sorted(path.rglob("*")):
            wanted = inside.name.lower().endswith(_JSON + _TEXT) and not inside.name.startswith(".")
            if wanted and inside.is_file() and not acvp.is_answers(inside):
                yield inside


def load(path: Path) -> tuple[Check, list[Vector]]:
    """A file's vectors, and the check for them."""
    if path.name.lower().endswith(_JSON):
        algorithm, vectors = acvp.load(path)
        for suite in SUITES:
            if suite.acvp and re.fullmatch(suite.acvp, algorithm, re.IGNORECASE):
                return suite.check, vectors
        return _skipping(path, vectors, f"the device has no {algorithm}")

    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not ASCII or UTF-8 text") from None
    for clue in (rsp.title(text), path.name):
        for suite in SUITES:
            if suite.rsp and re.search(suite.rsp, clue, re.IGNORECASE):
                parse = suite.parse or partial(rsp.vectors, first_field=suite.first_field)
                if vectors := list(parse(str(path), text)):
                    return suite.check, vectors
    vectors = list(rsp.vectors(str(path), text, "count"))
    return _skipping(path, vectors, "neither the file's title nor its name is of a known algorithm")


def _skipping(path: Path, vectors: list[Vector], reason: str) -> tuple[Check, list[Vector]]:
    def skip(_device: Device, _vector: Vector) -> bool:
        raise Skip(reason if vectors else "a file with no vectors that are known")

    return skip, vectors or [Vector(str(path), {})]
