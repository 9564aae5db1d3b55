"""XCrypto's own benchmarks: with it, in portable C and with scalar crypto, on two cores."""

import functools
import random
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from keytile import reference
from keytile.bench import peers
from keytile.bench.rig import Rig, Row
from keytile.build import firmware
from keytile.build.tree import FIRMWARE
from keytile.config import Config
from keytile.device.program import run_program

_INPUT = random.Random("xcrypto").randbytes(128)
_BLOCK, _KEY = _INPUT[:16], _INPUT[16:32]
_A, _B = (int.from_bytes(_INPUT[at : at + 32], "little") for at in (0, 32))

_KECCAK400_OF_ZEROS = (
    "f509ac40a90ff5149fe8a0ecd15b7078f0ef8fbf3703526075"
    "dcc90e76e74652a159815d956d146e3e63ee58ff714c718eb3"
)
"""From the Keccak team's KeccakF-400-IntermediateValues.txt."""

_PRINCE = struct.pack("<2Q", 0x9FB51935FC3DF524, 0xAE25AD3CA8FA9CCF)
"""The third and fifth of its designers' test vectors."""


@dataclass(frozen=True)
class Kernel:
    """A line that firmware/xcrypto/main.c prints, and the result that it must have."""

    name: str
    workload: str
    expected: Callable[[], bytes]
    vias: tuple[str, ...] = ("xcrypto", "c")
    rounds: int = 1
    """The figures are those of one."""


def _aes(name: str, how: str, vias: tuple[str, ...]) -> Iterator[Kernel]:
    ciphertext = functools.partial(reference.aes, "ecb", _KEY, _BLOCK)
    yield Kernel(f"{name}-encrypt", f"Encrypt one AES-128 block{how}", ciphertext, vias)
    yield Kernel(f"{name}-decrypt", f"Decrypt one AES-128 block{how}", lambda: _BLOCK, vias)


def _sha256(size: int) -> Kernel:
    expected = functools.partial(reference.digest, "sha256", _INPUT[:size])
    return Kernel(f"sha256-{size}", f"SHA-256 of {size} B, with padding", expected, _ALL)


def _number(name: str, noun: str, value: int, words: int) -> Kernel:
    expected = (value % 2 ** (32 * words)).to_bytes(4 * words, "little")
    return Kernel(name, f"256-bit {noun}", lambda: expected)


_ALL = ("xcrypto", "c", "zkn")
KERNELS = (
    *_aes("aes128", ", with the keys expanded", _ALL),
    *_aes("aes128-gather", " without AES instructions", ("xcrypto",)),
    _sha256(128),
    _sha256(32),
    Kernel(
        "keccak1600-round",
        "One round of Keccak-p[1600]",
        lambda: reference.digest("shake128", _INPUT, 200)[168:],
        _ALL,
        rounds=24,
    ),
    Kernel(
        "keccak400-round",
        "One round of Keccak-p[400]",
        lambda: bytes.fromhex(_KECCAK400_OF_ZEROS),
        rounds=20,
    ),
    Kernel("prince", "Encrypt one PRINCE block", lambda: _PRINCE),
    _number("add256", "addition", _A + _B, 9),
    _number("sub256", "subtraction", _A - _B, 9),
    _number("mul256", "multiplication", _A * _B, 16),
)


def rows() -> Iterator[Row]:
    """Each kernel with XCrypto, and the same with suffixes for what it is compared with."""
    for kernel in KERNELS:
        name, workload = f"xcrypto-{kernel.name}", kernel.workload
        measure = functools.partial(_measure, kernel)
        yield Row(
            name, workload, functools.partial(measure, 2, False), via="xcrypto", vias=kernel.vias
        )
        for suffix, note, via, level, picorv32 in (
            ("o2", "in C at -O2", "c", 2, False),
            ("o3", "in C at -O3", "c", 3, False),
            ("zkn", "with scalar crypto", "zkn", 2, False),
            ("picorv32", "on PicoRV32", "xcrypto", 2, True),
            ("picorv32-o2", "on PicoRV32 in C at -O2", "c", 2, True),
            ("picorv32-o3", "on PicoRV32 in C at -O3", "c", 3, True),
        ):
            if via in kernel.vias:
                other = functools.partial(measure, level, picorv32)
                yield Row(f"{name}:{suffix}", f"{workload}, {note}", other, via=via)


def _measure(kernel: Kernel, level: int, picorv32: bool, rig: Rig, row: Row) -> float:
    program = _program(row.via, level, picorv32)
    address, cycles, instructions, result = _run(program, picorv32, row.config)[kernel.name]
    row.check(bytes.fromhex(result), kernel.expected())
    rig.details[row.name] = {
        "instructions": round(int(instructions) / kernel.rounds),
        "code_bytes": _code_bytes(program, int(address)),
    }
    return round(int(cycles) / kernel.rounds)


@functools.cache
def _program(via: str, level: int, picorv32: bool) -> Path:
    files = [*(FIRMWARE / "xcrypto").iterdir(), *(FIRMWARE / "kernels").iterdir()]
    if picorv32:
        files = [path for path in files if "zkn" not in path.name and path.stem != "keccak_rounds"]
        files.append(peers.PICORV32_START)
    options = [*firmware.STRICT, f"-DVIA={via}", f"-DVIA_{via}"]
    options += ["-Xclang", f"-O{level}"]  # zig cc itself takes -O3 for -O2.
    options.append(f"-DINPUT={','.join(map(str, _INPUT))}")
    return firmware.cached(sorted(files), options, peers.PICORV32_CPU if picorv32 else firmware.CPU)


@functools.cache
def _run(program: Path, picorv32: bool, config: Config) -> dict[str, list[str]]:
    if picorv32:
        text = peers.run_on_picorv32(program, xcrypto=True).output
    else:
        output = bytearray()
        run_program(program, output.extend, config)
        text = output.decode()
    return {name: figures for name, *figures in map(str.split, text.splitlines())}


def _code_bytes(program: Path, address: int) -> int:
    """The size of the function at an address. Only the Keccak with scalar crypto calls another."""
    with program.open("rb") as file:
        table = ELFFile(file).get_section_by_name(".symtab")
        assert isinstance(table, SymbolTableSection)
        functions = [each for each in table.iter_symbols() if each["st_info"]["type"] == "STT_FUNC"]
    (kernel,) = (each for each in functions if each["st_value"] == address)
    called = [each for each in functions if each.name == f"kt_{kernel.name}_rounds"]
    return sum(each["st_size"] for each in (kernel, *called))
