"""Compiles C and assembly for the SoC, with the runtime and the drivers."""

import os
import re
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum
from pathlib import Path

import ziglang

from keytile.build import cache, registers, toolchain, xcrypto
from keytile.build.tree import FIRMWARE
from keytile.errors import BuildError

CPU = "generic_rv32+m+c+zicsr+zifencei+zba+zbb+zbc+zbs+zicond+zkn+zkt"
STRICT = ("-std=c11", "-Wall", "-Wextra", "-Werror")
"""How the project's own C is compiled."""

_ZIG = Path(ziglang.__file__).with_name("zig")
_LIBRARY = (FIRMWARE / "runtime", FIRMWARE / "drivers", FIRMWARE / "csram", FIRMWARE / "root")
_PSA = FIRMWARE / "psa"
_TARGET = ("-target", "riscv32-freestanding-none", "-fno-sanitize=all")
_CODE: tuple[str, ...] = (
    "-O2",
    "-UNDEBUG",
    "-g",
    "-fomit-frame-pointer",
    "-falign-functions=4",  # So that a function takes the same cycles wherever it lands.
    "-ffunction-sections",
    "-fdata-sections",
)
_CODE += ("-fhosted", "-fno-builtin-stpcpy")  # Otherwise falling off the end of main is not zero.


class Layout(StrEnum):
    """Where a program lies. Each has a script in `firmware/runtime/layouts`."""

    SRAM = "sram"
    FLASH = "flash"
    BOARD = "board"


def link(
    sources: Sequence[Path],
    options: Sequence[str],
    program: Path,
    cpu: str = CPU,
    layout: Layout = Layout.SRAM,
) -> str:
    """Builds the ELF file `program`, and returns the compiler's warnings."""
    runtime = FIRMWARE / "runtime"
    script = _script([runtime / "layouts" / f"{layout}.ld", runtime / "link.ld"])
    options = [f"-DKT_LAYOUT_{layout.name}", *options]
    linking: list[str | Path] = ["-Wl,--gc-sections", "-T", script, _library(cpu), "-o", program]
    return zig("cc", *_compiling(cpu), *options, *(path.absolute() for path in sources), *linking)


def cached(
    files: Sequence[Path], options: Sequence[str], cpu: str = CPU, layout: Layout = Layout.SRAM
) -> Path:
    """The ELF file of the program with these sources and headers."""

    def build(folder: Path) -> None:
        beside = sorted({f"-I{path.parent}" for path in files})
        link(_sources(files), [*beside, *options], folder / "program.elf", cpu, layout)

    ingredients: list[cache.Ingredient] = [*files, *options, layout, str(_library(cpu))]
    return cache.cached("firmware", ingredients, build) / "program.elf"


def built_in(
    folders: Sequence[str], options: Sequence[str] = (), layout: Layout = Layout.SRAM
) -> Path:
    """The ELF file of the program in these folders of `firmware`."""
    files = _files([FIRMWARE / name for name in folders])
    return cached(files, [*STRICT, *options], layout=layout)


def standalone(files: Sequence[Path], scripts: Sequence[Path], cpu: str) -> Path:
    """The smallest ELF file of a program that brings its own start and its linker's script."""
    options = [*_compiling(cpu), *STRICT, "-Os", "-falign-functions=2", "-Wl,--gc-sections"]

    def build(folder: Path) -> None:
        zig("cc", *options, *_sources(files), "-T", _script(scripts), "-o", folder / "program.elf")

    ingredients: list[cache.Ingredient] = [*files, *scripts, *_files(_LIBRARY), *options]
    return cache.cached("firmware", ingredients, build) / "program.elf"


def _script(parts: Sequence[Path]) -> Path:
    def build(folder: Path) -> None:
        (folder / "link.ld").write_bytes(b"".join(part.read_bytes() for part in parts))

    return cache.cached("firmware", parts, build) / "link.ld"


def _library(cpu: str) -> Path:
    files = _files([*_LIBRARY, _PSA])

    def build(folder: Path) -> None:
        def compile_one(source: Path) -> Path:
            target = folder / f"{source.name}.o"
            zig("cc", *_compiling(cpu), *STRICT, "-c", source, "-o", target)
            return target

        toolchain.announce("Compiling the runtime and the drivers (once)")
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            zig("ar", "rcs", folder / "libkeytile.a", *pool.map(compile_one, _sources(files)))

    ingredients: list[cache.Ingredient] = [*files, Path(__file__), *_compiling(cpu)]
    ingredients.append(f"{_ZIG.stat().st_size} bytes of zig")
    return cache.cached("firmware", ingredients, build) / "libkeytile.a"


def _files(folders: Sequence[Path]) -> list[Path]:
    return sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())


def _sources(files: Sequence[Path]) -> list[Path]:
    return [path for path in files if path.suffix in (".c", ".S")]


def _compiling(cpu: str) -> list[str]:
    return [*_TARGET, f"-mcpu={cpu}", *_CODE, *includes()]


def includes() -> list[str]:
    """The options that find the headers of the runtime, the drivers and the registers."""
    folders = [FIRMWARE / "runtime" / "include", *_LIBRARY[1:], registers.generated()]
    psa = f"-isystem{_PSA / 'include'}"  # After every -I, so a program may bring its own.
    return [*(f"-I{folder}" for folder in (*folders, xcrypto.generated())), psa]


def zig(*arguments: str | Path) -> str:
    """Runs the compiler or the archiver, and returns its warnings."""
    zig_cache = str(cache.root() / "zig")
    process = subprocess.run(
        [_ZIG, *arguments],
        env=os.environ | {"ZIG_GLOBAL_CACHE_DIR": zig_cache, "ZIG_LOCAL_CACHE_DIR": zig_cache},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
    )
    if process.returncode:
        errors = re.findall(r".*\berror: .*", process.stderr)
        raise BuildError(errors[0] if errors else f"the compiler failed: {process.stderr[:200]}")
    return process.stderr
