"""Interrupts and WFI."""

import pytest

from rtl.cpu import bench

pytestmark = pytest.mark.usefixtures("each_form")

# The interrupt codes of the privileged manual, and the bits of mstatus.
SOFTWARE, TIMER, EXTERNAL = (2**31 + code for code in (3, 7, 11))
MIE, MPIE, MPP = 0x8, 0x80, 0x1800

RAISE_ALL = "li t0, LINE_SOFTWARE | LINE_TIMER | LINE_EXTERNAL; sw t0, LINES(zero); nop; nop; nop"
ALARM = "li t0, MIP_MTIP; csrw mie, t0; li t0, {}; sw t0, ALARM(zero)"

# Reports the cause, and disables that interrupt.
HANDLER = "csrr t0, mcause; report(t0); bset t0, zero, t0; csrc mie, t0; mret"


def test_interrupts_are_taken_in_order_of_priority():
    code = f"{RAISE_ALL}; li t0, -1; csrw mie, t0; csrsi mstatus, MSTATUS_MIE"
    assert bench.run_with_stalls(bench.program(code, HANDLER)) == [EXTERNAL, SOFTWARE, TIMER]


@pytest.mark.parametrize("enable", ["csrsi mstatus, MSTATUS_MIE", "li t0, -1; csrw mie, t0"])
def test_an_interrupt_with_one_enable_of_two_only_shows_in_mip(enable):
    code = f"{enable}; {RAISE_ALL}; csrr t0, mip; report(t0)"
    assert bench.run_with_stalls(bench.program(code)) == [1 << 3 | 1 << 7 | 1 << 11]


@pytest.mark.parametrize("instruction", ["report(zero)", "wfi", "ecall", "div a0, a0, a0"])
def test_a_pending_interrupt_comes_right_after_it_is_enabled(instruction):
    code = f"""
        {RAISE_ALL}; li t0, MIP_MTIP; csrw mie, t0; la s0, 1f
        csrsi mstatus, MSTATUS_MIE
     1: {instruction}
    """
    handler = """
        csrr t0, mcause; report(t0)
        csrr t0, mepc; sub t0, t0, s0; report(t0)
        csrr t0, mtval; report(t0)
        RVTEST_PASS
    """
    assert bench.run_with_stalls(bench.program(code, handler)) == [TIMER, 0, 0]


@pytest.mark.parametrize(("before", "inside"), [(0, 0), (MIE, MPIE)])
def test_a_trap_saves_the_interrupt_enable_and_mret_restores_it(before, inside):
    code = f"csrwi mstatus, {before}; ecall; csrr t0, mstatus; report(t0)"
    handler = "csrr t0, mstatus; report(t0); csrr t0, mepc; addi t0, t0, 4; csrw mepc, t0; mret"
    reports = bench.run_with_stalls(bench.program(code, handler))
    assert reports == [MPP | inside, MPIE | before]


def test_wfi_sleeps_until_an_interrupt_and_returns_after_itself():
    code = f"""
        {ALARM.format(500)}; csrsi mstatus, MSTATUS_MIE
        wfi
     1: la t0, 1b; csrr t1, mepc; sub t0, t0, t1; report(t0)
        lw t0, SLEPT(zero); report(t0)
    """
    cause, distance, slept = bench.run(bench.program(code, HANDLER))
    assert (cause, distance) == (TIMER, 0)
    assert slept == pytest.approx(500, abs=4)


def test_wfi_wakes_without_a_trap_while_interrupts_are_off():
    code = f"{ALARM.format(500)}; wfi; lw t0, SLEPT(zero); report(t0)"
    assert bench.run(bench.program(code)) == [pytest.approx(500, abs=4)]


def test_wfi_sleeps_through_an_interrupt_that_mie_masks():
    code = f"""
        li t0, LINE_EXTERNAL; sw t0, LINES(zero)
        {ALARM.format(500)}; wfi; lw t0, SLEPT(zero); report(t0)
    """
    assert bench.run(bench.program(code)) == [pytest.approx(500, abs=4)]


def test_wfi_does_not_sleep_if_an_interrupt_is_pending():
    code = f"{RAISE_ALL}; csrwi mie, MIP_MSIP; wfi; lw t0, SLEPT(zero); report(t0)"
    assert bench.run_with_stalls(bench.program(code)) == [0]
