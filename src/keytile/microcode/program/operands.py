"""What several operations read. kt_pubkey_decoder has checked the operands' lengths."""

from keytile import codes
from keytile.microcode.assembler.language import Value, receive, require
from keytile.microcode.assembler.machine import Mode, Op
from keytile.microcode.program.field import element

# As in kt_pubkey_pkg.
IN_FIRST, IN_SECOND, IN_THIRD = 3, 4, 5


def read(count: Value | int, mode: Mode = Mode.PLAIN) -> Value:
    return receive(Op.READ, count, mode)


def read_blind() -> Value:
    """A random element that is not zero, from the nonce. It randomises projective coordinates."""
    return element(read(codes.number("pubkey_nonce", "blind")) + 1)


def within(value: Value, lowest: int, limit: Value | int, error: str) -> Value:
    require(value >= lowest, error)
    require(value < limit, error)
    return value
