"""Recryptor's three functions, as jobs for firmware/power/recryptor."""

import functools
import struct
from operator import xor
from random import Random

from keytile import codes, reference
from keytile.power import programs
from keytile.power.job import Job

_ROWS_BASE, _ROW, _OPERANDS = 0x2800_0000, 64, 5
_TERMS = (233, 74, 0, 0)
_SHAKE128_RATE, _PLANE = 168, 40


def aes128(random: Random, *, in_c: bool) -> Job:
    """Encrypts a block, with its key schedule."""
    key, block = random.randbytes(16), random.randbytes(16)
    return _job("aes128", in_c, [b"", block, key], [reference.aes("ecb", key, block)])


def multiply(random: Random, *, in_c: bool) -> Job:
    """Multiplies and reduces in GF(2^233)."""
    degree, modulus = _TERMS[0], sum({1 << term for term in _TERMS})
    x, y = random.getrandbits(degree), random.getrandbits(degree)
    product = functools.reduce(xor, (y << bit for bit in range(degree) if x >> bit & 1))
    while product >> degree:
        product ^= modulus << product.bit_length() - 1 - degree
    result, *operands = (n.to_bytes(32, "little") for n in (product, 0, x, y, modulus))
    return _job("multiply", in_c, operands, [result])


def keccak(random: Random, *, in_c: bool) -> Job:
    """The permutation that gives SHAKE128's first block."""

    def planes(state: bytes) -> list[bytes]:
        return [state[at : at + _PLANE] for at in range(0, len(state), _PLANE)]

    message = random.randbytes(_SHAKE128_RATE - 1)
    output = reference.digest("shake128", message, _SHAKE128_RATE)
    return _job("keccak", in_c, planes(message + b"\x9f"), planes(output))


def _job(sequence: str, in_c: bool, operands: list[bytes], results: list[bytes]) -> Job:
    rows = b"".join(operand.ljust(_ROW, b"\0") for operand in operands)
    request = struct.pack("<6H", codes.number("csram_sequence", sequence), in_c, *_TERMS)
    data = rows.ljust(_OPERANDS * _ROW, b"\0") + request

    def check(rows: bytes) -> bool:
        return all(rows.startswith(result, i * _ROW) for i, result in enumerate(results))

    return programs.job("recryptor", _ROWS_BASE, data, check)
