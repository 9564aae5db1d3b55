"""What one block costs on the bare AES core when it travels over SPI, measured on the RTL."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from keytile import reference
from keytile.build import sources
from keytile.build.simulator import verilate
from keytile.build.tree import SIM
from keytile.errors import CheckError, DeviceError

CLOCK_RATIO = 4
"""System-clock cycles per SPI clock: the fewest that `kt_aes_spi` allows."""

_TOP = "kt_aes_spi"
_KEY_128, _ENCRYPT, _READ = b"\x01", b"\x03", b"\x05"


@dataclass(frozen=True)
class _Reply:
    payload: bytes
    cycles: int


def block_cycles() -> int:
    """The system-clock cycles to send one AES-128 block and read its ciphertext, key loaded."""
    key, block = bytes(range(16)), bytes(range(16, 32))
    _, sent, read = _exchange(_KEY_128 + key, _ENCRYPT + block, _READ + bytes(16))
    if read.payload != reference.aes("ecb", key, block):
        raise CheckError("the AES core returned a wrong block over SPI")
    return sent.cycles + read.cycles


def _exchange(*frames: bytes) -> list[_Reply]:
    command = [str(_simulator()), str(CLOCK_RATIO), *(frame.hex() for frame in frames)]
    process = subprocess.run(command, capture_output=True, text=True)
    if process.returncode:
        raise DeviceError(f"the SPI simulator exited with status {process.returncode}")
    lines = map(str.split, process.stdout.splitlines())
    return [_Reply(bytes.fromhex(received)[1:], int(cycles)) for received, cycles in lines]


def _simulator() -> Path:
    files = [*sources.file_list(_TOP), SIM / "aes_spi" / "main.cpp"]
    return verilate(_TOP, files, ["-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0"])
