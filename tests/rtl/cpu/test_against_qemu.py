"""Programs that must leave the same signature on the core as on QEMU.

The core runs them in user mode and under interrupts, with and without memory stalls.
"""

import random
import re
import shutil
import struct
import subprocess

import pytest

from rtl.cpu import bench, isa

QEMU = shutil.which("qemu-riscv32")
QEMU_CPU = "rv32,zba=true,zbb=true,zbc=true,zbs=true,zkn=true"
pytestmark = pytest.mark.skipif(not QEMU, reason="needs qemu-riscv32, from Debian's qemu-user")

SUITE = bench.VENDOR / "riscv-arch-tests" / "riscv-test-suite"
LEFT_OUT = ("sm3", "sm4", "cebreak")  # The core lacks Zks, and qemu-user lacks trap handlers.
ARCHITECTURE_TESTS = [
    pytest.param(path, id=path.stem, marks=() if path.match("aes*-01.S") else pytest.mark.regress)
    for extension in "IMCBK"
    for path in sorted((SUITE / "rv32i_m" / extension / "src").glob("*.S"))
    if not path.stem.startswith(LEFT_OUT)
]


def compare(text, folder, *options):
    """Runs a program on both, and returns the fewest interrupts that the core took."""
    source, program = folder / "program.S", folder / "program.elf"
    source.write_text(text)
    kernel = bench.HERE / "env" / "kernel.S"
    bench.link([kernel, source, "-Wl,--entry=rvtest_entry_point", *options], program)
    output = subprocess.check_output([QEMU, "-cpu", QEMU_CPU, program])
    expected = [word for (word,) in struct.iter_unpack("<I", output)]
    assert expected

    memory = bench.load(program)
    runs = [bench.run(memory, seed) for seed in (0, 1)]
    for *signature, _ in runs:
        assert signature == expected
    return min(interrupts for *_, interrupts in runs)


@pytest.mark.parametrize("path", ARCHITECTURE_TESTS)
def test_an_architecture_test_leaves_the_same_signature(path, tmp_path):
    text = path.read_text()
    if path.parent.parent.name != "C":
        text = f".option norvc\n{text}"
    # Clang cannot compare labels in `.if`. These comparisons only place padding that no test uses.
    for header in (SUITE / "env").glob("*.h"):
        (tmp_path / header.name).write_text(re.sub(r"&& \(label == \w+\)", "", header.read_text()))
    options = ["-DXLEN=32", "-DTEST_CASE_1=True", "-w"]
    compare(text, tmp_path, *options)


REGISTERS = ["zero", "a0", "a1", "a2", "a3", "a4"]
BINARY = [name for name in isa.BINARY if not name.startswith("czero")]  # QEMU 7.2 lacks Zicond.
SCRATCH_BYTES = 16


def random_step(rng):
    """An instruction or two, on so few registers that most depend on their neighbours."""
    pick = rng.choice
    rd, a, b = rng.choices(REGISTERS, k=3)
    access, size = pick([*isa.LOAD_BYTES.items(), *isa.STORE_BYTES.items()])
    branch = f"{pick(list(isa.BRANCH))} {a}, {b}"
    return pick(
        [
            f"li {rd}, {pick([rng.getrandbits(32), pick(isa.CORNERS)])}",
            f"{pick(BINARY)} {rd}, {a}, {b}",
            f"{pick(isa.CRYPTO_BINARY)} {rd}, {a}, {b}",
            f"{pick(isa.AES)} {rd}, {a}, {b}, {rng.randrange(4)}",
            f"{pick([*isa.UNARY, *isa.CRYPTO_UNARY])} {rd}, {a}",
            f"{pick(list(isa.IMMEDIATE))} {rd}, {a}, {rng.randrange(-2048, 2048)}",
            f"{pick(list(isa.SHIFT))} {rd}, {a}, {rng.randrange(32)}",
            f"{access} {rd}, {rng.randrange(0, SCRATCH_BYTES, size)}(s0)",
            f"lw {rd}, {rng.randrange(0, SCRATCH_BYTES, 4)}(s0)",
            f"{branch}, 1f; addi {rd}, {rd}, 1; 1:",
            f"j 2f; 1: j 3f; 2: {branch}, 1b; addi {rd}, {rd}, 1; 3:",
            f"la t1, 1f; jalr {rd}, t1; unimp; 1:",
        ]
    )


def random_program(seed, steps=3000):
    """Its signature is the scratch memory, then the registers after every fourth step."""
    rng = random.Random(seed)
    stores = "".join(f"sw {name}, {4 * i}(s1); " for i, name in enumerate(REGISTERS))
    log = f"{stores} addi s1, s1, {4 * len(REGISTERS)}"
    lines = [f"li {name}, {rng.getrandbits(32)}" for name in REGISTERS]
    for _ in range(steps // 4):
        lines += [*(random_step(rng) for _ in range(4)), log]
    code = "\n".join(lines)
    return f"""
        #include "model_test.h"
        .global rvtest_entry_point
        rvtest_entry_point:
            la s0, begin_signature; addi s1, s0, {SCRATCH_BYTES}
            {code}
            RVMODEL_HALT
        RVMODEL_DATA_BEGIN
            .zero {SCRATCH_BYTES + steps * len(REGISTERS)}
        RVMODEL_DATA_END
        """


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.regress) for seed in range(2, 30))]
)
def test_a_random_program_goes_through_the_same_states(seed, tmp_path):
    assert compare(random_program(seed), tmp_path) > 200
