"""The counters, and what the other registers hold."""

import pytest

from rtl.cpu import bench


def reports(code):
    return bench.run_with_stalls(bench.program(code))


@pytest.mark.parametrize(
    ("csr", "value"),
    [
        ("mstatus", 0x22_1888),
        ("misa", 0x4010_1106),
        ("mcounteren", 0b101),
        ("menvcfg", 0),
        ("pmpcfg0", 0x9F9F_9F9F),
        ("pmpcfg2", 0),
        ("pmpaddr0", 0x3FFF_FFF8),
        ("pmpaddr7", 0x3FFF_FFFF),
        ("pmpaddr8", 0),
        ("pmpaddr63", 0),
        ("mie", 0x888),
        ("mip", 0),
        ("mtvec", 0xFFFF_FFFC),
        ("mepc", 0xFFFF_FFFE),
        ("mcause", 0x8000_000F),
        ("mtval", 0xFFFF_FFFF),
        ("mscratch", 0xFFFF_FFFF),
        ("mhpmcounter3", 0),
        ("mhpmevent31", 0),
    ],
)
def test_a_register_keeps_only_the_bits_that_it_has(csr, value):
    assert reports(f"li t0, -1; csrw {csr}, t0; csrr t0, {csr}; report(t0)") == [value]


def test_minstret_counts_instructions_however_long_they_take():
    code = f"""
        li s0, {bench.MEMORY_BASE}
        csrr a0, minstret
        lw t0, 0(s0); div t0, t0, t0; j 1f; nop; 1: lw t0, 0(s0)
        csrr a1, instret
        sub a0, a1, a0; report(a0)
    """
    assert reports(code) == [5]


def test_the_instruction_after_a_write_to_minstret_reads_what_was_written():
    code = "csrwi minstret, 7; csrr a0, minstret; csrr a1, minstret; report(a0); report(a1)"
    assert reports(code) == [7, 8]


@pytest.mark.parametrize("counter", ["cycle", "instret"])
def test_a_counter_carries_into_its_upper_half(counter):
    code = f"""
        li t0, -2; csrwi m{counter}h, 5; csrw m{counter}, t0
        nop; nop
        csrr a0, m{counter}h; csrr a1, {counter}h; report(a0); report(a1)
    """
    assert reports(code) == [6, 6]


def test_mcycle_runs_on_during_wfi():
    code = """
        li t0, MIP_MTIP; csrw mie, t0; li t0, 500
        csrr a0, mcycle; sw t0, ALARM(zero); wfi; csrr a1, cycle
        sub a0, a1, a0; report(a0)
    """
    assert bench.run(bench.program(code)) == [pytest.approx(500, abs=5)]
