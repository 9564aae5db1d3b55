"""The host's end of the mailbox protocol, which docs/protocol.md describes."""

import struct
from collections.abc import Sequence

from keytile import codes
from keytile.device.memory import NOTHING, Buffer
from keytile.device.simulator import Simulator
from keytile.errors import CheckError, DeviceError, InputError, KeytileError

_STATUS, _DOORBELL, _MESSAGE = 0x000, 0x004, 0x400
_VALUES, _BUFFERS = 4, 6
_REQUEST = struct.Struct(f"<HHI{_VALUES}I{3 * _BUFFERS}I")
_REPLY = struct.Struct("<HH2IQ")

_PATIENCE, _PATIENCE_PER_BYTE = 50_000_000, 2_000
"""Cycles. The drivers have time-outs of their own, so these catch only stuck firmware."""

_KINDS: dict[str, type[KeytileError]] = dict.fromkeys(["tag", "signature"], CheckError)
_KINDS |= dict.fromkeys(["bus", "busy", "aborted", "timeout", "address", "version"], DeviceError)
_KINDS |= dict.fromkeys(["entropy", "fault", "disabled", "sealed", "panic", "window"], DeviceError)


class Service:
    """Sends requests to the service firmware, and counts the cycles of their driver calls."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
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
        version = codes.number("protocol", "version")
        spans = [*buffers, *[NOTHING] * (_BUFFERS - len(buffers))]
        words = [*values, *[0] * (_VALUES - len(values))]
        words += [word for span in spans for word in (span.address, span.size, span.stride)]
        request = _REQUEST.pack(version, codes.number("operation", operation), repeats, *words)

        self._waiting = True
        self._simulator.apb_write(_MESSAGE, request)
        self._simulator.apb_write(_DOORBELL, b"\1\0\0\0")
        self._wait(_PATIENCE + _PATIENCE_PER_BYTE * repeats * sum(span.size for span in spans))
        self._simulator.apb_read(_STATUS, 4)
        reply = self._simulator.apb_read(_MESSAGE, _REPLY.size)
        self._waiting = False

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

    def _wait(self, cycles: int) -> None:
        state = self._simulator.run()
        deadline = state.cycles + cycles
        while not state.host_irq:
            if state.exited:
                report = self._simulator.text(trapped=True).decode(errors="replace").strip()
                raise DeviceError(f"the service firmware stopped: {report}")
            if state.cycles > deadline:
                raise DeviceError(f"the device did not answer in {cycles:,} cycles")
            state = self._simulator.run()
