"""López and Dahab's multiplication in GF(2^m), four bits at a time, reducing as it goes."""

from keytile.sequences.language import At, Row, Sequence, argument, by_digit, fill, scratch

_PRODUCT, _X, _Y, _MODULUS = map(argument, range(4))
_DIGITS, _SUM, *_TABLES = scratch(34)
_TIMES_Y, _TIMES_MODULUS = _TABLES[:16], _TABLES[16:]


def sequence() -> Sequence:
    """Horner's rule over the digits of x, from the highest."""
    s = Sequence()
    _tabulate(s, _TIMES_Y, _Y)
    _tabulate(s, _TIMES_MODULUS, _MODULUS)
    s.write(_DIGITS, _X)
    s.write(_SUM, fill(0))
    with s.loop():
        _add_digit(s, _SUM, "left4")
    _add_digit(s, _PRODUCT, "none")
    return s


def _tabulate(s: Sequence, table: list[Row], factor: Row) -> None:
    """The factor times each polynomial of degree under four."""
    s.write(table[0], fill(0))
    s.write(table[1], factor)
    for u in range(2, 16, 2):
        s.write(table[u], table[u // 2], "left1")
        s.write(table[u + 1], table[u] ^ table[1])


def _add_digit(s: Sequence, target: Row, unit: str) -> None:
    """Adds y times the next digit, then the multiple of the modulus that clears the overflow."""
    s.write(_DIGITS, _DIGITS, "left4", at=At.TOP_DIGIT)
    s.write(_SUM, _SUM ^ by_digit(_TIMES_Y), at=At.DEGREE)
    s.write(target, _SUM ^ by_digit(_TIMES_MODULUS), unit)
