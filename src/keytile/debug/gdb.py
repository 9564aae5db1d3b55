"""A stub for GDB's remote protocol. It halts the simulation, so nothing runs on the core for it."""

import re
import socket
from collections.abc import Callable
from contextlib import suppress

from keytile.debug.disassembly import REGISTERS
from keytile.debug.packets import PACKET_BYTES, HungUpError, Link
from keytile.device.monitor import PC, Halt, Monitor, Until
from keytile.device.program import Run
from keytile.device.simulator import FLASH_BASE, HOST_BASE
from keytile.errors import InputError

_OK, _REFUSED, _UNKNOWN = "OK", "E01", ""

# GDB's own numbers, which are the same on every host.
_SIGINT, _SIGILL, _SIGTRAP, _SIGBUS, _SIGSEGV, _SIGXCPU = 2, 4, 5, 10, 11, 24
_SIGNALS = (_SIGBUS, _SIGSEGV, _SIGILL, _SIGTRAP, _SIGBUS, _SIGSEGV, _SIGBUS, _SIGSEGV)
"""By mcause."""

_TARGET = (
    "<target><architecture>riscv:rv32</architecture><osabi>none</osabi>"
    '<feature name="org.gnu.gdb.riscv.cpu">'
    + "".join(f'<reg name="{name}" bitsize="32"/>' for name in (*REGISTERS, "pc"))
    + "</feature></target>"
)


def listen(port: int) -> socket.socket:
    """A socket that only this machine can reach. Port 0 is any free one."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise InputError(f"cannot listen for GDB on port {port}: {error.strerror}") from error


def serve(server: socket.socket, run: Run, monitor: Monitor) -> bool:
    """Lets one debugger control the run. Returns whether it detached, for the run to go on."""
    with server:
        connection, _ = server.accept()
    with connection:
        stub = _Stub(Link(connection), run, monitor)
        with suppress(HungUpError):
            stub.serve()
    monitor.halt_when(Until.NEVER)
    return stub.detached


class _Stub:
    def __init__(self, link: Link, run: Run, monitor: Monitor) -> None:
        self._link, self._run, self._monitor = link, run, monitor
        self._breakpoints: set[int] = set()
        self._killed = self.detached = False
        self._stop = _UNKNOWN

        # In a pattern, N stands for a number in hex. A handler gets the numbers, then any bytes.
        handlers: dict[str, Callable[..., str]] = {
            "qSupported.*": lambda: f"PacketSize={PACKET_BYTES:x};qXfer:features:read+",
            "qXfer:features:read:target.xml:N,N": _describe_target,
            "H.*": lambda: _OK,
            r"\?": lambda: self._stop,
            "g": self._read_registers,
            "PN=(?P<data>.{8})": self._write_register,
            "mN,N": self._read_memory,
            "MN,N:(?P<data>.*)": self._write_memory,
            "Z[01],N,.*": self._set_breakpoint,
            "z[01],N,.*": self._clear_breakpoint,
            "c|C..": lambda: self._resume(Until.BREAKPOINT),
            "s|S..": lambda: self._resume(Until.NEXT_INSTRUCTION),
            "D": self._detach,
            "k|vKill.*": self._kill,
        }
        self._handlers = {p.replace("N", "([0-9a-f]{1,8})"): h for p, h in handlers.items()}

    def serve(self) -> None:
        self._resume(Until.NEXT_INSTRUCTION)
        while not (self._killed or self.detached or self._run.over):
            self._link.send(self._answer(self._link.receive()))

    def _answer(self, packet: str) -> str:
        for pattern, handler in self._handlers.items():
            if match := re.fullmatch(pattern, packet):
                try:
                    data = [bytes.fromhex(text) for text in match.groupdict().values()]
                    numbers = match.groups()[: len(match.groups()) - len(data)]
                    return handler(*(int(number, 16) for number in numbers), *data)
                except (InputError, ValueError):
                    return _REFUSED
        return _UNKNOWN

    def _resume(self, until: Until) -> str:
        self._monitor.halt_when(until, self._breakpoints)
        signal = _SIGTRAP
        self._run.advance(self._link.fileno(), read_input=until is Until.BREAKPOINT)
        while not self._run.state.halt and not self._run.over:
            if signal != _SIGINT and self._link.interrupted():
                self._monitor.halt_when(Until.SOONEST)
                signal = _SIGINT
            self._run.advance(self._link.fileno(), read_input=signal != _SIGINT)

        state = self._run.state
        if state.exited:
            self._stop = f"W{state.status:02x}"
        elif self._run.over:
            self._stop = f"X{_SIGXCPU:02x}"
        else:
            self._stop = (
                f"S{_SIGNALS[state.halt_cause] if state.halt == Halt.FAULT else signal:02x}"
            )
        return self._stop

    def _read_registers(self) -> str:
        return "".join(self._monitor.register(n).to_bytes(4, "little").hex() for n in range(PC + 1))

    def _write_register(self, number: int, data: bytes) -> str:
        if number > PC or self._run.state.halt != Halt.POISED:
            return _REFUSED
        self._monitor.set_register(number, int.from_bytes(data, "little"))
        return _OK

    def _read_memory(self, address: int, size: int) -> str:
        return self._run.simulator.memory(address)[: min(size, PACKET_BYTES // 2)].hex() or _REFUSED

    def _write_memory(self, address: int, size: int, data: bytes) -> str:
        if FLASH_BASE <= address < HOST_BASE or size != len(data):  # The cache would not know.
            return _REFUSED
        self._run.simulator.memory(address, size)[:] = data
        if self._run.state.halt == Halt.POISED:
            self._monitor.refetch()
        return _OK

    def _set_breakpoint(self, address: int) -> str:
        self._breakpoints.add(address)
        return _OK

    def _clear_breakpoint(self, address: int) -> str:
        self._breakpoints.discard(address)
        return _OK

    def _detach(self) -> str:
        self.detached = True
        return _OK

    def _kill(self) -> str:
        self._killed = True
        return _OK


def _describe_target(offset: int, size: int) -> str:
    return ("m" if offset + size < len(_TARGET) else "l") + _TARGET[offset : offset + size]
