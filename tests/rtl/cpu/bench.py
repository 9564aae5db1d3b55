"""Builds programs for kt_cpu_bench and runs them."""

import functools
import re
import struct
import subprocess
import sys
from pathlib import Path

import pythondata_cpu_ibex
from elftools.elf.elffile import ELFFile

from keytile.build import cache, sources, toolchain
from keytile.build.tree import RTL

HERE = Path(__file__).parent
VENDOR = Path(pythondata_cpu_ibex.data_location) / "vendor"
RISCV_TESTS = VENDOR / "riscv-tests" / "isa"

CPU = "generic_rv32+m+c+zicsr+zifencei+zba+zbb+zbs+zbkb+zicond"
INCLUDES = [HERE / "env", VENDOR / "riscv-test-env", RISCV_TESTS / "macros" / "scalar"]
MEMORY_BASE = 0x8000_0000

SEEDS = [0, 1, 2, 3]
"""Seed 0 is a memory that never stalls."""


@functools.cache
def simulator():
    top = "kt_cpu_bench"
    files = [RTL / "waivers.vlt", *sources.file_list(top, extra=HERE.glob("*.sv"))]
    files.append(HERE / "bench.cpp")
    command = ["verilator", "--cc", "--exe", "--build", "--top-module", top, "--Mdir", "."]
    command += ["--x-initial", "unique", "-MAKEFLAGS", "OPT_FAST=-O1 OPT_GLOBAL=-O0", *files]

    def build(folder):
        toolchain.run(command, folder=folder, log="build.log")

    return cache.cached("cpu-bench", [*command, toolchain.identity("verilator")], build) / f"V{top}"


def assemble(source, folder, *options):
    """Builds the program `source` and returns the memory's image."""
    elf, image = folder / "program.elf", folder / "program.hex"
    command = [sys.executable, "-m", "ziglang", "cc", "-target", "riscv32-freestanding-none"]
    command += [f"-mcpu={CPU}", "-nostdlib", f"-Wl,-T,{HERE / 'env' / 'link.ld'}"]
    command += [*(f"-I{path}" for path in INCLUDES), *options, source, "-o", elf]
    subprocess.run(command, check=True)

    lines = []
    with elf.open("rb") as file:
        for segment in ELFFile(file).iter_segments("PT_LOAD"):
            start = segment["p_paddr"] - MEMORY_BASE
            data = segment.data() + bytes(-segment["p_filesz"] % 4)
            lines += [f"@{start // 4:x}", *(f"{w:x}" for (w,) in struct.iter_unpack("<I", data))]
    image.write_text("\n".join(lines) + "\n")
    return image


def run(image, seed=0):
    """Runs an image, checks that it exits with zero, and returns the words that it reported."""
    command = [simulator(), f"+image={image}", f"+seed={seed}"]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout
    assert re.findall(r"exit (\d+)", output) == ["0"], f"seed {seed}: {output[-300:]}"
    return [int(word) for word in re.findall(r"report (\d+)", output)]
