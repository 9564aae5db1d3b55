"""AES-128 encryption (FIPS 197), with the key expanded along the way."""

from keytile.sequences.language import Sequence, Source, argument, fill, scratch

_OUTPUT, _INPUT, _GIVEN_KEY = map(argument, range(3))
_TOP_BITS, _LOW_BITS, *_SECRET = scratch(8)
_STATE, _KEY, _T, _U, _PAIRS, _REST = _SECRET


def sequence() -> Sequence:
    """ShiftRows commutes with SubBytes, so it rides on the AddRoundKey before it."""
    s = Sequence()
    s.write(_TOP_BITS, fill(0x80))
    s.write(_LOW_BITS, fill(0x7F))
    s.write(_KEY, _GIVEN_KEY)
    s.write(_STATE, _INPUT ^ _KEY, "shift_rows")
    with s.loop(9):
        _sub_bytes(s)
        _mix_columns(s)
        _next_round_key(s)
        s.write(_STATE, _STATE ^ _KEY, "shift_rows")
    _sub_bytes(s)
    _next_round_key(s)
    s.write(_OUTPUT, _STATE ^ _KEY, lanes=[0, 1])
    for row in _SECRET:
        s.write(row, fill(0))
    return s


def _sub_bytes(s: Sequence) -> None:
    for lane in (0, 1):
        s.write(_STATE, _STATE, "sbox", [lane], 64 * lane)


def _mix_columns(s: Sequence) -> None:
    """Each byte becomes twice the sum of itself and the next, plus the other three."""
    s.write(_T, _STATE, "rot_word")
    s.write(_PAIRS, _STATE ^ _T)
    s.write(_REST, _PAIRS, "rot_word")
    s.write(_REST, _REST ^ _STATE, "rot_word")

    # Each top bit moves to the bottom of the next byte, grows into {1b} there, and comes back.
    s.write(_U, _PAIRS & _TOP_BITS, "rotate1")
    s.write(_T, _U, "left1")
    s.write(_T, _T ^ _U, "left1")
    s.write(_T, _T, "left1")
    s.write(_T, _T ^ _U, "left1")
    s.write(_T, _T ^ _U, "rotate8")

    s.write(_STATE, _PAIRS & _LOW_BITS, "left1")
    s.write(_STATE, _STATE ^ _T)
    s.write(_STATE, _STATE ^ _REST)


def _next_round_key(s: Sequence) -> None:
    """Each word becomes the sum of the words up to it, and of SubWord(RotWord(w3)) ^ Rcon."""
    s.write(_T, _KEY, "sbox", position=64)
    s.write(_U, Source("rcon", stride=1))
    s.write(_T, _T ^ _U, "key_step")
    s.write(_U, _KEY, "left32")
    s.write(_U, _U ^ _KEY, "left32")
    s.write(_U, _U ^ _KEY, "left32")
    s.write(_KEY, _KEY ^ _U)
    s.write(_KEY, _KEY ^ _T)
