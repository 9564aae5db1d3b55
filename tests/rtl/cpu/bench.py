"""Builds programs for kt_cpu_bench and runs them."""

import functools
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import pythondata_cpu_ibex
from elftools.elf.elffile import ELFFile

from keytile.build import sources, xcrypto
from keytile.build.firmware import CPU
from keytile.build.simulator import verilate
from keytile.build.tree import SIM

HERE = Path(__file__).parent
VENDOR = Path(pythondata_cpu_ibex.data_location) / "vendor"
RISCV_TESTS = VENDOR / "riscv-tests" / "isa"

INCLUDES = [HERE / "env", VENDOR / "riscv-test-env", RISCV_TESTS / "macros" / "scalar"]
MEMORY_BASE = 0x8000_0000
MEMORY_END = 0x8020_0000


@functools.cache
def simulator(technology=sources.Technology.SIMULATION):
    top = "kt_cpu_bench"
    files = [*sources.file_list(top, technology, HERE.glob("*.sv")), HERE / "bench.cpp"]
    files.append(SIM / "soc" / "coverage.h")
    return verilate(
        top, files, ["--x-initial", "unique", "-MAKEFLAGS", "OPT_FAST=-O1 OPT_GLOBAL=-O0"]
    )


def link(arguments, program):
    """Builds the ELF file `program` from sources and options."""
    command = [sys.executable, "-m", "ziglang", "cc", "-target", "riscv32-freestanding-none"]
    command += [f"-mcpu={CPU}", "-nostdlib", f"-Wl,-T,{HERE / 'env' / 'link.ld'}"]
    includes = [f"-I{path}" for path in (*INCLUDES, xcrypto.generated())]
    subprocess.run([*command, *arguments, *includes, "-o", program], check=True)


def load(program):
    """The content of memory for an ELF file."""
    memory = b""
    with Path(program).open("rb") as file:
        for segment in ELFFile(file).iter_segments("PT_LOAD"):
            memory = memory.ljust(segment["p_paddr"] - MEMORY_BASE, b"\0") + segment.data()
    return memory


def build(source):
    """Assembles the file `source` and returns the content of memory."""
    with tempfile.NamedTemporaryFile(suffix=".elf") as elf:
        link([source], elf.name)
        return load(elf.name)


def assemble(text):
    """Like `build`, for the text of a file."""
    with tempfile.NamedTemporaryFile("w", suffix=".S") as source:
        print(text, file=source, flush=True)
        return build(source.name)


def encode(instructions):
    """The assembler's bytes for some instructions, with none compressed unasked."""
    start = ".global _start, unexpected_trap; .option exact; _start: unexpected_trap:"
    return assemble("\n".join([start, *instructions]))


def program(code, handler="j unexpected_trap"):
    """Builds a program that runs `code` and exits. Traps go to `handler`."""
    return assemble(f"""
        #include "riscv_test.h"
        #define report(register) sw register, REPORT(zero)
        RVTEST_CODE_BEGIN
            {code}
            RVTEST_PASS
        .global mtvec_handler
        mtvec_handler:
            {handler}
        """)


def run(memory, seed=0):
    """Runs a program, checks that it exits with zero, and returns the words that it reported."""
    words = struct.iter_unpack("<I", memory + bytes(-len(memory) % 4))
    with tempfile.NamedTemporaryFile("w") as image:
        print(*(f"{word:x}" for (word,) in words), file=image, flush=True)
        command = [simulator(), f"+image={image.name}", f"+seed={seed}"]
        output = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout
    assert re.findall(r"exit (\d+)", output) == ["0"], f"seed {seed}: {output[-300:]}"
    return [int(word) for word in re.findall(r"report (\d+)", output)]


def run_with_stalls(memory):
    """Like `run`, and checks that the program reports the same however memory stalls."""
    reports = run(memory)
    for seed in (1, 2, 3):
        assert run(memory, seed) == reports, f"seed {seed}"
    return reports
