"""A running SoC, and the keys in its slots."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from keytile import codes
from keytile.build import firmware
from keytile.config import Config
from keytile.device.mailbox import Mailbox
from keytile.device.memory import Link, SharedMemory
from keytile.device.serial_link import SerialLink, open_port
from keytile.device.service import Service
from keytile.device.simulator import Simulator
from keytile.errors import InputError

SLOT_BYTES = 256

_NO_HANDLE = 0xFFFF_FFFF


class Device:
    """The service firmware: on a simulated SoC, on a serial `port`, or over any other `link`.

    One thread may use it at a time. Tests and benchmarks can set `path` to "registers", which keeps
    the DMA out of later work. A `seed` is for tests too: it makes all that is random repeat.
    """

    def __init__(
        self,
        config: Config = Config.FAST,
        *,
        seed: int | None = None,
        port: str | None = None,
        link: Link | None = None,
    ) -> None:
        if port is not None:
            link = SerialLink(open_port(port))
        self.link = link or Mailbox(serving(Config(config), seed=seed))
        self.service = Service(self.link)
        self.memory = SharedMemory(self.link)
        self.path = "dma"
        self._forget()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the use of the device, and of its keys."""
        with closing(self.link):
            self._forget()

    def _forget(self) -> None:
        """A device on a line outlives its hosts, and must keep no key of one for the next."""
        if isinstance(self.link, SerialLink):
            self.service.call_to_clean_up("forget", [])

    @property
    def simulator(self) -> Simulator:
        """The simulator behind a mailbox."""
        if not isinstance(self.link, Mailbox):
            raise InputError("the device is not simulated here")
        return self.link.simulator

    @property
    def cycles(self) -> int:
        """The clock cycles that driver calls have taken so far."""
        return self.service.cycles

    @property
    def path_code(self) -> int:
        """`path` as a request gives it."""
        return codes.number("path", self.path)

    def compute(
        self, operation: str, values: Sequence[int], inputs: Sequence[bytes], room: int
    ) -> bytes:
        """Runs an operation whose buffers are these inputs, and then `room` for its result."""
        with self.memory as memory:
            buffers = [*map(memory.put, inputs), memory.reserve(room)]
            self.service.call(operation, values, buffers)
            return memory.get(buffers[-1])

    def import_key(self, purpose: str, secret: bytes, exportable: bool = False) -> "Key":
        """Puts a key in a slot, for one purpose such as "aes_gcm"."""
        values = [purpose_code(purpose), exportable, self.path_code]
        with self.memory as memory:
            handle, _ = self.service.call("key_import", values, [memory.put(secret)])
        return Key(self, handle, purpose)

    def generate_key(self, purpose: str, size: int, exportable: bool = False) -> "Key":
        """Fills a slot with `size` bytes from the DRBG, which cross no bus."""
        if not 1 <= size <= SLOT_BYTES:
            raise InputError(f"a key has 1 to {SLOT_BYTES} bytes")
        values = [purpose_code(purpose), exportable, self.path_code, size]
        handle, _ = self.service.call("key_generate", values)
        return Key(self, handle, purpose)


def serving(config: Config, program: Path | None = None, seed: int | None = None) -> Simulator:
    """A SoC that holds the service firmware, or another program, and has no input on its UART."""
    simulator = Simulator(config, seed=seed)
    simulator.load(program or firmware.built_in(["service"]))
    simulator.send(b"")
    return simulator


def purpose_code(purpose: str) -> int:
    """The number of a purpose that a caller has named."""
    try:
        return codes.number("purpose", purpose)
    except KeyError:
        raise InputError(f"{purpose!r} is not a purpose that a key can have") from None


@dataclass
class Key:
    """A key in a slot. A `with` block erases it at its end."""

    device: Device
    handle: int
    purpose: str

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.erase()

    def export(self) -> bytes:
        """The key's bytes, if it was made exportable."""
        with self.device.memory as memory:
            secret = memory.reserve(SLOT_BYTES)
            size, _ = self.device.service.call("key_export", [self.handle], [secret])
            return memory.get(secret.head(size))

    def erase(self) -> None:
        """Overwrites the slot, and ends the key's streams."""
        self.device.service.call_to_clean_up("key_erase", [self.handle])
        self.handle = _NO_HANDLE

    @property
    def erased(self) -> bool:
        """Whether `erase` has been called."""
        return self.handle == _NO_HANDLE
