"""What every engine's messages in parts share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Self

from keytile.device.device import Device, Key
from keytile.device.memory import Buffer
from keytile.errors import InputError

CHUNK = 1 << 18
"""A good size for the pieces of a file."""

Data = bytes | Iterable[bytes]
"""A message, whole or in parts."""


def gather(data: Data, most: int) -> tuple[bytes | None, Iterable[bytes]]:
    """The whole message unless it has over `most` bytes, and in either case its parts."""
    parts, head, size = _parts(data), [], 0
    for part in parts:
        head.append(part)
        size += len(part)
        if size > most:
            return None, chain(head, parts)
    return b"".join(head), head


def chunks(data: Data, size: int) -> Iterator[bytes]:
    """The data, in pieces that fit a call."""
    return (part[at : at + size] for part in _parts(data) for at in range(0, len(part), size))


def _parts(data: Data) -> Iterator[bytes]:
    return iter([bytes(data)] if isinstance(data, bytes | bytearray | memoryview) else data)


def sizes(total: int, most: int) -> Iterator[int]:
    """The lengths of the pieces that an output comes in."""
    return (min(most, total - start) for start in range(0, total, most))


class DeviceStream:
    """A stream that the firmware has started. A `with` block drops it if it is unfinished."""

    def __init__(self, device: Device, key: Key | None, handle: int, abort: str) -> None:
        self.handle = handle
        self._memory, self._service = device.memory, device.service
        self._key, self._abort = key, abort
        self._open = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._alive:
            self._service.call_to_clean_up(self._abort, [self.handle])
        self._open = False

    @property
    def _alive(self) -> bool:
        return self._open and not (self._key and self._key.erased)

    def _call(
        self, operation: str, *buffers: Buffer, values: Sequence[int] = (), last: bool = False
    ) -> int:
        # The handle of a stream that has ended may be another's by now.
        if not self._alive:
            raise InputError("the stream has ended")
        self._open = False
        result, _ = self._service.call(operation, [self.handle, *values], buffers)
        self._open = not last
        return result
