"""Exceptions: their cause, address and value, and that they are precise."""

import pytest
from rtl.cpu.bench import MEMORY_BASE, MEMORY_END

from rtl.cpu import bench

pytestmark = pytest.mark.usefixtures("each_form")

NOWHERE = 0x4000_0000

# The exception codes of the privileged manual.
FETCH_FAULT, ILLEGAL, BREAKPOINT, LOAD_MISALIGNED, LOAD_FAULT = 1, 2, 3, 4, 5
STORE_MISALIGNED, STORE_FAULT, ECALL = 6, 7, 11

DESCRIBE = """
    csrr t0, mcause; report(t0)
    csrr t0, mepc; report(t0)
    csrr t0, mtval; report(t0)
"""


def trap(instruction, followed_by="li a0, 2; report(a0); csrw mscratch, a0"):
    """Runs `instruction` with a0 = 1, checks that nothing changed, and returns mcause and mtval."""
    code = f"""
        li s0, {MEMORY_END - 8}; li s1, {NOWHERE}; la s2, 1f
        sw zero, 0(s0); csrw mscratch, zero
        li a0, 1
        csrr s3, minstret
     1: {instruction}
        {followed_by}
        j unexpected_trap
    """
    handler = f"""
        csrr t1, minstret
        {DESCRIBE}
        report(s2); report(a0)
        lw t0, 0(s0); report(t0)
        csrr t0, mscratch; report(t0)
        sub t1, t1, s3; report(t1)
        RVTEST_PASS
    """
    cause, epc, value, address, *state = bench.run_with_stalls(bench.program(code, handler))
    assert epc == address
    assert state == [1, 0, 0, 2]  # The two that retired are the csrr and the jump to the handler.
    return cause, "pc" if value == address else value


@pytest.mark.parametrize(
    ("instruction", "cause", "value"),
    [
        ("ecall", ECALL, 0),
        (".option exact; ebreak; .option noexact", BREAKPOINT, "pc"),
        ("c.ebreak", BREAKPOINT, "pc"),
        ("lw a0, 2(s0)", LOAD_MISALIGNED, MEMORY_END - 6),
        ("lhu a0, 1(s0)", LOAD_MISALIGNED, MEMORY_END - 7),
        ("sw a0, 1(s0)", STORE_MISALIGNED, MEMORY_END - 7),
        ("sh a0, 3(s0)", STORE_MISALIGNED, MEMORY_END - 5),
        ("lw a0, 1(s1)", LOAD_MISALIGNED, NOWHERE + 1),
        ("lb a0, 3(s1)", LOAD_FAULT, NOWHERE + 3),
        ("lw zero, 0(s1)", LOAD_FAULT, NOWHERE),
        ("sh a0, 2(s1)", STORE_FAULT, NOWHERE + 2),
    ],
)
def test_an_exception_is_precise(instruction, cause, value):
    assert trap(instruction) == (cause, value)


ILLEGAL_ENCODINGS = {
    "zeros": 0x0000,
    "c.flw": 0x6108,
    "ones": 0xFFFF_FFFF,
    "ld": 0x0004_3503,
    "sd": 0x00A4_3023,
    "amoadd.w": 0x00A4_252F,
    "branch with funct3 2": 0xFE00_2EE3,
    "jalr with funct3 1": 0x0004_1567,
    "sret": 0x1020_0073,
    "ecall with rd": 0x0000_0573,
    "read of satp": 0x1800_2573,
    "write to cycle": 0xC005_1573,
    "set in mhartid": 0xF145_2573,
}


@pytest.mark.parametrize("name", ILLEGAL_ENCODINGS)
def test_an_illegal_instruction_shows_in_mtval(name):
    bits = ILLEGAL_ENCODINGS[name]
    assert trap(f".{4 if bits % 4 == 3 else 2}byte {bits}") == (ILLEGAL, bits)


@pytest.mark.parametrize(
    "follower",
    ["sw a0, 0(s0)", "csrw mscratch, a0", "div a0, s0, s1", "jr s1", "mret", "wfi", "ecall"],
)
def test_a_late_bus_error_still_cancels_the_next_instruction(follower):
    assert trap("lw a0, 0(s1)", followed_by=follower) == (LOAD_FAULT, NOWHERE)


def run_at_the_end_of_memory(half):
    code = f"""
        li s0, {MEMORY_END - 2}; li t0, {half}; sh t0, 0(s0)
        fence.i
        jalr s0
        report(s0)
    """
    return bench.run_with_stalls(bench.program(code, f"{DESCRIBE}; RVTEST_PASS"))


def test_a_jump_to_nowhere_faults_at_its_target():
    memory = bench.program(f"li t0, {NOWHERE + 2}; jr t0", f"{DESCRIBE}; RVTEST_PASS")
    assert bench.run_with_stalls(memory) == [FETCH_FAULT, NOWHERE + 2, NOWHERE + 2]


def test_a_fault_in_the_second_half_of_an_instruction_names_that_half():
    first_half_of_nop = 0x0013
    assert run_at_the_end_of_memory(first_half_of_nop) == [FETCH_FAULT, MEMORY_END - 2, MEMORY_END]


def test_fetching_past_the_end_of_memory_is_no_fault():
    c_ret = 0x8082
    assert run_at_the_end_of_memory(c_ret) == [MEMORY_END - 2]


def test_fetching_along_a_wrong_guess_is_no_fault():
    memory = bench.program("1: auipc a0, 0; .option exact; bne zero, zero, -2048; report(a0)")
    [address] = bench.run_with_stalls(memory)
    assert address - 2048 < MEMORY_BASE
