"""The programs in firmware/power, as jobs for kt_core_rig."""

import functools
import struct
from collections.abc import Callable
from pathlib import Path

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from keytile.build import firmware
from keytile.device.simulator import segments
from keytile.engine_ports import BEAT
from keytile.power.job import Job


def job(program: str, address: int, data: bytes, check: Callable[[bytes], bool]) -> Job:
    """Loads the program and its data. `check` judges the words that follow the two marks."""

    def check_beats(stream: bytes) -> bool:
        return check(b"".join(stream[at : at + 4] for at in range(2 * BEAT, len(stream), BEAT)))

    return Job("none", 0, {0: _image(program) + _stores(address, data)}, check=check_beats)


@functools.cache
def address_of(program: str, symbol: str) -> int:
    """Where a variable lies."""
    with _build(program).open("rb") as file:
        table = ELFFile(file).get_section_by_name(".symtab")
        assert isinstance(table, SymbolTableSection)
        return int(next(s for s in table.iter_symbols() if s.name == symbol)["st_value"])


def _build(program: str) -> Path:
    return firmware.built_in([f"power/{program}", "power/rig", "kernels"])


@functools.cache
def _image(program: str) -> bytes:
    return b"".join(_stores(*part) for part in segments(_build(program)))


def _stores(address: int, data: bytes) -> bytes:
    offsets = range(0, len(data), 4)
    return b"".join(struct.pack("<4sI8x", data[at : at + 4], address + at) for at in offsets)
