"""The protocol in frames, over a UART or SPI. docs/protocol.md describes them."""

import struct
import time
import zlib
from typing import Protocol

from keytile import codes
from keytile.device.memory import Buffer
from keytile.errors import DeviceError, InputError

BAUD = 115_200
END = b"\xc0"

_ESCAPES = ((b"\xdb", b"\xdb\xdd"), (END, b"\xdb\xdc"))
_HEADER = struct.Struct("<3BxII")
_FRAME_DATA, _CRC = 1024, 4
_HELLO_WAITS, _WAITS = (1, 2, 4), (2, 4, 8, 16, 32, 64)
"""Seconds, for each attempt."""
_QUIET = 0.2
"""Seconds after a damaged frame, for the device to finish speaking."""


class Line(Protocol):
    """A stream of bytes each way, such as pyserial's."""

    def write(self, data: bytes, /) -> object: ...
    def read_until(self, expected: bytes, /) -> bytes:
        """Up to and including `expected`, or what has come after a short wait."""

    def close(self) -> None: ...


def open_port(name: str) -> Line:
    """A serial port, by its path."""
    import serial  # Only some commands need it.

    try:
        port: Line = serial.Serial(name, BAUD, timeout=0.1, exclusive=True)
    except serial.SerialException as error:
        cause = error.__context__
        raise InputError(
            f"cannot open the port {name}: {cause.args[-1] if cause else error}"
        ) from None
    return port


def framed(content: bytes) -> bytes:
    """With its CRC, as SLIP sends it."""
    content += zlib.crc32(content).to_bytes(_CRC, "little")
    for plain, escaped in _ESCAPES:
        content = content.replace(plain, escaped)
    return END + content + END


def unframed(frame: bytes) -> bytes | None:
    """Undoes `framed`. None for a damaged frame."""
    frame = frame.strip(END)
    for plain, escaped in reversed(_ESCAPES):
        frame = frame.replace(escaped, plain)
    content, crc = frame[:-_CRC], int.from_bytes(frame[-_CRC:], "little")
    return content if len(content) >= _HEADER.size and zlib.crc32(content) == crc else None


class SerialLink:
    """A link that sends a damaged or lost frame again. Its window is in the device."""

    def __init__(self, line: Line) -> None:
        self._line, self._sequence, self._silent = line, 0, False
        try:
            self.window, _ = self._ask("hello", waits=_HELLO_WAITS)
        except BaseException:
            line.close()
            raise

    def write(self, address: int, data: bytes) -> None:
        for at in range(0, len(data), _FRAME_DATA):
            part = data[at : at + _FRAME_DATA]
            self._ask("write", address + at, len(part), part)

    def read(self, address: int, size: int) -> bytes:
        starts = range(0, size, _FRAME_DATA)
        parts = (self._ask("read", address + at, min(_FRAME_DATA, size - at)) for at in starts)
        return b"".join(body for _, body in parts)

    def wipe(self, address: int, size: int) -> None:
        if not self._silent:
            self._ask("wipe", address, size)

    def exchange(self, request: bytes, work: int) -> bytes:
        return self._ask("call", body=request)[1]

    def close(self) -> None:
        self._line.close()

    def _ask(
        self,
        kind: str,
        address: int = 0,
        size: int = 0,
        body: bytes = b"",
        waits: tuple[float, ...] = (),
    ) -> tuple[Buffer, bytes]:
        self._sequence, self._silent = (self._sequence + 1) % 256, True
        header = _HEADER.pack(codes.number("frame", kind), self._sequence, 0, address, size)
        for seconds in waits or _WAITS:
            try:
                self._line.write(framed(header + body))
                answer = self._answer(header, time.monotonic() + seconds)
            except OSError as error:
                raise DeviceError(f"the serial line failed: {error}") from None
            if answer:
                self._silent = False
                *_, refusal, address, size = _HEADER.unpack_from(answer)
                if refusal:
                    raise DeviceError(codes.member("error", refusal)[1])
                return Buffer(address, size), answer[_HEADER.size :]
        raise DeviceError("the device on the serial line gives no sound answer")

    def _answer(self, asked: bytes, deadline: float) -> bytes | None:
        """None if the question must go again. An answer to an earlier one is skipped."""
        frame = b""
        while time.monotonic() < deadline:
            frame += self._line.read_until(END)
            if frame.endswith(END) and frame.strip(END):
                answer, frame = unframed(frame), b""
                if not answer or answer[2] == codes.number("error", "checksum"):
                    deadline = min(deadline, time.monotonic() + _QUIET)
                elif answer[:2] == asked[:2]:
                    return answer
        return None
