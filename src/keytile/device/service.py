"""The host's end of the service protocol, which docs/protocol.md describes."""

import struct
from collections.abc import Sequence

from keytile import codes
from keytile.device.memory import NOTHING, Buffer, Link
from keytile.errors import CheckError, DeviceError, InputError, KeytileError

_VALUES, _BUFFERS = 4, 6
_REQUEST = struct.Struct(f"<HHI{_VALUES}I{3 * _BUFFERS}I")
_REPLY = struct.Struct("<HH2IQ")

_KINDS: dict[str, type[KeytileError]] = dict.fromkeys(["tag", "signature"], CheckError)
_KINDS |= dict.fromkeys(["bus", "busy", "aborted", "timeout", "address", "version"], DeviceError)
_KINDS |= dict.fromkeys(["entropy", "fault", "disabled", "sealed", "panic", "window"], DeviceError)
_KINDS["flash"] = DeviceError


def request(
    operation: str, values: Sequence[int] = (), buffers: Sequence[Buffer] = (), repeats: int = 1
) -> bytes:
    """A request's bytes."""
    spans = [*buffers, *[NOTHING] * (_BUFFERS - len(buffers))]
    words = [*values, *[0] * (_VALUES - len(values))]
    words += [word for span in spans for word in (span.address, span.size, span.stride)]
    version = codes.number("protocol", "version")
    return _REQUEST.pack(version, codes.number("operation", operation), repeats, *words)


class Service:
    """Sends requests to the service firmware, and counts the cycles of their driver calls."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._waiting = False
        self.cycles = 0

    def call(
        self,
        operation: str,
        values: Sequence[int] = (),
        buffers: Sequence[Buffer] = (),
        repeats: int = 1,
    ) -> tuple[int, int]:
        """Returns the operation's two results, or raises the error that it gave."""
        if self._waiting:
            raise DeviceError("the device is still in a call that was interrupted")
        self._waiting = True
        work = repeats * sum(buffer.size for buffer in buffers)
        reply = self._link.exchange(request(operation, values, buffers, repeats), work)
        self._waiting = False
        return self.results(reply)

    def results(self, reply: bytes) -> tuple[int, int]:
        """What `call` makes of a reply."""
        _, error, first, second, cycles = _REPLY.unpack(reply)
        self.cycles += cycles
        if error:
            name, text = codes.member("error", error)
            raise _KINDS.get(name, InputError)(text)
        return first, second

    def call_to_clean_up(self, operation: str, values: Sequence[int]) -> None:
        """Like `call`, but does nothing after a fault or Ctrl-C has left the device in a call."""
        if not self._waiting:
            self.call(operation, values)
