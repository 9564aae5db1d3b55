"""Points of y^2 = x^3 + ax + b."""

from typing import NamedTuple

from keytile.microcode.assembler.language import ONE, Value, constant, require, routine
from keytile.microcode.program.field import integer, inverse, is_zero
from keytile.microcode.program.scalars import Group


class Point(NamedTuple):
    """Jacobian coordinates of (x / z^2, y / 2z^3). Doubling y and keeping z^2 shortens the chains
    of dependent instructions. At infinity z is zero."""

    x: Value
    y: Value
    z: Value
    zz: Value


class Affine(NamedTuple):
    x: Value
    y: Value


def from_affine(x: Value, y: Value) -> Point:
    return Point(x, y + y, ONE, ONE)


def blinded(p: Point, blind: Value) -> Point:
    square = blind * blind
    return Point(p.x * square, p.y * (square * blind), p.z * blind, p.zz * square)


def negate(p: Point) -> Point:
    return p._replace(y=-p.y)


def double(p: Point) -> Point:
    """8 products. The tangent's slope has 3x^2 + az^4 = 3(x - t)(x + t), where t is z^2 or 0."""
    t = p.zz & constant("ones_unless_a_is_0")
    third = (p.x - t) * (p.x + t)
    slope = third + third + third
    yy = p.y * p.y
    z = p.y * p.z
    s = p.x * yy
    x = slope * slope - (s + s)
    return Point(x, (slope + slope) * (s - x) - yy * yy, z, z * z)


def add(p: Point, q: Point) -> Point:
    """15 products, or 11 if q is affine. Equal points give x = z = 0."""
    u, s = p.x * q.zz, p.y * (q.z * q.zz)
    run = q.x * p.zz - u
    rise = q.y * (p.z * p.zz) - s
    twice_run = run + run
    z = (p.z * q.z) * twice_run
    i = twice_run * twice_run
    j, v = run * i, u * i
    x = rise * rise - j - (v + v)
    half_y = rise * (v - x) - s * j
    return Point(x, half_y + half_y, z, z * z)


call_double, call_add = routine(double), routine(add)


@routine
def add_any(p: Point, q: Point) -> Point:
    """Right for all points, and equally fast for all."""
    total, twice = call_add(p, q), call_double(p)
    total = GROUP.select(integer(total.x) + integer(total.z) < 1, twice, total)
    total = GROUP.select(is_zero(p.z), q, total)
    return GROUP.select(is_zero(q.z), p, total)


GROUP: Group[Point] = Group(
    Point, from_affine, blinded, negate, double, add, call_double, call_add, add_any
)
times_base, times = routine(GROUP.times_base), routine(GROUP.times)


@routine
def y_squared(x: Value) -> Value:
    return (x * x + constant("a")) * x + constant("b")


def require_on_curve(x: Value, y: Value, error: str) -> None:
    require(is_zero(y_squared(x) - y * y), error)


@routine
def to_integers(p: Point) -> Affine:
    """The only way out for a computed point. It fails unless the point is on the curve."""
    per_z = inverse(p.z)
    per_zz = per_z * per_z
    x, y = p.x * per_zz, p.y * constant("1/2") * per_z * per_zz
    require_on_curve(x, y, "fault")
    return Affine(integer(x), integer(y))
