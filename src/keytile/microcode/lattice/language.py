"""What the programs are written in. Each method of `Program` appends an instruction or a few.

Moves and arithmetic run at once. Instructions begin in order, each as soon as its unit is free and
the other unit is done with its polynomials, so their order decides only the speed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from keytile import codes
from keytile.lattices import packed
from keytile.microcode.lattice.machine import (
    Form,
    Instruction,
    Memory,
    Op,
    Poly,
    Rate,
    Sink,
    Source,
    When,
)


class Index:
    """The index of the loop that is running."""


@dataclass(frozen=True)
class Vector:
    """Polynomials in a row."""

    memory: Memory
    slot: int = 0

    def __getitem__(self, index: int | Index) -> Poly:
        if isinstance(index, Index):
            return Poly(self.memory, self.slot, indexed=True)
        return Poly(self.memory, self.slot + index)


ZERO = Poly()
A = Vector(Memory.ROW)
A_TRANSPOSED = Vector(Memory.COLUMN)


@dataclass(frozen=True)
class Bytes:
    """A string in the buffer. `[i]` is the i-th of the strings of that length that begin here."""

    at: int
    length: int
    indexed: bool = False

    def __getitem__(self, _: Index) -> "Bytes":
        return replace(self, indexed=True)

    def times(self, count: int) -> "Bytes":
        return Bytes(self.at, count * self.length)

    def then(self, length: int) -> "Bytes":
        """The string that follows this one."""
        return Bytes(self.at + self.length, length)


@dataclass(frozen=True)
class Code:
    """An encoding of polynomials. A coefficient beyond `limit`, if there is one, fails."""

    form: Form
    width: int
    limit: int = 0


class Hash(Enum):
    """A rate, and the byte that begins the padding (FIPS 202, B.2)."""

    SHA3_256 = Rate.BYTES_136, 0x06
    SHA3_512 = Rate.BYTES_72, 0x06
    SHAKE256 = Rate.BYTES_136, 0x1F


class Program:
    """The instructions for one parameter set."""

    def __init__(self, q: int) -> None:
        self.q = q
        self.radix = 1 << q.bit_length()
        self.labels: dict[str, int] = {}
        self._instructions: list[Instruction] = []
        self._targets: dict[int, str] = {}
        self._rate = Rate.SAME

    def link(self, origin: int) -> list[Instruction]:
        """The instructions, for a ROM that has them from `origin` on."""
        linked = list(self._instructions)
        for at, label in self._targets.items():
            linked[at] = replace(linked[at], address=origin + self.labels[label])
        return linked

    def emit(self, op: Op, **fields: Any) -> None:
        self._instructions.append(Instruction(op, **fields))

    # Control.

    def label(self, name: str) -> None:
        self.labels[name] = len(self._instructions)

    def go(self, op: Op, label: str, when: When = When.ALWAYS, value: int = 0) -> None:
        self._targets[len(self._instructions)] = label
        self.emit(op, when=when, value=value)

    @contextmanager
    def loop(self, count: int) -> Iterator[Index]:
        top = f"loop at {len(self._instructions)}"
        self.label(top)
        yield Index()
        self.go(Op.LOOP, top, value=count - 1)

    def finish(self, error: str = "none", when: When = When.ALWAYS) -> None:
        self.emit(Op.FINISH, when=when, value=codes.number("error", error))

    # Moves.

    def move(self, source: Source, sink: Sink, at: Bytes | None = None, **fields: Any) -> None:
        if at:
            assert at.at % 8 == 0
            fields = {"address": at.at // 8, "bytes": at.length, "indexed": at.indexed} | fields
        if sink is Sink.SPONGE:
            fields["rate"], self._rate = self._rate, Rate.SAME
        self.emit(Op.MOVE, source=source, sink=sink, **fields)

    def read(self, into: Bytes, when: When = When.ALWAYS) -> None:
        self.move(Source.INPUT, Sink.BUFFER, into, when=when)

    def write(self, string: Bytes, when: When = When.ALWAYS) -> None:
        self.move(Source.BUFFER, Sink.OUTPUT, string, when=when)

    def clear(self, string: Bytes) -> None:
        self.move(Source.LITERAL, Sink.BUFFER, string)

    def expand_matrix(self, rho: Bytes, when: When = When.ALWAYS) -> None:
        self.move(Source.BUFFER, Sink.MATRIX, rho, when=when)

    def absorb(self, *strings: Bytes) -> None:
        for string in strings:
            self.move(Source.BUFFER, Sink.SPONGE, string)

    @contextmanager
    def hashing(self, function: Hash, tail: bytes = b"") -> Iterator[None]:
        """Hashes what is moved to the sponge inside, and then `tail`."""
        self._rate, padding = function.value
        yield
        value = int.from_bytes(tail + bytes([padding]), "little")
        self.move(Source.LITERAL, Sink.SPONGE, value=value, bytes=len(tail) + 1, last=True)

    def hash(self, function: Hash, *strings: Bytes, tail: bytes = b"") -> None:
        with self.hashing(function, tail):
            self.absorb(*strings)

    def squeeze(self, *strings: Bytes) -> None:
        for string in strings:
            self.move(Source.SPONGE, Sink.BUFFER, string)

    def sample(self, d: Poly, code: Code, seed: Bytes, nonce_bytes: int) -> None:
        """From SHAKE256 of the seed and the next nonce."""
        with self.hashing(Hash.SHAKE256):
            self.absorb(seed)
            self.move(Source.NONCE, Sink.SPONGE, bytes=nonce_bytes)
        self.unpack(d, code, Source.SPONGE)

    def unpack(self, d: Poly, code: Code, origin: Bytes | Source) -> None:
        assert d.memory is Memory.INBOX
        source, at = (Source.BUFFER, origin) if isinstance(origin, Bytes) else (origin, None)
        fields = {"form": code.form, "width": code.width, "value": code.limit}
        self.move(source, Sink.INBOX, at, d=d, bytes=packed(code.width), **fields)

    def pack(self, code: Code, sink: Sink, at: Bytes | None = None) -> None:
        """Encodes the polynomial that was shown last."""
        self.move(Source.OUTBOX, sink, at, form=code.form, width=code.width, value=code.limit)

    # Arithmetic.

    def ntt(self, d: Poly, x: Poly) -> None:
        self.emit(Op.NTT, d=d, x=x, y=x)

    def inverse_ntt(self, d: Poly) -> None:
        self.emit(Op.INVERSE_NTT, d=d, x=d, y=d)

    def dot(self, d: Poly, x: Poly, y: Poly, terms: int = 1) -> None:
        _check_banks(x, y)
        self.emit(Op.DOT, d=d, x=x, y=y, value=terms - 1)

    def combine(self, d: Poly, x: Poly, factor: int, y: Poly, show: bool = False) -> None:
        """d = x + factor * y"""
        _check_banks(x, y)
        self.emit(Op.COMBINE, d=d, x=x, y=y, value=factor * self.radix % self.q, show=show)

    def show(self, y: Poly) -> None:
        self.combine(ZERO, ZERO, 1, y, show=True)


def _check_banks(x: Poly, y: Poly) -> None:
    """One memory gives a row of two polynomials at once only if bit 3 of their slots differs."""
    assert x.memory is not y.memory or (x.slot ^ y.slot) & 8
