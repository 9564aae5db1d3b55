"""The cycle counts that docs/cpu.md promises, with a memory that answers in one cycle."""

import pytest

from rtl.cpu import bench, isa


def timed(code):
    """Reports the cycles that `code` takes. It starts at a whole word."""
    return f".balign 4; csrr s1, cycle; {code}; csrr s2, cycle; sub s2, s2, s1; report(s2)\n"


def cycles(code):
    return [count - 1 for count in bench.run(bench.program(code))]


@pytest.mark.parametrize(
    ("code", "count"),
    [
        (".rept 20; add a0, a0, a1; .endr", 20),
        (".rept 10; c.nop; xori a0, a1, 1; .endr", 20),
        (".rept 20; sw a0, 4(s0); .endr", 20),
        (".rept 20; lw a0, 4(s0); .endr", 20),
        (".rept 10; lw a0, 0(s0); sw a0, 4(s0); .endr", 20),
        (".rept 20; mul a0, a0, a0; .endr", 20),
        ("addi a0, s0, 4; lw a0, 0(a0)", 2),
        ("lb a0, 0(s0); add a0, a0, a0", 2),
        ("lw a0, 0(s0); beqz a0, 1f; 1:", 2),
        ("lw a0, 0(s0); lw a0, 0(a0)", 3),
        ("lw a0, 0(s0); mul a0, a1, a0", 3),
        ("lw a0, 0(s0); clz a0, a0", 3),
        ("lw a0, 0(s0); aes32esmi a0, a0, a1, 0", 3),
        ("csrw pmpaddr0, a0", 2),
        ("j 1f; .balign 4; 1:", 1),
        ("j 1f; .balign 4; c.nop; 1:", 2),
        ("j 1f; .balign 4; c.nop; 1: c.nop", 2),
        ("bnez s0, 1f; .balign 4; 1:", 2),
        ("li a0, 10; .balign 4; 1: addi a0, a0, -1; bnez a0, 1b", 2 + 2 * 10 + 1),
        ("auipc a0, 0; jalr zero, 8(a0)", 3),
    ],
)
def test_a_sequence_takes_its_documented_time(code, count):
    setup = f"li s0, {bench.MEMORY_END - 8}; sw s0, 0(s0)"
    assert cycles(f"{setup}; {timed(code)}") == [count]


@pytest.mark.parametrize(
    ("names", "count"),
    [("mul mulh mulhsu mulhu", 1), ("div divu rem remu", 34), (" ".join(isa.CRYPTO_BINARY), 1)],
)
def test_time_does_not_depend_on_the_operands(names, count):
    code = "".join(
        f"li a0, {a}; li a1, {b}; {timed(f'{name} a2, a0, a1')}"
        for name in names.split()
        for a in isa.CORNERS
        for b in isa.CORNERS
    )
    assert set(cycles(code)) == {count}
