"""The core's side of kt_io_bench."""

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, ReadOnly

WINDOW = 0x6000_0000
FLASH, GPIO, SPI, I2C, PWM = (0x7000_0000 + 0x100 * page for page in range(5))
GPIO_IRQ, SPI_IRQ, I2C_IRQ, PWM_IRQ = 1, 2, 4, 8
CYCLE_NS = 10
FAULT = "fault"

test = cocotb.test(timeout_time=1, timeout_unit="ms")


def request(address, data=None, strobe=0xF):
    return (0b101 | (data is not None) << 1) << 68 | strobe << 64 | address << 32 | (data or 0)


def answer(port):
    """The data, FAULT, or None while there is no answer."""
    response = int(port.value)
    if response >> 33:
        return FAULT if response >> 32 & 1 else response & 0xFFFF_FFFF
    return None


async def access(dut, address, data=None, strobe=0xF):
    await FallingEdge(dut.clk_i)
    dut.held_req_i.value = request(address, data, strobe)
    await ReadOnly()
    while (result := answer(dut.held_rsp_o)) is None:
        await FallingEdge(dut.clk_i)
    await dut.clk_i.rising_edge
    dut.held_req_i.value = 0
    return result


async def reset(dut):
    Clock(dut.clk_i, CYCLE_NS, "ns", impl="gpi").start()
    for port in (dut.fetch_req_i, dut.held_req_i, dut.gpio_i, dut.jam_scl_i, dut.jam_sda_i):
        port.value = 0
    dut.target_scl_i.value = dut.target_sda_i.value = 1
    for level in (1, 0, 1):
        dut.rst_ni.value = level
        await ClockCycles(dut.clk_i, 3)


async def interrupt(dut, source):
    while not int(dut.irq_o.value) & source:
        await dut.irq_o.value_change
