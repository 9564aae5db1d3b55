"""X25519 (RFC 7748, 5)."""

from keytile.microcode.assembler.language import (
    ZERO,
    Value,
    Variable,
    constant,
    loop,
    number,
    require,
    routine,
    select,
    send,
)
from keytile.microcode.assembler.machine import Mode, Op
from keytile.microcode.program.field import element, integer, inverse, is_zero, use_field
from keytile.microcode.program.operands import read, read_blind

BYTES = 32
_BASE_U = 9


def read_number() -> Value:
    return read(BYTES, Mode.LITTLE_ENDIAN)


def top_bit() -> Value:
    return constant("2^254") + constant("2^254")


@routine
def clamp(scalar: Value) -> Value:
    return (scalar & constant("2^254") - 8) + constant("2^254")


def _distance_from_ladder(x1: Value, x2: Value, z2: Value, x3: Value, z3: Value) -> Value:
    """Zero if the two points are x1's point apart, on the curve or on its twist. X25519 allows
    both, so this stands in for a test of the curve's equation."""
    xx, zz, xz, zx = x2 * x3, z2 * z3, x2 * z3, z2 * x3
    square, last = (xz - zx) * x1, xx - zz
    middle = ((xx + zz) * (xz + zx) + constant("2A") * xx * zz) * x1
    return square * square - (middle + middle) + last * last


@routine
def _ladder(key: Value, blind: Value, u: Value) -> None:
    k, x1, a24 = clamp(key), element(u), constant("a24")
    x2, z2, x3, z3 = map(Variable, (blind, ZERO, x1 * blind, blind))
    position, step = Variable(254), number(1)
    with loop() as leave_if:
        # The sum of the two points does not depend on their order; the bit picks which to double.
        bit = k.bit(position)
        a, b, c, d = x2 + z2, x2 - z2, x3 + z3, x3 - z3
        da, cb = d * a, c * b
        plus, minus = select(bit, c, a), select(bit, d, b)
        aa, bb = plus * plus, minus * minus
        e, f, g = aa - bb, da + cb, da - cb
        doubled = aa * bb, e * (aa + a24 * e)
        added = f * f, x1 * (g * g)
        for low, high, of_double, of_sum in zip((x2, z2), (x3, z3), doubled, added, strict=True):
            low.set(select(bit, of_sum, of_double))
            high.set(select(bit, of_double, of_sum))
        position.set(position - step)
        leave_if(position < 0)

    result = integer(x2 * inverse(z2))
    require(result >= 1, "point")  # The peer's point had a small order (RFC 7748, 6.1).
    require(is_zero(_distance_from_ladder(x1, x2, z2, x3, z3)), "fault")
    send(Op.WRITE, result, BYTES, Mode.LITTLE_ENDIAN | Mode.LAST)


def x25519_public_key() -> None:
    use_field()
    _ladder(read_number(), read_blind(), number(_BASE_U))


def x25519_agree() -> None:
    use_field()
    _ladder(read_number(), read_blind(), read_number() & top_bit() - 1)


ENTRIES = (x25519_public_key, x25519_agree)
