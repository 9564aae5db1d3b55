"""GPIO and PWM, and accesses that no register takes."""

import itertools

import cocotb
from cocotb.triggers import ClockCycles, FallingEdge
from rtl.periph.bus import (
    FAULT,
    GPIO,
    GPIO_IRQ,
    PWM,
    PWM_IRQ,
    WINDOW,
    access,
    interrupt,
    reset,
    test,
)

LEVELS, DRIVE, DIRECTION, WATCH, EVENTS = range(GPIO, GPIO + 20, 4)
TIMING, STATUS, HIGH = PWM, PWM + 4, PWM + 16


@test
async def a_bad_access_faults_and_changes_nothing(dut):
    await reset(dut)
    for address in (GPIO + 0x14, PWM + 0x200, DIRECTION + 0x1_0000, WINDOW + (1 << 24)):
        assert await access(dut, address) == await access(dut, address, 1) == FAULT
    assert await access(dut, DIRECTION, 1, strobe=1) == await access(dut, LEVELS, 1) == FAULT
    assert await access(dut, DIRECTION) == 0


@test
async def a_write_changes_only_the_pins_in_its_mask(dut):
    await reset(dut)
    await access(dut, DIRECTION, 0x80FF)
    await access(dut, DRIVE, 0xFFFF_A5A5)
    await access(dut, DRIVE, 0x00F0_FF5F)
    await FallingEdge(dut.clk_i)
    assert (dut.gpio_enable_o.value, dut.gpio_o.value) == (0x80FF, 0xA555)


@test
async def only_watched_edges_interrupt(dut):
    await reset(dut)
    await access(dut, WATCH, 0b0110 << 16 | 0b0101)
    for level, events in ((0b1111, 0b0101), (0, 0b0110), (0b1010, 0)):
        dut.gpio_i.value = level
        await ClockCycles(dut.clk_i, 5)
        assert dut.irq_o.value == GPIO_IRQ * bool(events)
        assert (await access(dut, EVENTS), await access(dut, LEVELS)) == (events, level)


@test
async def an_edge_is_reported_once_whenever_the_events_are_read(dut):
    await reset(dut)
    await access(dut, WATCH, 1 << 16 | 1)
    for delay in range(1, 6):
        dut.gpio_i.value = delay % 2
        await ClockCycles(dut.clk_i, delay - 1)
        assert sum([await access(dut, EVENTS) for _ in range(4)]) == 1


async def levels(dut, cycles):
    samples = []
    for _ in range(cycles):
        await FallingEdge(dut.clk_i)
        samples.append(int(dut.pwm_o.value))
    return samples


@test
@cocotb.parametrize(tick=[1, 3])
async def each_channel_is_high_for_its_share(dut, tick):
    await reset(dut)
    for channel, ticks in enumerate([0, 1, 6, 9]):
        await access(dut, HIGH + 4 * channel, ticks)
    await access(dut, TIMING, 7 << 16 | tick - 1)
    await interrupt(dut, PWM_IRQ)
    period = [0b1110] * tick + [0b1100] * 5 * tick + [0b1000] * tick
    assert await levels(dut, 21 * tick) == 3 * period

    await access(dut, TIMING, 0)
    assert [await access(dut, STATUS) for _ in range(2)] == [1, 0]
    assert await levels(dut, 10) == [0] * 10


@test
async def a_new_width_never_cuts_a_pulse(dut):
    await reset(dut)
    await access(dut, TIMING, 20 << 16)
    watching = cocotb.start_soon(levels(dut, 400))
    for ticks in [15, 3] * 25:
        await access(dut, HIGH, ticks)
        await ClockCycles(dut.clk_i, 5)
    pulses = [len(list(run)) for level, run in itertools.groupby(await watching) if level]
    assert set(pulses[:-1]) == {3, 15}
