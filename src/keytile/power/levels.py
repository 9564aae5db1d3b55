"""AES and two hashes at every level from plain C to the DMA, as jobs for firmware/power/levels."""

import functools
import struct
from random import Random
from typing import NamedTuple

from keytile import codes, reference
from keytile.power import programs
from keytile.power.job import Job


class Level(NamedTuple):
    """A way to run an algorithm, and the build of kt_core_rig that has just what it needs."""

    label: str
    core: str


LEVELS = {
    "c": Level("Plain C", "core"),
    "zkn": Level("Scalar crypto instructions", "core"),
    "xcrypto": Level("XCrypto", "core+xcrypto"),
    "csram": Level("In memory", "core+csram"),
    "coupled": Level("Tightly coupled", "core+tile"),
    "registers": Level("Through registers", "core+tile"),
    "dma": Level("By DMA", "core+tile"),
}
"""By their names for `keytile bench --via`, in the order in which the program numbers them."""

ALGORITHMS = {
    "aes128-ecb": ("Encrypt 1 KiB", list(LEVELS)),
    "sha256": ("Hash 1 KiB", [via for via in LEVELS if via not in ("csram", "coupled")]),
    "sha3-256": ("Hash 1 KiB", list(LEVELS)),
}
"""Each with its workload and its levels."""

_BYTES = 1024


def job(algorithm: str, via: str, random: Random) -> Job:
    """On a random message, and for AES a random key."""
    data, key = random.randbytes(_BYTES), random.randbytes(16)
    hashes, name = algorithm.startswith("sha"), algorithm.replace("-", "_")
    expected = reference.digest(name, data) if hashes else reference.aes("ecb", key, data)
    settings = (list(LEVELS).index(via), hashes, codes.number("hash", name) if hashes else 0)
    request = data + key + struct.pack("<3I4x", *settings) + _hash_constants()
    address = programs.address_of("levels", "request")
    return programs.job("levels", address, request, expected.__eq__)


@functools.cache
def _hash_constants() -> bytes:
    """A kt_hash_constants_t (FIPS 180-4, 4.2 and 5.3; FIPS 202, 3.2.5)."""
    primes = [n for n in range(2, 410) if all(n % divisor for divisor in range(2, n))]
    cube_roots = [_root_fraction(prime, 3) for prime in primes]
    square_roots = [_root_fraction(prime, 2) for prime in primes[:16]]
    lanes, halves, lfsr = [0] * 24, [0] * 48, 1
    for step in range(24 * 7):
        position = (1 << step % 7) - 1
        lanes[step // 7] |= (lfsr & 1) << position
        halves[step // 7 * 2 + position % 2] |= (lfsr & 1) << position // 2
        lfsr = lfsr << 1 ^ (lfsr >> 7) * 0x171
    short = (root >> 32 for root in cube_roots[:64])
    return struct.pack("<64I120Q48I", *short, *cube_roots, *square_roots, *lanes, *halves)


def _root_fraction(prime: int, degree: int) -> int:
    """The first 64 bits after the point."""
    root = 0
    for bit in reversed(range(64 + 3)):
        if (root | 1 << bit) ** degree <= prime << 64 * degree:
            root |= 1 << bit
    return root % 2**64
