"""Keccak-f[1600] (FIPS 202), two rounds in each turn.

A row holds a plane, with lane x at position x. In the first round no lane leaves its row, so π
gives the transposed state: a sheet in each row, on which χ needs no shifts. The second round's
π brings the planes back.
"""

from collections.abc import Iterator

from keytile.sequences.language import Row, Sequence, Source, argument, scratch

_FIVE = range(5)
_PLANES = [argument(0, y) for y in _FIVE]
_T, _U, _D, *_REST = scratch(13)
_MOVED, _SHEETS = _REST[:5], _REST[5:]


def sequence() -> Sequence:
    """Adding theta's effect, rho and pi take one operation together, for each lane."""
    s = Sequence(span=5)
    with s.loop(12):
        _effect(s, _parity_of_planes(s))
        for x, y, offset in _rho():
            s.write(_MOVED[y], _PLANES[y] ^ _D, "rotator", [(2 * x + 3 * y) % 5], 64 * x + offset)
        _chi_on_sheets(s)
        _iota(s, _SHEETS[0], 0)

        _effect(s, _parity_of_sheets(s))
        for sheet in _FIVE:
            s.write(_T, _D, "rotator", position=64 * sheet)
            for x, y, offset in _rho():
                if x == sheet:
                    plane = _MOVED[(2 * x + 3 * y) % 5]
                    s.write(plane, _SHEETS[x] ^ _T, "rotator", [y], 64 * y + offset)
        _chi_on_planes(s)
        _iota(s, _PLANES[0], 1)
    return s


def _rho() -> Iterator[tuple[int, int, int]]:
    """Each lane's x and y, and how far it rotates to the right (algorithm 2)."""
    yield 0, 0, 0
    x, y = 1, 0
    for t in range(24):
        yield x, y, -((t + 1) * (t + 2) // 2) % 64
        x, y = y, (2 * x + 3 * y) % 5


def _parity_of_planes(s: Sequence) -> Source:
    s.write(_U, _PLANES[0] ^ _PLANES[1])
    s.write(_U, _U ^ _PLANES[2])
    s.write(_U, _U ^ _PLANES[3])
    return _U ^ _PLANES[4]


def _parity_of_sheets(s: Sequence) -> Source:
    """Sums each sheet's first three lanes and its last two, and gathers those sums in two rows."""
    first_three, last_two = _MOVED[:2]
    for x, sheet in enumerate(_SHEETS):
        s.write(_T, sheet, "left64")
        s.write(_T, _T ^ sheet, "left64", [2])
        s.write(first_three, _T ^ sheet, "rotator", [x], 64 * 2)
        s.write(last_two, _T ^ sheet, "rotator", [x], 64 * 4)
    return first_three ^ last_two


def _effect(s: Sequence, parity: Source) -> None:
    """D of θ (algorithm 1)."""
    s.write(_D, parity, "plane_left")
    s.write(_T, parity, "plane_right")
    s.write(_T, _T, "rotate1")
    s.write(_D, _D ^ _T)


def _chi_on_sheets(s: Sequence) -> None:
    for x in _FIVE:
        s.write(_T, ~_MOVED[(x + 1) % 5])
        s.write(_T, _T & _MOVED[(x + 2) % 5])
        s.write(_SHEETS[x], _MOVED[x] ^ _T)


def _chi_on_planes(s: Sequence) -> None:
    for plane, moved in zip(_PLANES, _MOVED, strict=True):
        s.write(_T, ~moved)
        s.write(_U, moved, "plane_right")
        s.write(_T, _T & _U, "plane_right")
        s.write(plane, moved ^ _T, lanes=_FIVE)


def _iota(s: Sequence, row: Row, round_in_turn: int) -> None:
    s.write(_T, Source("iota", b=round_in_turn, stride=2))
    s.write(row, row ^ _T, lanes=[0])
