"""Multiplication of a point by a scalar, in any group and in constant time.

An odd k is a sum of powers of two that are each added or subtracted: power i is added if bit i + 1
of k + 2^length is set. So a column of WINDOW such digits is never zero, and every step does the
same doublings and one addition. The column's top bit is its sign, and the others pick an entry of
a table. An even scalar is first made odd by subtracting the order.

The sum so far and the entry are an even and an odd multiple of the point, and until the last step
they are together smaller than the order. So only the last addition can meet equal or opposite
points.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import Generic, TypeVar

from keytile.microcode.assembler.language import (
    ONE,
    Flag,
    Global,
    Value,
    Variable,
    compute,
    constant,
    fence,
    loop,
    number,
    select,
)
from keytile.microcode.assembler.machine import ENTRIES, WINDOW, Op

Point = TypeVar("Point", bound=tuple[Value, Value, Value, Value])

_TABLE = [[Global() for _ in range(ENTRIES)] for _ in range(4)]  # By coordinate.


@dataclass(frozen=True)
class Group(Generic[Point]):
    """A curve's formulas."""

    point: Callable[..., Point]
    from_affine: Callable[[Value, Value], Point]
    blinded: Callable[[Point, Value], Point]
    negate: Callable[[Point], Point]
    double: Callable[[Point], Point]
    add: Callable[[Point, Point], Point]
    """It may fail for equal points and for the neutral element."""
    call_double: Callable[[Point], Point]
    call_add: Callable[[Point, Point], Point]
    """The same two as routines, for use outside the loops."""
    add_any: Callable[[Point, Point], Point]

    def select(self, flag: Flag, if_set: Point, if_clear: Point) -> Point:
        return self.point(*(select(flag, a, b) for a, b in zip(if_set, if_clear, strict=True)))

    def times_base(self, k: Value, blind: Value) -> Point:
        """A comb: a column's digits are far apart, so each step needs only one doubling."""

        def entry() -> Point:
            x, y = (compute(Op.PICK, literal=table) for table in ("comb_x", "comb_y"))
            return self.from_affine(x, y)

        columns = constant("columns")
        return self._sum(k, entry, top=columns, spacing=columns, doublings=1, blind=blind)

    def times(self, k: Value, point: Point) -> Point:
        """Fixed windows, with a table of the point's odd multiples. It must have the order n."""
        twice = self.call_double(point)
        for index in range(ENTRIES):
            point = self.call_add(point, twice) if index else point
            for rows, coordinate in zip(_TABLE, point, strict=True):
                rows[index].set(coordinate)
        fence()  # A look-up names only the first of the rows that it may read.

        def entry() -> Point:
            return self.point(*(compute(Op.LOOK_UP, a[0], bound=a[0].bound) for a in _TABLE))

        return self._sum(k, entry, top=constant("top_column"), spacing=number(1), doublings=WINDOW)

    def _sum(
        self,
        k: Value,
        entry: Callable[[], Point],
        top: Value,
        spacing: Value,
        doublings: int,
        blind: Value | None = None,
    ) -> Point:
        digits = select(k.bit(0), k, k - constant("n")) + constant("above_columns")
        position, step = Variable(top), number(doublings)
        before_last = number(2)  # The last column begins at bit 1.

        def column() -> Point:
            at: Value = position
            for _ in range(WINDOW):
                positive = digits.bit(at)
                at += spacing
            point = entry()
            return self.select(positive, point, self.negate(point))

        def next_step(total: Point, double: Callable[[Point], Point]) -> tuple[Point, Point]:
            position.set(position - step)
            for _ in range(doublings):
                total = double(total)
            return total, column()

        # The loop is one run of instructions, so that the scheduler can overlap all of it.
        first = column() if blind is None else self.blinded(column(), blind)
        total, addend = (self._variable(p) for p in next_step(first, self.call_double))
        with loop() as leave_if:
            updated = next_step(self.add(total, addend), self.double)
            for variable, value in zip(chain(total, addend), chain(*updated), strict=True):
                if isinstance(variable, Variable) and variable is not ONE:
                    variable.set(value)
            leave_if(position < before_last)
        return self.add_any(total, addend)

    def _variable(self, point: Point) -> Point:
        return self.point(*(value if value is ONE else Variable(value) for value in point))
