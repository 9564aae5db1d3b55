"""Buffers that the host shares with the device, for the length of one call."""

from dataclasses import dataclass, replace
from typing import Self

from keytile.device.simulator import Simulator
from keytile.errors import InputError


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


class SharedMemory:
    """Hands out buffers inside a `with` block, and overwrites them all when it ends.

    Tests and benchmarks can set `skew`, which steps the buffers through odd alignments, and
    `in_place`, which makes an output its own input.
    """

    def __init__(self, simulator: Simulator, address: int, size: int | None = None) -> None:
        self._simulator, self._address = simulator, address
        self.size = len(simulator.memory(address, size))
        self.skew = 0
        self.in_place = False
        self._used = self._count = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._view(Buffer(self._address, self._used))[:] = bytes(self._used)
        self._used = self._count = 0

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
        self._view(buffer)[:] = data
        return buffer

    def output_for(self, source: Buffer, room: int = 0) -> Buffer:
        """An output as long as an input and the `room` after it."""
        size = source.size + room
        return source.head(size) if self.in_place else self.reserve(size)

    def get(self, buffer: Buffer) -> bytes:
        """What the device left in a buffer."""
        return bytes(self._view(buffer))

    def _view(self, buffer: Buffer) -> memoryview:
        return self._simulator.memory(buffer.address, buffer.size) if buffer.size else _EMPTY


_EMPTY = memoryview(bytearray())
