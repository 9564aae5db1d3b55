"""The language of the microcode: Python expressions that record instructions as they run.

    @routine
    def cube(x: Value) -> Value:
        return x * x * x

`*` is Montgomery's product. `+` and `-` never reduce, so every value carries a bound on its size,
and a program that could overflow a row does not assemble.
"""

import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, ParamSpec, TypeVar, cast

from keytile import codes
from keytile.microcode.assembler.machine import HEADROOM, Mode, Op

# Bounds are in units of radix / 2^HEADROOM, which no modulus exceeds.
_ROW_BOUND = 2 ** (HEADROOM - 1) - 2  # A row is signed, and a product needs room as it grows.
_VARIABLE_BOUND = 8


class AssemblyError(Exception):
    """The microcode breaks a rule of the machine."""


class Value:
    """A number in a row. The linker picks the row."""

    def __init__(self, bound: float = 1) -> None:
        if bound > _ROW_BOUND:
            raise AssemblyError(f"a value may grow to {bound:.0f} times the modulus")
        self.bound = bound

    def __add__(self, other: "Value | int") -> "Value":
        other = number(other)
        return compute(Op.ADD, self, other, bound=self.bound + other.bound)

    def __sub__(self, other: "Value | int") -> "Value":
        other = number(other)
        return compute(Op.SUBTRACT, self, other, bound=self.bound + other.bound)

    def __neg__(self) -> "Value":
        return ZERO - self

    def __mul__(self, other: "Value") -> "Value":
        if self is ONE or other is ONE:
            return other if self is ONE else self
        return compute(Op.MULTIPLY, self, other, bound=1 + self.bound * other.bound / 2**HEADROOM)

    def __and__(self, mask: "Value") -> "Value":
        return compute(Op.AND, self, mask, bound=max(self.bound, mask.bound))

    def __lt__(self, other: "Value | int") -> "Flag":
        return Flag(emit(Op.LESS, a=self, b=number(other)))

    def __ge__(self, other: "Value | int") -> "Flag":
        return ~(self < other)

    def bit(self, position: "Value | int") -> "Flag":
        return Flag(emit(Op.BIT, a=self, b=number(position)))


class Variable(Value):
    """A value that changes, as in a loop."""

    def __init__(self, initial: Value | int | None = None, bound: float = _VARIABLE_BOUND) -> None:
        super().__init__(bound)
        if initial is not None:
            self.set(initial)

    def set(self, value: Value | int) -> None:
        value = number(value)
        if value.bound > self.bound:
            raise AssemblyError(f"a variable may grow to {value.bound:.1f} times the modulus")
        emit(Op.ADD, self, value, ZERO)


class Global(Variable):
    """A variable that all routines share. Globals get rows in the order of their creation."""

    def __init__(self, bound: float = _VARIABLE_BOUND) -> None:
        super().__init__(bound=bound)
        GLOBALS.append(self)


GLOBALS: list[Global] = []
ZERO = Global(bound=0)  # Row 0, which also stands for no row. The wipe leaves it zero.
ONE = Global(bound=2)  # In Montgomery's form. Multiplying by it takes no instruction.
_ARGUMENTS = [Global(bound=_ROW_BOUND) for _ in range(8)]  # Results too.


class Label:
    """A place in a routine."""


@dataclass(eq=False)
class Instruction:
    op: Op
    d: Value = ZERO
    a: Value = ZERO
    b: Value = ZERO
    literal: "int | str | Label | Routine" = 0
    """A string is the name of a constant."""


@dataclass(eq=False)
class Routine:
    name: str
    body: list[Instruction | Label] = field(default_factory=list)
    result: Any = None
    """Values, in the shape that the routine's function returns."""


@dataclass(frozen=True)
class Flag:
    """The outcome of a test. It lasts until the next test or call."""

    test: Instruction
    inverted: bool = False

    def __invert__(self) -> "Flag":
        return Flag(self.test, not self.inverted)

    def __bool__(self) -> bool:
        raise AssemblyError("only the engine knows a flag: use `when` or `select`")

    def choose(self, if_plain: "_T", if_inverted: "_T") -> "_T":
        instructions = (item for item in reversed(_open[-1].body) if isinstance(item, Instruction))
        if next(i for i in instructions if i.op in (Op.LESS, Op.BIT, Op.CALL)) is not self.test:
            raise AssemblyError("a flag is used after it has been replaced")
        return if_inverted if self.inverted else if_plain


_T = TypeVar("_T")
_P = ParamSpec("_P")
_open: list[Routine] = []  # The last is being recorded.


def emit(
    op: Op,
    d: Value = ZERO,
    a: Value = ZERO,
    b: Value = ZERO,
    literal: int | str | Label | Routine = 0,
) -> Instruction:
    instruction = Instruction(op, d, a, b, literal)
    _open[-1].body.append(instruction)
    return instruction


def compute(
    op: Op, a: Value = ZERO, b: Value = ZERO, literal: int | str = 0, bound: float = 1
) -> Value:
    return emit(op, Value(bound), a, b, literal).d


def number(value: Value | int) -> Value:
    if isinstance(value, Value):
        return value
    return compute(Op.LITERAL, literal=value, bound=0) if value else ZERO


def constant(name: str) -> Value:
    """One of the current curve's constants, from `curves.py`."""
    return compute(Op.CONSTANT, literal=name)


def select(flag: Flag, if_set: Value, if_clear: Value) -> Value:
    """Takes the same time either way, so the flag may be secret."""
    if if_set is if_clear:
        return if_set
    a, b = flag.choose((if_set, if_clear), (if_clear, if_set))
    return compute(Op.SELECT, a, b, bound=max(a.bound, b.bound))


def require(flag: Flag, error: str) -> None:
    """Ends the job with that member of `error` in kt_codes.rdl, unless the flag is set."""
    emit(flag.choose(Op.FAIL_UNLESS, Op.FAIL_IF), literal=codes.number("error", error))


@contextmanager
def when(flag: Flag) -> Iterator[None]:
    """Skips its block unless the flag is set. The flag must be public."""
    end = Label()
    emit(flag.choose(Op.JUMP_UNLESS, Op.JUMP_IF), literal=end)
    yield
    _open[-1].body.append(end)


@contextmanager
def loop() -> Iterator[Callable[[Flag], None]]:
    """Repeats its block, and gives it a function that leaves the loop if a public flag is set."""
    start, end = Label(), Label()

    def leave_if(flag: Flag) -> None:
        emit(flag.choose(Op.JUMP_IF, Op.JUMP_UNLESS), literal=end)

    _open[-1].body.append(start)
    yield leave_if
    last = _open[-1].body[-1]
    if isinstance(last, Instruction) and last.literal is end:
        last.op, last.literal = Op.JUMP_IF if last.op is Op.JUMP_UNLESS else Op.JUMP_UNLESS, start
    else:
        emit(Op.JUMP, literal=start)
    _open[-1].body.append(end)


def fence() -> None:
    """Keeps the scheduler from moving any instruction past this place."""
    _open[-1].body.append(Label())


def length(operand: int) -> Value:
    """The bytes in an input operand."""
    return compute(Op.LENGTH, literal=operand, bound=0)


def receive(op: Op, count: Value | int, mode: Mode) -> Value:
    """The number in the next bytes of the input or of a digest. One that fills a row is signed."""
    value = Variable(0, bound=1)
    emit(op, value, b=number(count), literal=mode)
    return value


def send(op: Op, value: Value | int, count: Value | int, mode: Mode) -> None:
    """Moves a number, as that many bytes, to the output or into a message."""
    emit(op, a=number(value), b=number(count), literal=mode)


def record(function: Callable[[], object]) -> Routine:
    """The routine with which a job begins and ends."""
    with _recording(function.__name__) as entry:
        function()
        emit(Op.END)
    return entry


def routine(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """Gives a function one copy in the ROM, where any other is expanded at each use.

    Its arguments and its result are values, or named tuples of values.
    """
    recorded: list[Routine] = []

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        if not recorded:
            with _recording(function.__name__) as callee:
                parameters = _take(arguments, _VARIABLE_BOUND)
                callee.result = cast(Callable[..., _T], function)(*parameters)
                _give([callee.result], _ROW_BOUND)
                emit(Op.RETURN)
            recorded.append(callee)
        _give(arguments, _VARIABLE_BOUND)
        emit(Op.CALL, literal=recorded[0])
        return _take([recorded[0].result])[0]

    return cast(Callable[_P, _T], call)


@contextmanager
def _recording(name: str) -> Iterator[Routine]:
    _open.append(Routine(name))
    try:
        yield _open[-1]
    finally:
        _open.pop()


def _give(items: Sequence[Any], bound: float) -> None:
    rows = iter(_ARGUMENTS)

    def give(value: Value) -> None:
        if value.bound > bound:
            raise AssemblyError(f"an argument may grow to {value.bound:.1f} times the modulus")
        next(rows).set(value)

    for item in items:
        _each(give, item)


def _take(items: Sequence[Any], bound: float | None = None) -> list[Any]:
    rows = iter(_ARGUMENTS)

    def take(like: Value) -> Value:
        return compute(Op.ADD, next(rows), bound=bound or like.bound)

    return [_each(take, item) for item in items]


def _each(function: Callable[[Value], Value | None], item: Any) -> Any:
    if isinstance(item, Value):
        return function(item)
    return None if item is None else type(item)(*map(function, item))
