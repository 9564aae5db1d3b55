"""Ed25519 (RFC 8032, 5.1.5 to 5.1.7)."""

from typing import NamedTuple

from keytile.microcode.assembler.language import ONE, Value, constant, require, routine, send
from keytile.microcode.assembler.machine import Mode, Op
from keytile.microcode.program import edwards, sha512
from keytile.microcode.program.edwards import Point, add_any, decode, times_base, times_cofactor
from keytile.microcode.program.field import element, is_zero, join, reduced, use_field, use_order
from keytile.microcode.program.operands import IN_FIRST, IN_SECOND, IN_THIRD, read_blind
from keytile.microcode.program.x25519 import BYTES, clamp, read_number


class _Key(NamedTuple):
    scalar: Value
    prefix: Value
    public: Value
    blind: Value


def _write(value: Value, mode: Mode = Mode.LAST) -> None:
    send(Op.WRITE, value, BYTES, mode | Mode.LITTLE_ENDIAN)


@routine
def _read_key() -> _Key:
    """The public key is always computed: signing under a wrong one would give the scalar away."""
    seed = sha512.begin(read_number())
    seed.finish()
    use_order()
    scalar = reduced(clamp(seed.half_of_digest()))
    prefix = seed.half_of_digest()
    use_field()
    blind = read_blind()
    return _Key(scalar, prefix, edwards.encode(times_base(scalar, blind)), blind)


@routine
def _cleared_public_key(encoded: Value) -> Point:
    """Eight times the key, which must not have a small order."""
    point = times_cofactor(decode(encoded, "point"))
    require(~is_zero(point.x), "point")
    return point


def ed25519_public_key() -> None:
    _write(_read_key().public)


def ed25519_check() -> None:
    use_field()
    _cleared_public_key(read_number())


def ed25519_sign() -> None:
    key = _read_key()
    first_pass = sha512.begin(key.prefix)
    sha512.finish_with(IN_FIRST, first_pass)
    use_order()
    r = first_pass.scalar()
    use_field()
    commitment = edwards.encode(times_base(r, key.blind * key.blind))

    # Two challenges for one r would give the scalar away, so r is computed again beside this one.
    second_pass = sha512.begin(key.prefix)
    challenge = sha512.begin(commitment, key.public, lane=Mode.SECOND_LANE)
    sha512.finish_with(IN_SECOND, second_pass, challenge)
    use_order()
    require(is_zero(second_pass.scalar() - r), "changed")
    s = reduced(r + element(challenge.scalar()) * key.scalar)
    _write(commitment, Mode.PLAIN)
    _write(s)


@routine
def _difference(public: Value, commitment: Value, s: Value, k: Value) -> Point:
    """8R + 8kA - 8SB."""
    use_field()
    key = _cleared_public_key(public)
    require(s < constant("n"), "signature")
    rest = add_any(decode(commitment, "signature"), edwards.negate(times_base(s, ONE)))
    return add_any(times_cofactor(rest), edwards.times(k, key))


def _require_neutral(point: Point) -> None:
    require(is_zero(point.x), "signature")  # No other point of the subgroup has that x.
    require(~is_zero(point.z), "fault")


def ed25519_verify() -> None:
    public, commitment, s = read_number(), read_number(), read_number()
    challenge = sha512.begin(commitment, public)
    sha512.finish_with(IN_THIRD, challenge)
    use_order()
    _require_neutral(_difference(public, commitment, s, challenge.scalar()))


def ed25519_verify_hashed() -> None:
    public, commitment, s, low, high = (read_number() for _ in range(5))
    use_order()
    _require_neutral(_difference(public, commitment, s, reduced(join(high, low))))


ENTRIES = (ed25519_public_key, ed25519_check, ed25519_sign, ed25519_verify, ed25519_verify_hashed)
