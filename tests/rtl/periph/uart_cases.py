"""The UART against cocotbext-uart."""

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, ReadOnly
from cocotbext.uart import UartSink, UartSource

STATUS, TRANSMIT, RECEIVE, DIVISOR, CONTROL = 0, 4, 8, 12, 16
BREAK = 0x100
READY, RECEIVED, OVERRUN = 1, 2, 4
CYCLES_PER_BIT = 20
BAUD = 100_000_000 // CYCLES_PER_BIT
TEXT = b"\x00\xff\x55\x80ok"

test = cocotb.test(timeout_time=200, timeout_unit="us")


async def access(dut, address, data=None):
    await FallingEdge(dut.clk_i)
    dut.req_i.value = (0b10 | (data is not None)) << 50 | address << 32 | (data or 0)
    await ReadOnly()
    word = int(dut.rsp_o.value) & 0xFFFF_FFFF
    await FallingEdge(dut.clk_i)
    dut.req_i.value = 0
    return word


async def until(dut, flag):
    while not await access(dut, STATUS) & flag:
        pass


async def reset(dut):
    Clock(dut.clk_i, 10, "ns").start()
    dut.req_i.value, dut.rx_i.value = 0, 1
    for level in (0, 1):
        dut.rst_ni.value = level
        await ClockCycles(dut.clk_i, 2)
    await access(dut, DIVISOR, CYCLES_PER_BIT)


@test
async def bytes_go_out(dut):
    await reset(dut)
    sink = UartSink(dut.tx_o, baud=BAUD)
    for byte in TEXT:
        await access(dut, TRANSMIT, byte)
        await until(dut, READY)
    assert sink.read_nowait() == TEXT


@test
@cocotb.parametrize(error=[0.97, 1, 1.03])
async def bytes_come_in_at_nearly_the_right_rate(dut, error):
    await reset(dut)
    assert dut.rts_no.value == 1
    await access(dut, CONTROL, 1)
    assert dut.rts_no.value == 0
    await UartSource(dut.rx_i, baud=BAUD * error).write(TEXT)
    for byte in TEXT:
        await until(dut, RECEIVED)
        assert dut.rts_no.value == dut.irq_o.value == 1
        assert await access(dut, RECEIVE) == byte
    assert await access(dut, STATUS) == READY


@test
async def a_glitch_is_no_byte_and_a_lost_byte_is_reported(dut):
    await reset(dut)
    for level, cycles in ((0, 3), (1, 12 * CYCLES_PER_BIT)):
        dut.rx_i.value = level
        await ClockCycles(dut.clk_i, cycles)
    assert await access(dut, STATUS) == READY

    source = UartSource(dut.rx_i, baud=BAUD)
    await source.write(b"ab")
    await source.wait()
    assert await access(dut, STATUS) == READY | RECEIVED | OVERRUN
    assert await access(dut, STATUS) == READY | RECEIVED


@test
async def a_long_break_arrives_once(dut):
    await reset(dut)
    for level, bits in ((0, 35), (1, 12)):
        dut.rx_i.value = level
        await ClockCycles(dut.clk_i, bits * CYCLES_PER_BIT)
    assert await access(dut, STATUS) == READY | RECEIVED
    assert await access(dut, RECEIVE) == BREAK
