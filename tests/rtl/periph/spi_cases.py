"""The SPI controller against cocotbext-spi."""

import random

import cocotb
from cocotb.triggers import ClockCycles
from rtl.periph.bus import SPI, SPI_IRQ, access, interrupt, reset, test

from support.spi_model import SpiBus, SpiConfig, SpiSlaveLoopback

CONTROL, SELECT, STATUS, TRANSMIT, RECEIVE = range(SPI, SPI + 20, 4)
BUSY, RECEIVED, REFUSED = 1, 2, 4


async def frame(dut, sent):
    received = bytearray()
    await access(dut, SELECT, 1)
    for byte in sent:
        await access(dut, TRANSMIT, byte)
        await ClockCycles(dut.clk_i, 1)
        await interrupt(dut, SPI_IRQ)
        received.append(await access(dut, RECEIVE))
    assert dut.spi_other_cs.value == 1
    await access(dut, SELECT, 0)
    return received


@test
@cocotb.parametrize(mode=range(4), half_bit=[1, 4])
async def the_target_returns_each_frame_in_the_next(dut, mode, half_bit):
    await reset(dut)
    await access(dut, CONTROL, (half_bit - 1) << 16 | mode << 1 | 1)
    await ClockCycles(dut.clk_i, 2)
    assert dut.spi_sclk.value == mode >> 1
    config = SpiConfig(word_width=24, cpol=mode >= 2, cpha=mode % 2 == 1)
    target = SpiSlaveLoopback(SpiBus.from_prefix(dut, "spi"), config)

    before = bytes(3)
    for sent in (random.randbytes(3) for _ in range(3)):
        assert await frame(dut, sent) == before
        assert await target.get_contents() == int.from_bytes(sent)
        before = sent


@test
async def a_byte_is_refused_while_off_or_busy(dut):
    await reset(dut)
    await access(dut, TRANSMIT, 1)
    assert [await access(dut, STATUS) for _ in range(2)] == [REFUSED, 0]

    await access(dut, CONTROL, 1)
    target = SpiSlaveLoopback(SpiBus.from_prefix(dut, "spi"), SpiConfig())
    await access(dut, SELECT, 1)
    await access(dut, TRANSMIT, 0x96)
    await access(dut, TRANSMIT, 0xFF)
    assert await access(dut, STATUS) == BUSY | REFUSED
    await interrupt(dut, SPI_IRQ)
    await access(dut, SELECT, 0)
    assert (await target.get_contents(), await access(dut, STATUS)) == (0x96, RECEIVED)
