"""The two health tests trip at their cutoffs exactly, and no failure is lost."""

import cocotb
from cocotb.clock import Clock
from rtl.rng.jobs import WINDOW

REPETITION, PROPORTION = 1, 2


async def failures_after(dut, samples, repetition, proportion, **with_the_last):
    """`with_the_last` sets other inputs in the cycle of the last sample."""
    clock = Clock(dut.clk_i, 2, "ns")
    clock.start()
    dut.repetition_cutoff_i.value, dut.proportion_cutoff_i.value = repetition, proportion
    dut.rst_ni.value = dut.run_i.value = dut.valid_i.value = dut.restart_i.value = 0
    await clock.cycles(2)
    dut.rst_ni.value = dut.run_i.value = dut.valid_i.value = 1
    for left, sample in zip(range(len(samples), 0, -1), samples, strict=True):
        dut.sample_i.value = sample
        for name, value in with_the_last.items() if left == 1 else ():
            dut[name].value = value
        await clock.cycles(1)
    dut.valid_i.value = dut.restart_i.value = 0
    await clock.cycles(2)
    clock.stop()
    return int(dut.failures_o.value)


def window(alike, value=1):
    """A window whose last sample brings the count of a value to `alike`."""
    return [1 - value] * (WINDOW - alike) + [value] * alike


@cocotb.test
@cocotb.parametrize(value=[0, 1])
async def the_repetition_test_trips_at_its_cutoff(dut, value):
    assert await failures_after(dut, [value] * 40 + [1 - value] + [value] * 40, 41, 793) == 0
    assert await failures_after(dut, [1 - value] + [value] * 41, 41, 793) == REPETITION


@cocotb.test
async def the_proportion_test_trips_on_the_sample_that_also_ends_its_window(dut):
    assert await failures_after(dut, window(792) + window(792), WINDOW, 793) == 0
    for value in (0, 1):
        assert await failures_after(dut, window(793, value), WINDOW, 793) == PROPORTION


@cocotb.test
async def a_failure_outlives_a_clear_in_the_same_cycle(dut):
    assert await failures_after(dut, [1] * 41, 41, 793, run_i=0) == REPETITION
    assert await failures_after(dut, [1] * 41, 41, 793, restart_i=1) == REPETITION
