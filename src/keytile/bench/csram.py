"""The benchmarks of the computing bank. Operands and results are in its rows."""

import struct
from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import chain
from operator import xor

from keytile import codes, reference
from keytile.bench.rig import Rig, Row
from keytile.device.csram import CURVES, BinaryCurve
from keytile.sequences.rom import SEQUENCES

_MODULI = {163: (7, 6, 3), 233: (74,), 283: (12, 7, 5), 409: (87,)}
"""The middle terms of each field's modulus."""

_WAYS = {"": "sequenced", ":stepped": "the core doing each operation", ":c": "in plain C"}
_SHAKE128_RATE = 168
_ROW, _PLANE = 64, 40


def rows() -> Iterator[Row]:
    """Recryptor's Table 4 in three ways, and then key agreement."""
    functions: dict[str, tuple[str, Callable[[Rig, Row], float]]] = {
        "aes128": ("Encrypt one AES-128 block, with its key schedule", _aes),
        **{
            f"gf{degree}": (f"Multiply and reduce in GF(2^{degree})", partial(_multiply, degree))
            for degree in _MODULI
        },
        "keccak1600": ("One Keccak-f[1600] permutation", _keccak),
    }
    for name, (workload, measure) in functions.items():
        for suffix, way in _WAYS.items():
            yield Row(f"csram-{name}{suffix}", f"{workload}, {way}", measure)
    for curve in CURVES.values():
        workload = f"Shared secret on {curve.name.upper()}, with key validation"
        name = f"csram-ecdh-{curve.name.replace('-', '')}"
        yield Row(name, workload, partial(_agree, curve), slow=curve.degree > 233)


def _run(
    rig: Rig, row: Row, name: str, operands: list[bytes], degree: int = 163
) -> tuple[list[bytes], int]:
    """The first five rows after a sequence, and its cycles."""
    device, steps = rig.device(row), b""
    if row.name.endswith(":stepped"):
        words = list(chain(*SEQUENCES[name].unrolled([0, 1, 2, 3], degree)))
        steps = struct.pack(f"<{len(words)}I", *words)
    image = b"".join(operand.ljust(_ROW, b"\0") for operand in operands).ljust(5 * _ROW, b"\0")
    values = [codes.number("csram_sequence", name), CURVES[f"k-{degree}"].code]
    before = device.cycles
    with device.memory as memory:
        buffers = [memory.put(image), memory.put(steps)]
        device.service.call("csram_sequence", [*values, row.name.endswith(":c")], buffers)
        image = memory.get(buffers[0])
    return [image[at : at + _ROW] for at in range(0, len(image), _ROW)], device.cycles - before


def _aes(rig: Rig, row: Row) -> float:
    secret, plaintext = row.data(16, "key"), row.data(16)
    (output, *_), cycles = _run(rig, row, "aes128", [b"", plaintext, secret])
    row.check(output[:16], reference.aes("ecb", secret, plaintext))
    return cycles


def _multiply(degree: int, rig: Rig, row: Row) -> float:
    x, y = (int.from_bytes(row.data(_ROW, label)) % 2**degree for label in "xy")
    modulus = sum(2**term for term in (degree, *_MODULI[degree], 0))
    operands = [number.to_bytes(_ROW, "little") for number in (0, x, y, modulus)]
    (product, *_), cycles = _run(rig, row, "multiply", operands, degree)

    expected = reduce(xor, (y << bit for bit in range(degree) if x >> bit & 1))
    while expected >> degree:
        expected ^= modulus << expected.bit_length() - 1 - degree
    row.check(int.from_bytes(product, "little"), expected)
    return cycles


def _keccak(rig: Rig, row: Row) -> float:
    """Squeezes two blocks of SHAKE128, since the first does not show every lane."""
    message, output = row.data(_SHAKE128_RATE - 1), b""
    planes = [(message + b"\x9f")[at : at + _PLANE] for at in range(0, 200, _PLANE)]
    for _ in range(2):
        planes, cycles = _run(rig, row, "keccak", planes)
        output += b"".join(plane[:_PLANE] for plane in planes)[:_SHAKE128_RATE]
    row.check(output, reference.digest("shake128", message, len(output)))
    return cycles


def _agree(curve: BinaryCurve, rig: Rig, row: Row) -> float:
    """OpenSSL's binding lacks these curves, so the check is that both parties agree."""
    device = rig.device(row)
    ours, theirs = (row.data(curve.size - 2, label).rjust(curve.size, b"\0") for label in "ab")
    expected = curve.agree(device, theirs, curve.multiply(device, ours))
    peer = curve.multiply(device, theirs)
    before = device.cycles
    row.check(curve.agree(device, ours, peer), expected)
    return device.cycles - before
