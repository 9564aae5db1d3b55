"""Other projects' programs and designs, from the packages of the `peers` extra."""

import importlib
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from keytile.build import simulator
from keytile.build.tree import FIRMWARE, SIM
from keytile.device.simulator import CODE_BASE, DATA_BASE, segments
from keytile.errors import DeviceError, ToolError

PICORV32_CPU = "generic_rv32+m+c+zicsr"
PICORV32_START = FIRMWARE / "peers" / "picorv32" / "start.S"


class MissingPeer(ToolError):
    """The `peers` extra is not installed."""


@dataclass(frozen=True)
class Run:
    """What a program printed, and the cycles and processor time that its simulation took."""

    output: str
    cycles: int
    seconds: float


def folder(package: str) -> Path:
    """The files of a `pythondata` package."""
    try:
        return Path(importlib.import_module(package).data_location)
    except ModuleNotFoundError:
        raise MissingPeer(f"needs {package}: pip install 'keytile[peers]'") from None


def run_on_picorv32(program: Path) -> Run:
    """Runs an ELF file on an unmodified PicoRV32, compiled as the SoC is."""
    files = [folder("pythondata_cpu_picorv32") / "picorv32.v", SIM / "picorv32" / "main.cpp"]
    options = [f"-G{name}=1" for name in ("COMPRESSED_ISA", "ENABLE_MUL", "ENABLE_DIV")]
    options += [f"-GPROGADDR_RESET={CODE_BASE}", "-Wno-fatal", *simulator.FOR_SPEED]
    binary = simulator.verilate("picorv32", files, options)

    with tempfile.TemporaryDirectory() as scratch:
        banks = {base: Path(scratch, f"{base:x}") for base in (CODE_BASE, DATA_BASE)}
        for base, image in banks.items():
            with image.open("wb") as file:
                for address, data in segments(program):
                    if address >> 28 == base >> 28:
                        file.seek(address - base)
                        file.write(data)
        process = subprocess.run([binary, *banks.values()], capture_output=True, text=True)
    if process.returncode:
        raise DeviceError(f"the program ended with status {process.returncode} on PicoRV32")
    output, cycles, seconds = process.stdout.rsplit(maxsplit=2)
    return Run(output, int(cycles), float(seconds))
