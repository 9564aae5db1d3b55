"""Gives every value a row, every routine an address and every constant a number."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from keytile.microcode.assembler import schedule
from keytile.microcode.assembler.language import GLOBALS, Instruction, Label, Routine, Value
from keytile.microcode.assembler.machine import ENTRIES, Op


class Word(NamedTuple):
    """An instruction as the ROM holds it."""

    op: Op
    d: int
    a: int
    b: int
    literal: int


@dataclass
class Image:
    """A linked program."""

    words: list[Word] = field(default_factory=list)
    addresses: dict[Routine, int] = field(default_factory=dict)
    constants: list[tuple[str, int]] = field(default_factory=list)
    """Names, each with the entry of the table by that name."""
    rows: int = 0
    call_depth: int = 0


class _Frame(NamedTuple):
    """What a routine needs, together with those that it calls."""

    rows: int
    call_depth: int


def link(entries: Iterable[Routine]) -> Image:
    """Optimizes and places these routines and all that they call."""
    image = Image()
    frames: dict[Routine, _Frame] = {}

    # Nothing is recursive, so a routine's rows can lie above those of the routines that it calls.
    def place(routine: Routine) -> _Frame:
        if routine not in frames:
            body = schedule.optimize(routine.body)
            callees = [place(i.literal) for i in _code(body) if isinstance(i.literal, Routine)]
            rows = _allocate(body, max((frame.rows for frame in callees), default=len(GLOBALS)))
            frames[routine] = _Frame(
                rows=max([max(rows.values()) + 1, *(frame.rows for frame in callees)]),
                call_depth=max((frame.call_depth + 1 for frame in callees), default=0),
            )
            image.addresses[routine] = len(image.words)
            _encode(body, rows, image)
        return frames[routine]

    image.rows, image.call_depth = map(max, zip(*map(place, entries), strict=True))
    return image


def _code(body: schedule.Body) -> list[Instruction]:
    return [item for item in body if isinstance(item, Instruction)]


def _labels(body: schedule.Body) -> dict[Label, int]:
    """The number of instructions before each label."""
    return {item: len(_code(body[:n])) for n, item in enumerate(body) if isinstance(item, Label)}


def _allocate(body: schedule.Body, first_row: int) -> dict[Value, int]:
    """Linear scan. A value that enters a loop lives until the loop's end."""
    labels = _labels(body)
    born: dict[Value, int] = {}
    dies: dict[Value, int] = {}
    for n, instruction in enumerate(_code(body)):
        for value in (instruction.a, instruction.b, instruction.d):
            born.setdefault(value, n)
            dies[value] = n
        if isinstance(instruction.literal, Label) and (top := labels[instruction.literal]) <= n:
            dies |= {value: n for value in born if born[value] < top <= dies[value]}

    rows: dict[Value, int] = {value: row for row, value in enumerate(GLOBALS)}
    free_at: dict[int, int] = {}
    for value in (value for value in born if value not in rows):
        free = (row for row, time in free_at.items() if time <= born[value])
        rows[value] = next(free, first_row + len(free_at))
        free_at[rows[value]] = dies[value]
    return rows


def _encode(body: schedule.Body, rows: dict[Value, int], image: Image) -> None:
    start, labels = len(image.words), _labels(body)
    for instruction in _code(body):
        match instruction.literal:
            case Label() as label:
                literal = start + labels[label]
            case Routine() as callee:
                literal = image.addresses[callee]
            case str(name):
                if (name, 0) not in image.constants:
                    entries = ENTRIES if instruction.op is Op.PICK else 1
                    image.constants += [(name, entry) for entry in range(entries)]
                literal = image.constants.index((name, 0))
            case value:
                literal = int(value)
        d, a, b = (rows[value] for value in (instruction.d, instruction.a, instruction.b))
        image.words.append(Word(instruction.op, d, a, b, literal))
