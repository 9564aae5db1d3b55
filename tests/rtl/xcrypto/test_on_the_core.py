"""What XCrypto's proofs leave out: products, the CSRs, traps through the core, and cycles."""

import functools
import operator
import random

import pytest
from rtl.cpu.test_protection import (
    AREA,
    ILLEGAL,
    LOAD_FAULT,
    MACHINE_DONE,
    NAPOT,
    STORE_FAULT,
    USER_DONE,
    as_machine,
    as_user,
    napot,
    read,
    write,
)
from rtl.xcrypto.programs import CORNERS, set_register

from keytile.xcrypto.encodings import CLASSES, INSTRUCTIONS, NAMES
from rtl.cpu import bench, test_protection, test_timing

HEADER = '#include "kt_xcrypto.h"\n'
MXCSR, UXCSR, FEATURES = 0x7C0, 0xCC0, 0xFFE0
USERS, OFF, INITIAL, CLEAN, DIRTY = 3, 0, 8, 16, 24
STORE_MISALIGNED = 6


def reports(code):
    return test_protection.reports(HEADER + code)


def show(*registers):
    return "".join(f"xc.xcr2gpr a0, {name}; report(a0)\n" for name in registers)


def carryless(a, b):
    return functools.reduce(operator.xor, (a << n for n in range(32) if b >> n & 1), 0)


@pytest.mark.parametrize(
    ("name", "times", "plus"),
    [("mul", operator.mul, operator.add), ("clmul", carryless, operator.xor)],
)
def test_products_are_pythons(name, times, plus):
    rng, code, expected = random.Random(name), HEADER, []
    pairs = [(a, b) for a in CORNERS for b in CORNERS]
    for a, b in pairs + [(rng.getrandbits(32), rng.getrandbits(32)) for _ in range(400)]:
        c = rng.choice([0xFFFF_FFFF, rng.getrandbits(32)])
        code += f"{set_register('c2', a)}; {set_register('c3', b)}; {set_register('c4', c)}\n"
        code += f"xc.m{name}.3 c0, c2, c3, c4; {show('c1', 'c0')}"
        expected += divmod(plus(times(a, b), c), 2**32)
        for width, letter in list(NAMES["width"].items())[2:]:
            bits = 2**width
            lanes = {n: times((a >> n) % 2**bits, (b >> n) % 2**bits) for n in range(0, 32, bits)}
            for half, shift in (("l", 0), ("h", bits)):
                code += f"xc.p{name}.{half} {letter}, c0, c2, c3; {show('c0')}"
                expected.append(sum((lane >> shift) % 2**bits << n for n, lane in lanes.items()))
    assert bench.run(bench.program(code)) == expected


def test_reset_leaves_zeros_and_only_machine_mode_may_run_it():
    code = read(MXCSR) + show(*NAMES["xcr"].values()) + as_user("xc.init")
    assert reports(code)[:-1] == [FEATURES | INITIAL, *[0] * 16, ILLEGAL]


def test_xs_follows_the_registers():
    steps = ["xc.ld.liu c3, 7", write(MXCSR, CLEAN), "xc.st.w c3, 0, s0", "xc.ld.w c3, 0, s0"]
    code = "".join(f"{step}\n{read(MXCSR)}" for step in [*steps, "xc.init"])
    states = [DIRTY, CLEAN, CLEAN, DIRTY, INITIAL]
    assert reports(f"li s0, {AREA}; {code}") == [FEATURES | state for state in states]


@pytest.mark.parametrize(("state", "left"), [(INITIAL, 0), (CLEAN, 7)])
def test_off_refuses_everything_and_initial_then_clears(state, left):
    code = f"xc.ld.liu c3, 7; {write(MXCSR, OFF)} {as_machine('xc.init')}"
    cause, _, value = reports(code + write(MXCSR, state) + show("c3"))
    assert (cause, value) == (ILLEGAL, left)


def test_user_mode_sees_only_what_it_is_given():
    given = write(MXCSR, INITIAL | USERS) + as_user(f"xc.ld.liu c0, 5; {show('c0')} {read(UXCSR)}")
    assert reports(as_user(read(UXCSR)) + given) == [
        *(0, *USER_DONE),
        *(5, FEATURES | DIRTY | USERS, *USER_DONE),
    ]


@pytest.mark.parametrize(
    "attempt",
    [
        as_user(f"csrr a0, {MXCSR}"),
        as_user(f"csrwi {UXCSR}, 3"),
        as_machine(f"csrsi {MXCSR}, 1"),
        as_machine("xc.rngsamp c3"),
        as_machine("xc.rngseed c3"),
        as_machine("xc.ext c3, c3, 20, 13"),
        as_machine("xc.ldr.hu c3, 3, zero, zero"),
        as_machine(".insn 4, 0xc60001ab"),  # xc.padd c3, c0, c0, with lanes of 64 bits.
    ],
)
def test_an_illegal_instruction_changes_nothing(attempt):
    cause, _, *after = reports(f"xc.ld.liu c3, 7; {attempt} {show('c3')} {read(MXCSR)}")
    assert (cause, after) == (ILLEGAL, [7, FEATURES | DIRTY])


@pytest.mark.parametrize("position", range(4))
def test_a_gather_that_the_pmp_refuses_names_the_byte_and_keeps_its_register(position):
    rules = napot(32, 0) + write("pmpaddr1", -1) + f"li t0, {(NAPOT | 7) << 8}; csrs pmpcfg0, t0\n"
    code = f"{rules} {write(MXCSR, INITIAL | USERS)} li s0, {AREA}; xc.ld.liu c3, 7\n"
    code += f"{set_register('c1', 0x41414141 ^ 0x40 << 8 * position)}\n"
    code += as_user("xc.gather.b c3, c1, s0") + as_user("xc.scatter.b c3, c1, s0") + show("c3")
    assert reports(code) == [LOAD_FAULT, AREA + 1, STORE_FAULT, AREA + 1, 7]


def test_a_bus_error_is_precise():
    code = "xc.ld.liu c3, 7;" + as_machine("xc.ld.w c3, 8, zero; xc.ld.liu c3, 9") + show("c3")
    assert reports(code) == [LOAD_FAULT, 8, 7]


@pytest.mark.parametrize(
    ("offsets", "outcome"),
    [(0x0005_0000, [STORE_MISALIGNED, AREA + 5, 0]), (0x0004_0000, [*MACHINE_DONE, 7])],
)
def test_a_scatter_stores_nothing_if_either_half_is_misaligned(offsets, outcome):
    code = f"li s0, {AREA}; sw zero, 0(s0); xc.ld.liu c3, 7; {set_register('c1', offsets)}\n"
    assert (
        reports(code + as_machine("xc.scatter.h c3, c1, s0") + "lw a0, 0(s0); report(a0)")
        == outcome
    )


@pytest.mark.parametrize(
    ("code", "count"),
    [
        (".rept 10; xc.ld.w c0, 0, s0; xc.mmul.3 c0, c0, c0, c1; .endr", 20),
        (".rept 10; xc.st.w c0, 0, s0; .endr", 10),
        ("xc.init; xc.st.w c0, 0, s0", 3),
        ("xc.gather.b c0, c1, s0", 5),
        ("xc.scatter.h c0, c1, s0", 3),
    ],
)
def test_a_sequence_takes_its_documented_time(code, count):
    assert test_timing.cycles(f"{HEADER} li s0, {AREA}; {test_timing.timed(code)}") == [count]


def test_any_other_instruction_takes_one_cycle_whatever_its_operands():
    accesses = ("xc.ld.", "xc.ldr", "xc.st", "xc.gather", "xc.scatter")
    others = [each for each in INSTRUCTIONS if not each.mnemonic.startswith(accesses)]
    words = [each.match | 0x6000_0000 & ~each.mask for each in others if each not in CLASSES["RND"]]
    code = "".join(
        f"{set_register('c0', value)}; {test_timing.timed(f'.insn 4, {word}')}"
        for word in words
        for value in CORNERS
    )
    assert set(test_timing.cycles(HEADER + code)) == {1}
