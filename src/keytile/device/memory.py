"""Buffers that the host shares with the device, for the length of one call."""

from dataclasses import dataclass, replace
from typing import Protocol, Self

from keytile.errors import InputError

_LONGEST_CHUNK = 1 << 18
_SPARE_BYTES = 4096


@dataclass(frozen=True)
class Buffer:
    """Bytes at a device address. A repeated call moves on by `stride` each time."""

    address: int = 0
    size: int = 0
    stride: int = 0

    def window(self, offset: int, size: int, stride: int = 0) -> "Buffer":
        """A part of this buffer."""
        return Buffer(self.address + offset, size, stride)

    def head(self, size: int) -> "Buffer":
        """The first `size` bytes."""
        return replace(self, size=size)


NOTHING = Buffer()


class Link(Protocol):
    """A way to a device's service, and to the memory that requests may name."""

    window: Buffer

    def write(self, address: int, data: bytes) -> None: ...
    def read(self, address: int, size: int) -> bytes: ...
    def wipe(self, address: int, size: int) -> None: ...
    def exchange(self, request: bytes, work: int) -> bytes:
        """The reply to a request whose buffers have `work` bytes in all."""

    def close(self) -> None: ...


class SharedMemory:
    """Hands out buffers inside a `with` block, and overwrites them all when it ends.

    Tests and benchmarks can set `skew`, which steps the buffers through odd alignments, and
    `in_place`, which makes an output its own input.
    """

    def __init__(self, link: Link) -> None:
        self._link, self._address, self.size = link, link.window.address, link.window.size
        self.chunk = min(_LONGEST_CHUNK, (self.size - _SPARE_BYTES) // 2)
        """The bytes of a message that one call carries. Longer ones go in parts."""
        self.skew = 0
        self.in_place = False
        self._used = self._count = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        used, self._used, self._count = self._used, 0, 0
        if used:
            self._link.wipe(self._address, used)

    def reserve(self, size: int) -> Buffer:
        """Room for an output."""
        start = -(-self._used // 16) * 16 + (2 * self._count + 1) * self.skew % 16
        if start + size > self.size:
            raise InputError(f"one call can pass {self.size:,} bytes to the device at most")
        self._used, self._count = start + size, self._count + 1
        return Buffer(self._address + start, size)

    def put(self, data: bytes, room: int = 0) -> Buffer:
        """An input, with `room` spare bytes after it."""
        buffer = self.reserve(len(data) + room).head(len(data))
        if data:
            self._link.write(buffer.address, data)
        return buffer

    def output_for(self, source: Buffer, room: int = 0) -> Buffer:
        """An output as long as an input and the `room` after it."""
        size = source.size + room
        return source.head(size) if self.in_place else self.reserve(size)

    def get(self, buffer: Buffer) -> bytes:
        """What the device left in a buffer."""
        return self._link.read(buffer.address, buffer.size) if buffer.size else b""
