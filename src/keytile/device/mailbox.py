"""The host's side of a simulated domain's mailbox."""

from keytile.device.memory import Buffer
from keytile.device.simulator import HOST_BASE, Simulator
from keytile.errors import DeviceError

REPLY_BYTES = 20

_STATUS, _DOORBELL, _MESSAGE, _PAGE = 0x000, 0x004, 0x400, 0x1000
_FENCED = 2

_PATIENCE, _PATIENCE_PER_BYTE = 100_000_000, 20_000
"""Cycles. Drivers and fences have time-outs of their own, so these catch only stuck firmware."""


class Mailbox:
    """A link to one domain. Its window is all of host memory, unless `window` says otherwise."""

    def __init__(self, simulator: Simulator, domain: int = 0, window: Buffer | None = None) -> None:
        self.simulator, self.domain = simulator, domain
        self.window = window or Buffer(HOST_BASE, len(simulator.memory(HOST_BASE)))

    def write(self, address: int, data: bytes) -> None:
        self.simulator.memory(address, len(data))[:] = data

    def read(self, address: int, size: int) -> bytes:
        return bytes(self.simulator.memory(address, size))

    def wipe(self, address: int, size: int) -> None:
        self.write(address, bytes(size))

    def send(self, request: bytes) -> None:
        """Hands a request over, and does not wait."""
        self.simulator.apb_write(self.domain * _PAGE + _MESSAGE, request)
        self.simulator.apb_write(self.domain * _PAGE + _DOORBELL, b"\1\0\0\0")

    def receive(self, work: int = 0) -> bytes:
        """Waits for the reply."""
        mine = 1 << self.domain
        state = self.simulator.run(irqs=mine)
        patience = _PATIENCE + _PATIENCE_PER_BYTE * work
        deadline = state.cycles + patience
        while not state.host_irq & mine:
            if state.exited:
                raise self._stopped("the service firmware stopped")
            if state.cycles > deadline:
                raise DeviceError(f"the device did not answer in {patience:,} cycles")
            state = self.simulator.run(irqs=mine)
        if self.simulator.apb_read(self.domain * _PAGE + _STATUS, 4)[0] & _FENCED:
            raise self._stopped(f"domain {self.domain} is fenced off")
        return self.simulator.apb_read(self.domain * _PAGE + _MESSAGE, REPLY_BYTES)

    def exchange(self, request: bytes, work: int) -> bytes:
        self.send(request)
        return self.receive(work)

    def close(self) -> None:
        self.simulator.close()

    def _stopped(self, what: str) -> DeviceError:
        report = self.simulator.text(trapped=True).decode(errors="replace").strip()
        return DeviceError(f"{what}: {report}" if report else what)
