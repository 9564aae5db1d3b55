"""NIST's ACVP files: an internal projection, or a prompt beside its expected results."""

import gzip
import json
import zlib
from pathlib import Path
from typing import Any

from keytile.errors import InputError
from keytile.vectors.vector import Vector, lowered


def is_answers(path: Path) -> bool:
    """Whether this file is read along with its prompt."""
    prompt = path.with_name(path.name.replace("expectedResults", "prompt"))
    return prompt != path and prompt.exists()


def load(path: Path) -> tuple[str, list[Vector]]:
    """The file's algorithm, with `/mode` if it has one, and its tests."""
    try:
        document = _read(path)
        answers = path.with_name(path.name.replace("prompt", "expectedResults"))
        expected = _tests(_read(answers)) if answers != path and answers.exists() else {}
        algorithm = "/".join(filter(None, [document["algorithm"], document.get("mode")]))
        shared = {"algorithm": algorithm, "revision": document.get("revision")}
        return algorithm, [
            Vector(f"{path}: test {ids[1]}", shared | fields | expected.get(ids, {}))
            for ids, fields in _tests(document).items()
        ]
    except (AttributeError, LookupError, TypeError):
        return "", []


def _read(path: Path) -> Any:
    try:
        content = path.read_bytes()
        document = json.loads(gzip.decompress(content) if path.suffix == ".gz" else content)
    except (EOFError, RecursionError, ValueError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path} is damaged, or is not JSON ({error})") from error
    # The protocol sends the set after an object with its version.
    return document[-1] if isinstance(document, list) else document


def _tests(document: Any) -> dict[tuple[int, int], dict[str, Any]]:
    return {
        (group["tgId"], test["tcId"]): lowered(group) | lowered(test)
        for group in document["testGroups"]
        for test in group["tests"]
    }
