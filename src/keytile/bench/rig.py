"""What a benchmark is, and the devices that benchmarks share."""

import random
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from keytile.build import firmware
from keytile.config import Config
from keytile.device.device import Device, serving
from keytile.device.mailbox import Mailbox
from keytile.device.memory import Buffer
from keytile.errors import CheckError

CLOCK_MHZ = 100
"""Turns cycles into time. The Crypto-Tile's figures are at the same clock."""

PATHS = ("dma", "registers")
KERNELS = ("c", "zkn", "xcrypto")
VIAS = (*KERNELS, "csram", "coupled", *PATHS)


class Rig(ExitStack):
    """Devices whose buffers are in their own SRAM, and which also have the software kernels."""

    def __init__(self) -> None:
        super().__init__()
        self._devices: dict[Config, Device] = {}
        self.details: dict[str, dict[str, int]] = {}
        """What a row has measured besides its figure, by the row's name."""

    def device(self, row: "Row") -> Device:
        """The device for a row, with its path and the layout of its buffers set."""
        if row.config not in self._devices:
            self._devices[row.config] = self.enter_context(_device(row.config))
        device = self._devices[row.config]
        device.path = row.via if row.via in PATHS else "dma"
        device.memory.skew, device.memory.in_place = row.unaligned, row.in_place
        return device


@dataclass(frozen=True)
class Row:
    """One figure. `measure` reads from the row whatever `--size` and `--via` may change."""

    name: str
    workload: str
    measure: Callable[[Rig, "Row"], float]
    unit: str = "cycles"
    size: int | None = None
    """In bytes, if the workload has a length."""
    via: str = "dma"
    vias: tuple[str, ...] = ()
    """What `via` may be changed to."""
    config: Config = Config.FAST
    unaligned: bool = False
    in_place: bool = False
    slow: bool = False
    """It takes minutes, so it runs only if a pattern asks for it."""
    tolerance: float = 0
    """The share by which a figure that varies from run to run may fall short of its record."""

    @property
    def more_is_better(self) -> bool:
        """Whether the unit is a rate or a ratio."""
        return self.unit not in ("cycles", "µs")

    def data(self, size: int, label: str = "") -> bytes:
        """Bytes that look random, and are the same in every run."""
        return random.Random(self.name + label).randbytes(size)

    def check(self, result: object, expected: object) -> None:
        """A wrong result has no time."""
        if result != expected:
            raise CheckError(f"{self.name} gave a wrong result")


def _device(config: Config) -> Device:
    program = firmware.built_in(["service", "bench", "kernels"], ["-DKT_BENCH"])
    with program.open("rb") as file:
        table = ELFFile(file).get_section_by_name(".symtab")
        assert isinstance(table, SymbolTableSection)
        shared = next(symbol for symbol in table.iter_symbols() if symbol.name == "serial_memory")
    window = Buffer(shared["st_value"], shared["st_size"])
    return Device(link=Mailbox(serving(config, program), window=window))
