"""The framing of GDB's remote protocol (GDB's manual, appendix E.1), on a socket."""

import re
import select
import socket

PACKET_BYTES = 4096

_INTERRUPT = b"\x03"
_PACKET = re.compile(rb"\$([^$#]*)#(..)", re.DOTALL)


class HungUpError(Exception):
    """GDB has closed the connection, or the peer is not GDB."""


class Link:
    """Packets to and from one debugger. TCP loses nothing, so none is ever sent twice."""

    def __init__(self, connection: socket.socket) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._connection, self._unread = connection, b""

    def fileno(self) -> int:
        """For `select`."""
        return self._connection.fileno()

    def receive(self) -> str:
        """Waits for the next whole packet."""
        while True:
            while not (packet := _PACKET.search(self._unread)):
                self._read()
            self._unread = self._unread[packet.end() :]
            whole = packet[2].lower() == _checksum(packet[1])
            self._write(b"+" if whole else b"-")
            if whole:
                return packet[1].decode("latin-1")

    def send(self, text: str) -> None:
        """`text` has none of the characters that the protocol escapes."""
        self._write(b"$%s#%s" % (text.encode(), _checksum(text.encode())))

    def interrupted(self) -> bool:
        """Whether the user has pressed Ctrl-C since the last packet. Does not wait."""
        if select.select([self], [], [], 0)[0]:
            self._read()
        return _INTERRUPT in self._unread

    def _read(self) -> None:
        try:
            data = self._connection.recv(PACKET_BYTES)
        except ConnectionError as error:
            raise HungUpError from error
        self._unread += data
        if not data or len(self._unread) > 4 * PACKET_BYTES:
            raise HungUpError

    def _write(self, data: bytes) -> None:
        try:
            self._connection.sendall(data)
        except ConnectionError as error:
            raise HungUpError from error


def _checksum(data: bytes) -> bytes:
    return b"%02x" % (sum(data) % 256)
