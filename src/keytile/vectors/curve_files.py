"""The forms in which the curves' vectors are published."""

import re
from collections.abc import Iterator

from keytile.errors import InputError
from keytile.vectors import rsp
from keytile.vectors.vector import Parser, Vector


def cavp(first_field: str) -> Parser:
    """For files with sections such as `[P-256]` and `[P-256,SHA-1]`."""

    def parse(name: str, text: str) -> Iterator[Vector]:
        text = re.sub(r"(?m)^\[(\w-\d+)(?:,(.*))?\]", r"[curve=\1,hashalg=\2]", text)
        return rsp.vectors(name, text, first_field)

    return parse


def validity(name: str, text: str) -> Iterator[Vector]:
    """CAVP's key agreement, whose sections refer to parameter sets at the top of the file."""
    parts = re.split(r"(?m)^\[(E\w)\]", text)
    sets = dict(zip(parts[1::2], parts[2::2], strict=True))

    def settings(section: re.Match[str]) -> str:
        curve, mac = (
            "".join(re.findall(rf"{label}: *([\w-]+)", sets.get(section[1], ""))[:1])
            for label in ("Curve selected", "HMAC SHAs supported")
        )
        return f"[curve={curve},mac={mac},hashalg={section[2]}]"

    return rsp.vectors(name, re.sub(r"(?m)^\[(E\w) - (\w+)\]", settings, text), "count")


def openssl(name: str, text: str) -> Iterator[Vector]:
    """OpenSSL's `evppkey` tests of signatures, whose keys are named for their curves."""
    keys = dict(re.findall(r"(?s)Key *= *(\S+)\n(-----BEGIN.*?-----END[^\n]*\n)", text))
    for test in re.finditer(r"(?m)^Digest(?:Sign|Verify) *= *(\S+)\n(?:.+\n?)*", text):
        fields = {key.lower(): value for key, value in re.findall(r"(\w+) *= *(.*)", test[0])}
        key = fields.get("key", "")
        fields |= {
            "curve": key.partition("_")[0],
            "pem": keys.get(key, "").encode(),
            "hashalg": test[1],
            "message": fields.get("input", "").strip('"').encode().hex(),
        }
        line = text.count("\n", 0, test.start()) + 1
        yield Vector(f"{name}:{line}", fields)


def ed25519(name: str, text: str) -> Iterator[Vector]:
    """The designers' `sign.input`: the key pair, the public key, a message, the signed message."""
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        if line.count(":") != 4:
            raise InputError(f"{name}:{number} does not have four fields")
        pair, public, message, signed, _ = line.split(":")
        fields = {
            "seed": pair[:64],
            "public": public,
            "message": message,
            "signature": signed[:128],
        }
        yield Vector(f"{name}:{number}", fields)
