"""The lattice engine's instruction set. `kt_lattice_rom_pkg` gets its types from here."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

BUFFER_BYTES = 8192
WORK_SLOTS = 41  # The last is the transforms' scratch.
INBOX_SLOTS = 8

HINTS = BUFFER_BYTES - 96  # Where the buffer has a signature's hints, as the standard encodes them.


class Op(Enum):
    FINISH = auto()  # With the error `value`.
    JUMP = auto()  # To `address`, and out of any loop.
    CALL = auto()  # One deep.
    RETURN = auto()
    LOOP = auto()  # Counts the index up and goes to `address`, until the index has been `value`.
    RESET_NONCE = auto()
    RESET_VERDICT = auto()
    MOVE = auto()  # From `source` to `sink`.
    NTT = auto()  # d = NTT(x)
    INVERSE_NTT = auto()  # d = NTT^-1(x), times 128 for ML-KEM and 256 for ML-DSA
    DOT = auto()  # d = x[0] y[0] + ... + x[value] y[value], over Montgomery's radix
    COMBINE = auto()  # d = x + value y, the product over Montgomery's radix
    TWIST = auto()  # d = X y, in each of ML-KEM's 128 quadratic rings


class When(Enum):
    """An instruction whose condition is false does nothing."""

    ALWAYS = auto()
    FAILED = auto()  # A move's check has failed since the verdict was reset.
    EXHAUSTED = auto()  # The nonce has reached 8192.
    SEED = auto()  # The job has this operand.
    NO_SEED = auto()
    NONCE = auto()
    PREFIX = auto()
    MESSAGE = auto()
    SECRET = auto()
    MU = auto()  # The message is ML-DSA's mu already.


class Source(Enum):
    NOTHING = auto()
    INPUT = auto()
    OPERAND = auto()  # A whole input, however long.
    BUFFER = auto()
    SPONGE = auto()
    OUTBOX = auto()  # Its polynomial, packed.
    LITERAL = auto()  # `value`
    NONCE = auto()  # Which then counts up.


class Sink(Enum):
    NOWHERE = auto()
    OUTPUT = auto()
    BUFFER = auto()
    SPONGE = auto()
    INBOX = auto()  # Unpacks or samples the polynomial `d`.
    COMPARE = auto()  # Fails unless the buffer has the same.
    MATRIX = auto()  # Takes rho, and goes on to expand A by itself.
    BALL = auto()  # SampleInBall, into 256 zero bytes of the buffer.
    HINT_ENCODER = auto()  # From a bit for each coefficient, to HINTS.
    HINT_DECODER = auto()  # From HINTS to those bits, which must be zero before.


class Form(Enum):
    """How `width` bits stand for a coefficient. With a `value`, a larger coefficient fails."""

    PLAIN = auto()
    COMPRESSED = auto()
    CENTERED = auto()  # Subtracted from 2^(width - 1).
    SHORT = auto()  # Subtracted from 2^(width - 2), which is eta.
    TOP = auto()  # Power2Round's t1.
    # Only into the inbox:
    BINOMIAL = auto()  # The ones in the lower half, less those in the upper.
    BOUNDED_2 = auto()  # CoeffFromHalfByte, which may reject.
    BOUNDED_4 = auto()
    # Only out of the outbox:
    BOTTOM = auto()  # Power2Round's t0, centered.
    HIGH = auto()  # HighBits.
    HINTED = auto()  # UseHint, with a bit from the buffer.
    PARITY = auto()  # Of HighBits. The check is on LowBits.
    HINT = auto()  # Whether that parity differs from the buffer's. More than omega in all fail.


class Rate(Enum):
    """A move to the sponge may begin a new message, with blocks of so many bytes."""

    SAME = auto()
    BYTES_72 = auto()
    BYTES_136 = auto()


class Memory(Enum):
    ZERO = auto()
    WORK = auto()
    INBOX = auto()
    ROW = auto()  # Of the matrix.
    COLUMN = auto()


def bits(count: int) -> Any:
    """A field that is an unsigned number."""
    return field(default=0, metadata={"bits": count})


@dataclass(frozen=True)
class Poly:
    """A polynomial, or the first of a vector."""

    memory: Memory = Memory.ZERO
    slot: int = bits(6)
    indexed: int = bits(1)  # The loop's index adds to the slot.


@dataclass(frozen=True)
class Instruction:
    op: Op
    when: When = When.ALWAYS
    value: int = bits(23)
    address: int = bits(10)  # In the program, or in the buffer's words of 8 bytes.

    source: Source = Source.NOTHING
    sink: Sink = Sink.NOWHERE
    bytes: int = bits(13)
    indexed: int = bits(1)  # `bytes` times the loop's index adds to the address.
    by_verdict: int = bits(1)  # `bytes` adds to the address if a check has failed.
    form: Form = Form.PLAIN
    width: int = bits(5)
    rate: Rate = Rate.SAME
    last: int = bits(1)  # The sponge's message ends here.

    d: Poly = Poly()
    x: Poly = Poly()
    y: Poly = Poly()
    show: int = bits(1)  # The outbox gets a copy of d.


@dataclass(frozen=True)
class Set:
    """What the hardware knows of a parameter set, besides its program."""

    kem: int = bits(1)
    k: int = bits(4)
    l: int = bits(4)  # noqa: E741
    narrow: int = bits(1)  # gamma2 is (q - 1) / 88.
    tau: int = bits(7)
    omega: int = bits(7)
    seed_bytes: int = bits(13)
    public_bytes: int = bits(13)
    expanded_bytes: int = bits(13)
    result_bytes: int = bits(13)
