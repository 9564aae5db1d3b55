"""A chip's signed report of what it booted, as the party that relies on it reads it."""

import struct
from dataclasses import dataclass
from typing import Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils

from keytile.device.device import Device
from keytile.errors import CheckError, InputError

LIFE_CYCLES = {"development": 1, "production": 2, "retired": 4}

_MEASURED = struct.Struct("<4s2I64s64s64s97s97s")
_RECORD_BYTES, _SIGNATURE_BYTES = _MEASURED.size + 98, 96


@dataclass(frozen=True)
class Report:
    """The digests are SHA-512's. `identity` is a point of P-384, the same at every boot."""

    life_cycle: str
    version: int
    stage: bytes
    image: bytes
    signer: bytes
    identity: bytes

    @classmethod
    def check(cls, content: bytes, nonce: bytes, identity: bytes | None) -> Self:
        """Raises `CheckError` unless the chip with that identity made it for that nonce.

        With no identity, it shows only that some chip did.
        """
        if content[:4] != b"KTR\1" or len(content) != _RECORD_BYTES + _SIGNATURE_BYTES:
            raise CheckError("that is not a report of a format that is known")
        _, states, version, stage, image, signer, claimed, alias = _MEASURED.unpack_from(content)
        if identity is not None and identity != claimed:
            raise CheckError("the report is another chip's")
        _verify(claimed, content[: _MEASURED.size], content[_MEASURED.size :][:_SIGNATURE_BYTES])
        _verify(alias, content[:_RECORD_BYTES] + nonce, content[_RECORD_BYTES:])
        life_cycle = "development" if states == LIFE_CYCLES["development"] else "production"
        return cls(life_cycle, version, stage, image, signer, claimed)


def ask(device: Device, nonce: bytes) -> bytes:
    """A report from a master domain."""
    if not 1 <= len(nonce) <= 64:
        raise InputError("a nonce has 1 to 64 bytes")
    with device.memory as memory:
        buffers = [memory.put(nonce), memory.reserve(_RECORD_BYTES + _SIGNATURE_BYTES)]
        device.service.call("boot_report", [], buffers)
        return memory.get(buffers[1])


def _verify(point: bytes, message: bytes, signature: bytes) -> None:
    encoded = utils.encode_dss_signature(*map(int.from_bytes, (signature[:48], signature[48:])))
    try:
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP384R1(), point)
        key.verify(encoded, message, ec.ECDSA(hashes.SHA512()))
    except (InvalidSignature, ValueError):
        raise CheckError("a signature of the report is wrong") from None
