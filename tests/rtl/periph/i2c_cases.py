"""The I2C controller against cocotbext-i2c."""

import itertools

import cocotb
from cocotb.triggers import ClockCycles, First, Timer
from cocotb.utils import get_sim_time
from cocotbext.i2c import I2cMemory
from rtl.periph.bus import CYCLE_NS, I2C, I2C_IRQ, access, interrupt, reset, test

TIMING, PATIENCE, COMMAND, STATUS = range(I2C, I2C + 16, 4)
START, TRANSFER, STOP, READ, LAST = (0x100 << bit for bit in range(5))
BUSY, NACK, SCL_STUCK, SDA_STUCK, REFUSED = (0x100 << bit for bit in range(5))
CALL = START | TRANSFER | 0x50 << 1
PATIENT_CYCLES = 300


class SlowMemory(I2cMemory):
    """The model holds SCL low for as long as it handles a byte."""

    stretch = 0

    async def handle_write(self, data):
        if self.stretch:
            await Timer(self.stretch * CYCLE_NS, "ns")
        await super().handle_write(data)


async def begin(dut, fifth=2):
    await reset(dut)
    await access(dut, TIMING, fifth - 1)
    await access(dut, PATIENCE, PATIENT_CYCLES)
    return SlowMemory(dut.sda_o, dut.target_sda_i, dut.scl_o, dut.target_scl_i)


async def run(dut, *commands):
    statuses = []
    for command in commands:
        await access(dut, COMMAND, command)
        await ClockCycles(dut.clk_i, 1)
        await interrupt(dut, I2C_IRQ)
        statuses.append(await access(dut, STATUS))
    return statuses


async def flags(dut, *commands):
    return [status & ~0xFF for status in await run(dut, *commands)]


@test
@cocotb.parametrize(fifth=[1, 3], stretch=[0, PATIENT_CYCLES - 20])
async def bytes_are_written_and_read_after_a_repeated_start(dut, fifth, stretch):
    memory = await begin(dut, fifth)
    memory.stretch = stretch
    written = await flags(dut, CALL, TRANSFER | 7, TRANSFER | 0xA5, TRANSFER | STOP | 0x01)
    assert (written, memory.read_mem(7, 2)) == ([0] * 4, b"\xa5\x01")

    memory.write_mem(9, b"\x80\x7e")
    assert await flags(dut, CALL, TRANSFER | 9, CALL | 1) == [0] * 3
    assert await run(dut, TRANSFER | READ, TRANSFER | READ | LAST | STOP) == [0x80, 0x7E | NACK]
    assert dut.scl_o.value == dut.sda_o.value == 1


@test
async def an_absent_target_gives_a_nack(dut):
    await begin(dut)
    assert await flags(dut, CALL + 2, STOP, CALL | STOP) == [NACK, 0, 0]


@test
async def a_command_is_refused_before_a_start_or_while_busy(dut):
    await begin(dut)
    await access(dut, COMMAND, TRANSFER)
    assert await access(dut, STATUS) == REFUSED
    await access(dut, COMMAND, CALL | STOP)
    assert await flags(dut, CALL + 2) == [REFUSED]


@test
@cocotb.parametrize(line=["scl", "sda"], midway=[False, True])
async def a_stuck_line_is_reported_and_the_bus_works_afterwards(dut, line, midway):
    await begin(dut)
    jam, stuck = (dut.jam_scl_i, SCL_STUCK) if line == "scl" else (dut.jam_sda_i, SDA_STUCK)
    if midway:
        await run(dut, START)
    jam.value = 1
    (status,) = await run(dut, CALL & ~START if midway else CALL)
    assert status & (SCL_STUCK | SDA_STUCK | BUSY) == stuck
    jam.value = 0
    await ClockCycles(dut.clk_i, 4)
    assert dut.scl_o.value == dut.sda_o.value == 1
    await run(dut, START | STOP)
    assert await flags(dut, CALL | STOP) == [0]


@test
async def starts_free_a_target_that_was_left_sending_zeros(dut):
    await begin(dut)
    await run(dut, CALL | 1)
    assert await flags(dut, *[START] * 9) == [SDA_STUCK] * 8 + [0]


@test
async def the_clock_keeps_to_the_standards_times(dut):
    """UM10204, table 10, as shares of a bit: the stricter of standard mode and fast mode."""
    bit = 50 * CYCLE_NS
    await begin(dut, fifth=10)
    changes = []

    async def watch():
        while True:
            await First(dut.scl_o.value_change, dut.sda_o.value_change)
            changes.append((get_sim_time("ns"), int(dut.scl_o.value), int(dut.sda_o.value)))

    cocotb.start_soon(watch())
    await run(dut, CALL, TRANSFER, CALL | STOP, CALL | STOP)
    edges = [next(group) for _, group in itertools.groupby(changes, lambda change: change[1])]
    for (began, high, _), (ended, _, _) in itertools.pairwise(edges):
        assert ended - began >= (0.4 if high else 0.52) * bit
    for (began, high, sda), (ended, still_high, later_sda) in itertools.pairwise(changes):
        if high:  # The set-up and hold of a start or a stop, and the free time between them.
            assert ended - began >= (0.47 if still_high and sda > later_sda else 0.4) * bit
