"""Each computing instruction by itself, and which encodings count as one."""

import random
import struct

import pytest

from rtl.cpu import bench, isa
from support import blocks

OPERANDS = isa.CORNERS + [random.Random(seed).getrandbits(32) for seed in range(8)]
ONE_BIT_AND_RUNS = [value for i in range(32) for value in (1 << i, isa.MASK >> i, -1 << i)]


def check(cases):
    """Each case is code that leaves a result in a0, and that result."""
    code = "\n".join(f"{code}; report(a0)" for code, _ in cases)
    reports = bench.run(bench.program(code))
    for (code, expected), report in zip(cases, reports, strict=True):
        assert report == expected & isa.MASK, code


@pytest.mark.parametrize("name", isa.BINARY)
def test_an_instruction_with_two_registers_follows_the_manual(name):
    pairs = [(a, b) for a in OPERANDS for b in OPERANDS]
    check(
        [(f"li a1, {a}; li a2, {b}; {name} a0, a1, a2", isa.BINARY[name](a, b)) for a, b in pairs]
    )


@pytest.mark.parametrize("name", isa.SHIFT)
def test_a_shift_by_a_constant_follows_the_manual(name):
    pairs = [(a, n) for a in OPERANDS for n in range(32)]
    check([(f"li a1, {a}; {name} a0, a1, {n}", isa.SHIFT[name](a, n)) for a, n in pairs])


@pytest.mark.parametrize("name", isa.UNARY)
def test_an_instruction_with_one_register_follows_the_manual(name):
    values = [value & isa.MASK for value in OPERANDS + ONE_BIT_AND_RUNS]
    check([(f"li a1, {a}; {name} a0, a1", isa.UNARY[name](a)) for a in values])


def test_every_other_computing_encoding_is_illegal():
    known = [f"{name} zero, zero, zero" for name in [*isa.BINARY, *isa.CRYPTO_BINARY]]
    known += [f"{name} zero, zero, zero, {n}" for name in isa.AES for n in range(4)]
    known += [f"{name} zero, zero, {n}" for name in isa.SHIFT for n in range(32)]
    known += [f"{name} zero, zero" for name in [*isa.UNARY, *isa.CRYPTO_UNARY]]
    legal = {word for (word,) in struct.iter_unpack("<I", bench.encode(known))}

    op = [funct7 << 25 | funct3 << 12 | 0x33 for funct7 in range(128) for funct3 in range(8)]
    op_imm = [funct12 << 20 | funct3 << 12 | 0x13 for funct12 in range(4096) for funct3 in (1, 5)]
    code = "\n".join(f".4byte {word}" for word in op + op_imm)
    skip = "csrr t0, mtval; report(t0); csrr t0, mepc; addi t0, t0, 4; csrw mepc, t0; mret"
    assert set(op + op_imm) - set(bench.run(bench.program(code, skip))) == legal


def test_every_compressed_encoding_expands_as_the_assembler_has_it(tmp_path):
    blocks.simulate("kt_cpu_expander", "rtl.cpu.expander_cases", tmp_path)
