"""Firmware images, version 1. docs/boot.md has the format."""

import struct
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import Self

from keytile.device import hashes, lattice, pubkey
from keytile.device.device import Device, Key
from keytile.device.simulator import CODE_BASE, DATA_BASE, segments
from keytile.errors import CheckError, InputError

ECDSA, ML_DSA = "ecdsa_p384", "ml_dsa_87"
LAST_VERSION = 2016
SLOT_BYTES = 256 * 1024

_MAGIC, _CONTEXT = b"KTI\1", b"keytile image"
_MOST_DATA, _MOST_CODE = 64 * 1024, 100 * 1024
_SIGNED = struct.Struct("<4s4I64s97s2592s")
_SIGNATURES = struct.Struct("<96s4627s")


@dataclass(frozen=True)
class Signer:
    """The two public keys that an image must be signed for."""

    ecdsa: bytes = bytes(97)
    ml_dsa: bytes = bytes(2592)

    @classmethod
    def of(cls, ecdsa: Key, ml_dsa: lattice.PrivateKey) -> Self:
        """For two private keys."""
        if not isinstance(ml_dsa, Key):
            raise InputError("the ML-DSA key file must have its seed")
        return cls(pubkey.public_key(ecdsa).point, lattice.public_key(ml_dsa).data)

    def __bytes__(self) -> bytes:
        return self.ecdsa + self.ml_dsa


@dataclass(frozen=True)
class Image:
    """A program for every domain. Until it is signed, its signer and signatures are zeros."""

    version: int
    data_offset: int
    data: bytes
    code: bytes
    digest: bytes
    """Of the data and the code."""
    signer: Signer = Signer()
    signatures: tuple[bytes, bytes] = (b"", b"")

    @classmethod
    def build(cls, device: Device, program: Path, version: int) -> Self:
        """From an ELF file with the layout `sram`."""
        if not 1 <= version <= LAST_VERSION:
            raise InputError(f"an image's version is from 1 to {LAST_VERSION}")
        parts = segments(program)
        if any(address & 0xF000_0000 not in (CODE_BASE, DATA_BASE) for address, _ in parts):
            raise InputError(f"{program} does not lie in the two banks of SRAM")
        (_, code), (offset, data) = _bank(parts, CODE_BASE), _bank(parts, DATA_BASE)
        if len(code) > _MOST_CODE or offset + len(data) > _MOST_DATA:
            sizes = f"{len(code):,} bytes of code and {offset + len(data):,} of stack and data"
            raise InputError(f"an image has room for 100 and 64 KiB, and this program has {sizes}")
        return cls(version, offset, data, code, hashes.digest(device, "sha512", data + code))

    @classmethod
    def parse(cls, content: bytes, name: str) -> Self:
        """Checks the layout, and no signature. `name` is for messages."""
        start = _SIGNED.size + _SIGNATURES.size
        if content[:4] != _MAGIC:
            raise InputError(f"{name} is not an image of a format that is known")
        header = _SIGNED.unpack_from(content.ljust(start))
        _, version, offset, data_bytes, code_bytes, digest, *keys = header
        if len(content) != start + data_bytes + code_bytes:
            raise InputError(f"{name} does not have the length that its header gives")
        ecdsa, ml_dsa = _SIGNATURES.unpack_from(content, _SIGNED.size)
        data, code = content[start : start + data_bytes], content[start + data_bytes :]
        return cls(version, offset, data, code, digest, Signer(*keys), (ecdsa, ml_dsa))

    @property
    def is_signed(self) -> bool:
        """Whether it claims to be."""
        return self.signer != Signer()

    @property
    def signed_part(self) -> bytes:
        """What both signatures cover. Its SHA-512 is the image's measurement."""
        lengths = self.data_offset, len(self.data), len(self.code)
        return _SIGNED.pack(_MAGIC, self.version, *lengths, self.digest, *astuple(self.signer))

    def signed(self, ecdsa: Key, ml_dsa: lattice.PrivateKey) -> Self:
        """The same program under this signer."""
        self._check_payload(ecdsa.device)
        image = replace(self, signer=Signer.of(ecdsa, ml_dsa))
        first = pubkey.sign(ecdsa, hashes.digest(ecdsa.device, "sha512", image.signed_part))
        second = lattice.sign(ml_dsa, lattice.Message(image.signed_part, _CONTEXT))
        return replace(image, signatures=(first, second))

    def verify(self, device: Device) -> None:
        """Raises `CheckError` unless it is whole, and signed by the keys that it names."""
        self._check_payload(device)
        digest = hashes.digest(device, "sha512", self.signed_part)
        message = lattice.Message(self.signed_part, _CONTEXT)
        try:
            pubkey.PublicKey(device, ECDSA, self.signer.ecdsa).verify(digest, self.signatures[0])
            lattice.PublicKey(device, ML_DSA, self.signer.ml_dsa).verify(
                message, self.signatures[1]
            )
        except (CheckError, InputError):
            raise CheckError("a signature of the image is wrong") from None

    def _check_payload(self, device: Device) -> None:
        if hashes.digest(device, "sha512", self.data + self.code) != self.digest:
            raise CheckError("the image's program is not the one that its header names")

    def __bytes__(self) -> bytes:
        return self.signed_part + _SIGNATURES.pack(*self.signatures) + self.data + self.code


def _bank(parts: list[tuple[int, bytes]], base: int) -> tuple[int, bytes]:
    """The offset and the content of what lies in one bank, in whole words."""
    inside = sorted(
        (address - base, data) for address, data in parts if address >> 28 == base >> 28
    )
    first, content = inside[0][0] & ~3 if inside else 0, b""
    for offset, data in inside:
        content = content.ljust(offset - first, b"\0") + data
    return first, content + bytes(-len(content) % 4)
