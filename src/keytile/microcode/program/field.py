"""Arithmetic modulo the field's prime or the group's order, whichever is in use.

An *element* is in Montgomery's form and not reduced. An *integer* is what the standards mean.
"""

from keytile.microcode.assembler.language import (
    ONE,
    Flag,
    Global,
    Value,
    Variable,
    constant,
    emit,
    loop,
    number,
    routine,
    select,
    when,
)
from keytile.microcode.assembler.machine import Op

MODULUS = Global(bound=1)
_RADIX_SQUARED = Global(bound=1)


def _use(name: str) -> None:
    MODULUS.set(constant(name))
    _RADIX_SQUARED.set(constant(f"radix^2 mod {name}"))
    emit(Op.MODULUS, a=MODULUS, b=constant(f"-1/{name}"))
    ONE.set(element(number(1)))


@routine
def use_field() -> None:
    _use("p")


@routine
def use_order() -> None:
    _use("n")


def element(value: Value) -> Value:
    return value * _RADIX_SQUARED


@routine
def integer(x: Value) -> Value:
    """From zero to below the modulus."""
    value = x * number(1)  # At most the modulus.
    return select(value < MODULUS, value, value - MODULUS)


def reduced(value: Value) -> Value:
    """An integer's remainder."""
    return integer(element(value))


def is_zero(x: Value) -> Flag:
    return integer(x) < 1


def join(high: Value, low: Value) -> Value:
    """The integer high * 2^256 + low, modulo the order but not reduced."""
    return high * constant("2^256 mod n") + low


@routine
def power(base: Value, exponent: Value) -> Value:
    """The exponent must be public. From its lowest bit up, so that each multiplication can fill
    the gap between two squarings."""
    result, square, position = Variable(ONE, bound=2), Variable(base), Variable(0)
    bits, step = constant("bits"), number(1)
    with loop() as leave_if:
        factor = Variable(square)
        square.set(square * square)
        wanted = exponent.bit(position)
        position.set(position + step)
        with when(wanted):
            result.set(result * factor)
        leave_if(position >= bits)
    return result


def inverse(x: Value) -> Value:
    """By Fermat's little theorem. Zero gives zero."""
    return power(x, MODULUS - 2)
