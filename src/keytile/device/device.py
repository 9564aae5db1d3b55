"""A running SoC, and the keys in its slots."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from keytile import codes
from keytile.build import firmware
from keytile.config import Config
from keytile.device.memory import SharedMemory
from keytile.device.service import Service
from keytile.device.simulator import HOST_BASE, Simulator
from keytile.errors import InputError

SLOT_BYTES = 256

_NO_HANDLE = 0xFFFF_FFFF


class Device:
    """The SoC, running its service firmware. One thread may use it at a time.

    Tests and benchmarks can set `path` to "registers", which keeps the DMA out of later work.
    A `seed` is for tests too: it makes every random number and key repeat.
    """

    def __init__(
        self, config: Config = Config.FAST, program: Path | None = None, seed: int | None = None
    ) -> None:
        self.config = Config(config)
        self.simulator = Simulator(self.config, seed=seed)
        self.simulator.load(program or firmware.built_in(["service"]))
        self.service = Service(self.simulator)
        self.memory = SharedMemory(self.simulator, HOST_BASE)
        self.path = "dma"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.simulator.close()

    @property
    def cycles(self) -> int:
        """The clock cycles that driver calls have taken so far."""
        return self.service.cycles

    @property
    def path_code(self) -> int:
        """`path` as a request gives it."""
        return codes.number("path", self.path)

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
