"""The operations on Weierstrass curves: keys, points, ECDH and ECDSA (SEC 1, FIPS 186-5)."""

from keytile.microcode.assembler.language import (
    ONE,
    Value,
    Variable,
    constant,
    length,
    require,
    routine,
    select,
    send,
    when,
)
from keytile.microcode.assembler.machine import Mode, Op
from keytile.microcode.program import weierstrass
from keytile.microcode.program.field import (
    MODULUS,
    element,
    integer,
    inverse,
    is_zero,
    join,
    power,
    reduced,
    use_field,
    use_order,
)
from keytile.microcode.program.operands import (
    IN_FIRST,
    IN_SECOND,
    IN_THIRD,
    read,
    read_blind,
    within,
)
from keytile.microcode.program.weierstrass import Point, add_any, times, times_base, to_integers

_COMPRESSED, _UNCOMPRESSED = 2, 4


def _read_below(limit: str, lowest: int, error: str) -> Value:
    return within(read(constant("bytes")), lowest, constant(limit), error)


def _write(value: Value, mode: Mode = Mode.LAST) -> None:
    send(Op.WRITE, value, constant("bytes"), mode)


@routine
def _read_scalar() -> Value:
    return _read_below("n", 1, "range")


@routine
def _read_random_scalar() -> Value:
    """768 random bits modulo the order, which leaves no measurable bias."""
    use_order()
    return within(reduced(join(join(read(32), read(32)), read(32))), 1, MODULUS, "range")


@routine
def _read_digest(count: Value) -> Value:
    """Its leftmost bits, as many as the order has. No digest is as long as P-521's order."""
    size = constant("bytes")
    kept = select(count < size, count, size)
    digest = read(kept)
    read(count - kept)
    return digest


@routine
def _read_point(count: Value) -> Point:
    """Decodes and validates a public key (SEC 1, 2.3.4 and 3.2.2.1)."""
    form = read(1)
    x = element(_read_below("p", 0, "point"))
    y = Variable(0, bound=2)
    whole_bytes = constant("bytes") + constant("bytes")
    with when(count >= whole_bytes):
        within(form, _UNCOMPRESSED, _UNCOMPRESSED + 1, "point")
        y.set(element(_read_below("p", 0, "point")))
    with when(count < whole_bytes):
        within(form, _COMPRESSED, _COMPRESSED + 2, "point")  # The lowest bit is that of y.
        root = power(weierstrass.y_squared(x), constant("root_exponent"))
        y.set(select((integer(root) + form).bit(0), -root, root))
    weierstrass.require_on_curve(x, y, "point")
    return weierstrass.from_affine(x, y)


@routine
def _write_point(point: Point) -> None:
    require(~is_zero(point.z), "point")
    x, y = to_integers(point)
    send(Op.WRITE, _UNCOMPRESSED, 1, Mode.PLAIN)
    _write(x, Mode.PLAIN)
    _write(y)


@routine
def _key_times_point() -> Point:
    use_field()
    key, blind = _read_scalar(), read_blind()
    return times(key, weierstrass.blinded(_read_point(length(IN_FIRST)), blind))


def generate() -> None:
    _write(_read_random_scalar())


def public_key() -> None:
    use_field()
    _write_point(times_base(_read_scalar(), read_blind()))


def check() -> None:
    use_field()
    _read_point(length(IN_FIRST))


def add() -> None:
    use_field()
    _write_point(add_any(_read_point(length(IN_FIRST)), _read_point(length(IN_SECOND))))


def multiply() -> None:
    _write_point(_key_times_point())


def agree() -> None:
    _write(to_integers(_key_times_point()).x)


def reduce() -> None:
    """RFC 6979's bits2octets."""
    use_order()
    _write(reduced(_read_digest(length(IN_FIRST))))


def sign() -> None:
    """FIPS 186-5, 6.4.1."""
    use_field()
    key, blind = _read_scalar(), read_blind()
    k = Variable(_read_random_scalar())
    digest = _read_digest(length(IN_FIRST))
    with when(length(IN_SECOND) >= 1):
        k.set(_read_scalar())

    use_field()
    x = to_integers(times_base(k, blind)).x
    use_order()
    r = element(x)
    s = inverse(element(k)) * (element(digest) + r * element(key))
    require(~is_zero(r * s), "range")
    _write(integer(r), Mode.PLAIN)
    _write(integer(s))


def verify() -> None:
    """FIPS 186-5, 6.4.2."""
    use_field()
    public = _read_point(length(IN_FIRST))
    r, s = _read_below("n", 1, "signature"), _read_below("n", 1, "signature")
    digest = _read_digest(length(IN_THIRD))

    use_order()
    per_s = inverse(element(s))
    u, v = integer(element(digest) * per_s), integer(element(r) * per_s)
    use_field()
    total = add_any(times(v, public), times_base(u, ONE))
    require(~is_zero(total.z), "signature")

    # x mod n is r if x is r or r + n. Comparing before the division by z^2 saves an inversion.
    wrapped = r + constant("n")
    candidates = r, select(wrapped < MODULUS, wrapped, r)
    first, second = (element(x) * total.zz - total.x for x in candidates)
    require(is_zero(first * second), "signature")


ENTRIES = (generate, public_key, check, add, multiply, agree, reduce, sign, verify)
