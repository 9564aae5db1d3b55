"""All 49,152 compressed encodings, against the assembler's encoding of both forms."""

import struct
from itertools import product

import cocotb
from cocotb.triggers import Timer

from rtl.cpu import bench

ALL = [f"x{i}" for i in range(32)]
SHORT = ALL[8:16]
SIX_BITS = range(-32, 32)


def forms():
    """Each compressed instruction, hints included, and the one that it stands for."""
    for rd, n in product(SHORT, range(4, 1024, 4)):
        yield f"c.addi4spn {rd}, sp, {n}", f"addi {rd}, sp, {n}"
    for name, data, base, n in product(["lw", "sw"], SHORT, SHORT, range(0, 128, 4)):
        yield f"c.{name} {data}, {n}({base})", f"{name} {data}, {n}({base})"
    for name, data, n in product(["lw", "sw"], ALL, range(0, 256, 4)):
        if (name, data) != ("lw", "x0"):
            yield f"c.{name}sp {data}, {n}(sp)", f"{name} {data}, {n}(sp)"

    for rd, n in product(ALL, SIX_BITS):
        yield f"c.addi {rd}, {n}", f"addi {rd}, {rd}, {n}"
        yield f"c.li {rd}, {n}", f"addi {rd}, zero, {n}"
        if n and rd == "x2":
            yield f"c.addi16sp sp, {16 * n}", f"addi sp, sp, {16 * n}"
        elif n:
            yield f"c.lui {rd}, {n % 2**20}", f"lui {rd}, {n % 2**20}"
    for name, registers, constants in [
        ("slli", ALL, range(32)),
        ("srli", SHORT, range(32)),
        ("srai", SHORT, range(32)),
        ("andi", SHORT, SIX_BITS),
        *((name, SHORT, SHORT) for name in ("sub", "xor", "or", "and")),
        ("add", ALL, ALL[1:]),
    ]:
        for rd, operand in product(registers, constants):
            yield f"c.{name} {rd}, {operand}", f"{name} {rd}, {rd}, {operand}"
    for rd, rs in product(ALL, ALL[1:]):
        yield f"c.mv {rd}, {rs}", f"add {rd}, zero, {rs}"

    for n in range(-2048, 2048, 2):
        yield f"c.j {n}", f"jal zero, {n}"
        yield f"c.jal {n}", f"jal ra, {n}"
    for name, rs, n in product(["beq", "bne"], SHORT, range(-256, 256, 2)):
        yield f"c.{name}z {rs}, {n}", f"{name} {rs}, zero, {n}"
    for rs in ALL[1:]:
        yield f"c.jr {rs}", f"jalr zero, 0({rs})"
        yield f"c.jalr {rs}", f"jalr ra, 0({rs})"
    yield "c.ebreak", "ebreak"


@cocotb.test()
async def a_legal_encoding_expands_and_any_other_stays_as_it_is(dut):
    short, long = zip(*forms(), strict=True)
    halves = struct.unpack(f"<{len(short)}H", bench.encode(short))
    words = struct.unpack(f"<{len(long)}I", bench.encode(long))
    expansions = dict(zip(halves, words, strict=True))

    for half in (half for half in range(2**16) if half % 4 != 3):
        dut.bits_i.value = 0xA5A5_0000 | half
        await Timer(1)
        assert int(dut.instruction_o.value) == expansions.get(half, half), hex(half)
