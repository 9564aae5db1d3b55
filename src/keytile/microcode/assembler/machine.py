"""The machine that the microcode runs on. The RTL gets these facts through a generated package."""

from enum import IntEnum, IntFlag, auto

WIDTH = 528
"""The bits in a row of the register file. A row holds a signed number."""

FAST_DIGIT, COMPACT_DIGIT = 44, 6
"""The bits that the multiplier takes in a cycle. Montgomery's radix is whole digits of both."""

HEADROOM = 7
"""Montgomery's radix has at least this many bits more than the modulus."""

WINDOW = 5
"""The flags that the machine remembers, which together pick an entry of a table."""

ENTRIES = 1 << WINDOW - 1


class Op(IntEnum):
    """An instruction names rows d, a and b, and has a literal. "The flag" is the newest one.

    The RTL tells the three groups apart by their first and last members.
    """

    MULTIPLY = 0  # d = a * b / radix, give or take a multiple of the modulus
    ADD = auto()
    SUBTRACT = auto()
    AND = auto()
    SELECT = auto()  # d = a if the flag is set, or else b
    LESS = auto()  # A new flag: a < b
    BIT = auto()  # A new flag: bit b of a
    LOOK_UP = auto()  # d = the row that the flags pick, from a on
    CONSTANT = auto()  # d = the curve's constant with the literal's number
    PICK = auto()  # d = the constant that the flags pick, from the literal on
    LITERAL = auto()
    LENGTH = auto()  # d = the bytes in the input operand with the literal's number

    # These wait until the multiplier is idle. Transfers move b bytes, as the literal's Mode says.
    MODULUS = auto()  # Multiply modulo a from now on; b is -1 / a
    READ = auto()  # From the input stream into d
    WRITE = auto()  # From a to the output stream
    BEGIN = auto()  # Start a SHA-512 message
    ABSORB = auto()  # From a into that message
    STREAM = auto()  # From the input stream into that message: b is words times messages
    SQUEEZE = auto()  # From its digest into d

    JUMP = auto()
    JUMP_IF = auto()
    JUMP_UNLESS = auto()
    CALL = auto()
    RETURN = auto()
    END = auto()  # The job is done
    FAIL_IF = auto()  # The job ends with the literal as its error
    FAIL_UNLESS = auto()

    @property
    def is_pure(self) -> bool:
        """Whether it only computes, so that the scheduler may move it."""
        return self < Op.MODULUS


class Mode(IntFlag):
    """The literal of a transfer."""

    PLAIN = 0  # Big-endian, in the first lane.
    LITTLE_ENDIAN = 1
    LAST = 2  # This write ends an output operand.
    SECOND_LANE = 4  # Of the two messages that can be hashed side by side.
    BOTH_LANES = 8  # Only for STREAM.
