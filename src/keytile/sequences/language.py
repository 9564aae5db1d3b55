"""How a sequence is written: `write(target, a ^ b, "left4")` is one operation."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from keytile import codes

ROWS = 128
LANES = range(8)
FIRST_SCRATCH_ROW = 94
"""A sequence may overwrite this row and all above it."""

_ARGUMENT = 0x80


class At(IntEnum):
    """Where a step takes its position from, as `at_e` in `kt_csram_pkg`."""

    POSITION = 0
    DEGREE = 1
    TOP_DIGIT = 2


@dataclass(frozen=True)
class Source:
    """What an operation reads."""

    kind: str
    a: int = 0
    b: int = 0
    lookup: bool = False
    stride: int = 0
    """What each turn of the loop adds to a constant's number."""


class Row(Source):
    """A row, which reads as itself."""

    def __init__(self, number: int, lookup: bool = False) -> None:
        super().__init__("row", number, lookup=lookup)

    def __invert__(self) -> Source:
        return Source("not", self.a)

    def __and__(self, other: "Row") -> Source:
        return Source("and", self.a, other.a, other.lookup)

    def __xor__(self, other: "Row") -> Source:
        return Source("xor", self.a, other.a, other.lookup)


def argument(index: int, offset: int = 0) -> Row:
    """A row that the caller names, or one of the next seven."""
    return Row(_ARGUMENT | index << 3 | offset)


def scratch(count: int) -> list[Row]:
    """The highest rows."""
    assert ROWS - count >= FIRST_SCRATCH_ROW
    return [Row(number) for number in range(ROWS - count, ROWS)]


def by_digit(table: list[Row]) -> Row:
    """The one of 16 rows that the digit of the operation before picks."""
    return Row(table[0].a, lookup=True)


def fill(byte: int) -> Source:
    """That byte throughout."""
    return Source("fill", b=byte)


class Words(NamedTuple):
    """An operation as the registers DETAIL and OPERATION take it."""

    detail: int
    operation: int


@dataclass(frozen=True)
class Step:
    """One operation of a sequence."""

    target: int
    source: Source
    unit: str = "none"
    lanes: Collection[int] = LANES
    position: int = 0
    at: At = At.POSITION

    @property
    def kept(self) -> int:
        """A bit for each lane that it does not write."""
        return sum(1 << lane for lane in LANES if lane not in self.lanes)

    @property
    def words(self) -> Words:
        """Its encoding."""
        source = self.source
        operation = self.target | source.a << 8 | source.b << 16 | source.lookup << 27
        operation |= codes.number("csram_source", source.kind) << 24
        operation |= codes.number("csram_unit", self.unit) << 28
        return Words(self.position | self.kept << 16, operation)

    def resolved(self, arguments: list[int], degree: int, turn: int) -> "Step":
        """As the sequencer hands it to the array."""

        def row(number: int) -> int:
            return arguments[number >> 3 & 3] + (number & 7) if number & _ARGUMENT else number

        source = self.source
        is_constant = source.kind in ("fill", "iota", "rcon")
        b = source.b + source.stride * turn if is_constant else row(source.b)
        return replace(
            self,
            target=row(self.target),
            source=Source(source.kind, row(source.a), b, source.lookup),
            position=(self.position, degree, degree & ~3)[self.at],
        )


@dataclass
class Sequence:
    """Steps with one loop among them."""

    span: int = 1
    """The rows of each argument."""
    steps: list[Step] = field(default_factory=list)
    looped: range = range(0)
    turns: int = 0

    def write(
        self,
        target: Row,
        source: Source,
        unit: str = "none",
        lanes: Collection[int] = LANES,
        position: int = 0,
        at: At = At.POSITION,
    ) -> None:
        """Adds an operation. `unit` is a `csram_unit`."""
        self.steps.append(Step(target.a, source, unit, lanes, position, at))

    @contextmanager
    def loop(self, turns: int = 0) -> Iterator[None]:
        """Repeats what is written inside, by default once for each whole digit of the degree."""
        first = len(self.steps)
        yield
        self.looped, self.turns = range(first, len(self.steps)), turns

    def unrolled(self, arguments: list[int], degree: int = 0) -> Iterator[Words]:
        """What a core must write to do the same, one operation at a time."""
        turns = self.turns or degree // 4
        course = [(index, 0) for index in range(self.looped.start)]
        course += [(index, turn) for turn in range(turns) for index in self.looped]
        course += [(index, turns) for index in range(self.looped.stop, len(self.steps))]
        for index, turn in course:
            yield self.steps[index].resolved(arguments, degree, turn).words
