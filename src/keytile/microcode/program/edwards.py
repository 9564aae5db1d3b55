"""Points of -x^2 + y^2 = 1 + dx^2y^2 (RFC 8032, 5.1.2 to 5.1.4)."""

from typing import NamedTuple

from keytile.microcode.assembler.language import (
    ONE,
    ZERO,
    Value,
    constant,
    number,
    require,
    routine,
    select,
)
from keytile.microcode.program.field import MODULUS, element, integer, inverse, is_zero, power
from keytile.microcode.program.scalars import Group
from keytile.microcode.program.x25519 import top_bit


class Point(NamedTuple):
    """Extended coordinates of (x / z, y / z), with t = xy / z."""

    x: Value
    y: Value
    z: Value
    t: Value


def from_affine(x: Value, y: Value) -> Point:
    return Point(x, y, ONE, x * y)


def blinded(p: Point, blind: Value) -> Point:
    return Point(*(coordinate * blind for coordinate in p))


def negate(p: Point) -> Point:
    return p._replace(x=-p.x, t=-p.t)


def double(p: Point) -> Point:
    a, b, zz, xy = p.x * p.x, p.y * p.y, p.z * p.z, p.x * p.y
    e, g, h = xy + xy, b - a, a + b
    f = zz + zz - g
    return Point(e * f, g * h, f * g, e * h)


def add(p: Point, q: Point) -> Point:
    """Right for all points."""
    a, b = (p.y - p.x) * (q.y - q.x), (p.y + p.x) * (q.y + q.x)
    c, d = (p.t + p.t) * (q.t * constant("d")), (p.z + p.z) * q.z
    e, f, g, h = b - a, d - c, d + c, b + a
    return Point(e * f, g * h, f * g, e * h)


call_double, add_any = routine(double), routine(add)
GROUP = Group(Point, from_affine, blinded, negate, double, add, call_double, add_any, add_any)
times_base, times = routine(GROUP.times_base), routine(GROUP.times)


@routine
def times_cofactor(p: Point) -> Point:
    for _ in range(3):
        p = call_double(p)
    return p


@routine
def _distance_from_curve(x: Value, y: Value) -> Value:
    xx, yy = x * x, y * y
    return yy - xx - ONE - constant("d") * xx * yy


@routine
def encode(p: Point) -> Value:
    """The only way out for a computed point. It fails unless the point is on the curve."""
    scale = inverse(p.z)
    x, y = p.x * scale, p.y * scale
    require(is_zero(_distance_from_curve(x, y)), "fault")
    return integer(y) + select(integer(x).bit(0), top_bit(), ZERO)


@routine
def _root(y: Value) -> Value:
    """An x that goes with y, if there is one."""
    yy = y * y
    u, v = yy - ONE, constant("d") * yy + ONE
    x = u * power(u * v, constant("root_exponent"))
    return select(is_zero(v * x * x - u), x, x * constant("root_of_-1"))


def decode(encoded: Value, error: str) -> Point:
    plain_y = encoded & top_bit() - 1
    require(plain_y < MODULUS, error)
    y = element(plain_y)
    root = _root(y)
    require(is_zero(_distance_from_curve(root, y)), error)
    plain_root = integer(root)
    sign = select(encoded.bit(255), number(1), ZERO)
    require(plain_root >= sign, error)  # Zero has no negative.
    return from_affine(select((plain_root + sign).bit(0), -root, root), y)
