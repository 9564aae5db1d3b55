"""The benchmarks of the scalar crypto instructions: one call of each block function."""

import math
import struct
from collections.abc import Iterator

from keytile import codes, reference
from keytile.bench.rig import KERNELS, Rig, Row
from keytile.device.hashes import FUNCTIONS

_SHAKE128_RATE = 168


def rows() -> Iterator[Row]:
    """AES, SHA-256 and Keccak."""
    for name, workload, measure in (
        ("aes128-block", "Encrypt one AES-128 block, with the keys expanded", _aes),
        ("sha256-block", "One SHA-256 compression", _sha256),
        ("keccak1600", "One Keccak-f[1600] permutation", _keccak),
    ):
        yield Row(f"zkn-{name}", workload, measure, via="zkn", vias=KERNELS)


def _aes(rig: Rig, row: Row) -> float:
    device, secret, plaintext = rig.device(row), row.data(16, "key"), row.data(16)
    before = device.cycles
    with device.memory as memory:
        buffers = [memory.put(plaintext), memory.put(secret)]
        device.service.call("aes_block", [codes.number("kernel", row.via)], buffers)
        row.check(memory.get(buffers[0]), reference.aes("ecb", secret, plaintext))
    return device.cycles - before


def _step(rig: Rig, row: Row, name: str, state: bytes, block: bytes = b"") -> tuple[bytes, int]:
    """The state after a hash's block function, and the cycles that it took."""
    device = rig.device(row)
    before = device.cycles
    with device.memory as memory:
        buffers = [memory.put(state), memory.put(block)]
        values = [FUNCTIONS[name].code, codes.number("kernel", row.via)]
        device.service.call("hash_block", values, buffers)
        return memory.get(buffers[0]), device.cycles - before


def _sha256(rig: Rig, row: Row) -> float:
    """Hashes a message that fills one block with its padding (FIPS 180-4, 5.1.1 and 5.3.3)."""
    message = row.data(55)
    words = struct.unpack(">16I", message + b"\x80" + (8 * len(message)).to_bytes(8))
    initial = [math.isqrt(prime << 64) % 2**32 for prime in (2, 3, 5, 7, 11, 13, 17, 19)]
    state, cycles = _step(
        rig, row, "sha256", struct.pack("<8I", *initial), struct.pack("<16I", *words)
    )
    row.check(struct.pack(">8I", *struct.unpack("<8I", state)), reference.digest("sha256", message))
    return cycles


def _keccak(rig: Rig, row: Row) -> float:
    """Squeezes two blocks of SHAKE128, since the first does not show every lane."""
    message = row.data(_SHAKE128_RATE - 1)
    first, cycles = _step(rig, row, "shake128", (message + b"\x9f").ljust(200, b"\0"))
    second, _ = _step(rig, row, "shake128", first)
    output = first[:_SHAKE128_RATE] + second[:_SHAKE128_RATE]
    row.check(output, reference.digest("shake128", message, len(output)))
    return cycles
