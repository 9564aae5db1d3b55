"""The secure element's ROM and the first stage, each built small and without the runtime."""

import functools
import struct
from pathlib import Path

from elftools.elf.elffile import ELFFile

from keytile.build import cache, firmware
from keytile.build.tree import FIRMWARE

ROM_PACKAGE = "kt_boot_rom_pkg"

_MINIMAL_CPU = "generic_rv32+c+zicsr+zba+zbb+zbs"
_SHARED = ["job", "tile", "key", "vault", "hash", "random", "management"]


@functools.cache
def first_stage() -> bytes:
    """What provisioning encrypts into the OTP."""
    drivers = [*_SHARED, "pubkey", "lattice", "flash", "spi"]
    stage = b"".join(_sections("stage", drivers, firmware.CPU, [FIRMWARE / "root" / "kt_image.c"]))
    return stage + bytes(-len(stage) % 16)


@functools.cache
def rom_package() -> Path:
    """The file with the ROM."""
    code, constants = _sections("rom", [*_SHARED, "aes"], _MINIMAL_CPU, [])
    functions = _function("code_at", code, 0), _function("constant_at", constants, len(code) // 4)
    text = "\n".join([f"package {ROM_PACKAGE};", *functions, "endpackage\n"])

    def build(folder: Path) -> None:
        (folder / f"{ROM_PACKAGE}.sv").write_text(text)

    return cache.cached("rom", [text], build) / f"{ROM_PACKAGE}.sv"


def _sections(name: str, drivers: list[str], cpu: str, extra: list[Path]) -> tuple[bytes, bytes]:
    """A program's code, and the constants that follow it."""
    boot = FIRMWARE / "boot"
    files = [boot / "start.S", *sorted((boot / name).glob("*.[ch]")), *extra]
    files += [FIRMWARE / "drivers" / f"kt_{driver}.c" for driver in drivers]
    files.append(FIRMWARE / "runtime" / "string.c")
    program = firmware.standalone(files, [boot / name / "memory.ld", boot / "link.ld"], cpu)
    with program.open("rb") as file:
        code, constants = map(ELFFile(file).get_section_by_name, (".text", ".rodata"))
        assert code
        assert constants
        return code.data().ljust(constants["sh_addr"] - code["sh_addr"], b"\0"), constants.data()


def _function(name: str, content: bytes, first: int) -> str:
    words = [f"32'h{word:x}" for (word,) in struct.iter_unpack("<I", content)]
    table, listed = name.title().replace("_", ""), ",\n".join(words)
    return f"""\
localparam logic [31:0] {table}[{len(words)}] = '{{{listed}}};
function automatic logic [31:0] {name}(logic [11:0] word);
logic [11:0] index = word - 12'd{first};
return index < {len(words)} ? {table}[index[{(len(words) - 1).bit_length() - 1}:0]] : '0;
endfunction"""
