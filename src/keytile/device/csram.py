"""Algorithms on the computing bank, as in kt_csram_schemes.h. With no slots, keys are bytes."""

from dataclasses import dataclass

from keytile import codes
from keytile.device.device import Device
from keytile.device.hashes import named


@dataclass(frozen=True)
class BinaryCurve:
    """A curve over GF(2^degree). Numbers are big-endian, and a point is 04, x and y."""

    name: str
    degree: int

    @property
    def code(self) -> int:
        """Its number in a request."""
        return codes.number("binary_curve", self.name.replace("-", ""))

    @property
    def size(self) -> int:
        """The bytes of a scalar, a coordinate or a shared secret."""
        return self.degree // 8 + 1

    def multiply(self, device: Device, scalar: bytes, point: bytes = b"") -> bytes:
        """A point, or else the generator, times a scalar."""
        return device.compute("binary_multiply", [self.code], [scalar, point], 1 + 2 * self.size)

    def agree(self, device: Device, scalar: bytes, peer: bytes) -> bytes:
        """The secret of cofactor Diffie-Hellman."""
        return device.compute("binary_agree", [self.code], [scalar, peer], self.size)


CURVES = {
    f"{kind}-{degree}": BinaryCurve(f"{kind}-{degree}", degree)
    for degree in (163, 233, 283, 409)
    for kind in "kb"
}


def aes128_ecb(device: Device, key: bytes, data: bytes) -> bytes:
    """Encrypts whole blocks."""
    return device.compute("csram_aes", [], [key, data], len(data))


def digest(device: Device, name: str, data: bytes, length: int | None = None) -> bytes:
    """SHA-3 or SHAKE, like `hashes.digest`, of a message that fits in one call."""
    function = named(name)
    return device.compute("csram_hash", [function.code], [data], function.length(length))
