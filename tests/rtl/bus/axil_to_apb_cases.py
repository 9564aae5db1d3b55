import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotbext.apb import Apb4Bus, ApbRam
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiProt, AxiResp


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def reads_and_writes_mingle_under_stalls_and_errors_come_back(dut):
    chance = random.Random(1)
    dut.rst_ni.value = 0
    Clock(dut.clk_i, 10, "ns").start()
    await ClockCycles(dut.clk_i, 2)
    axi = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "axi"), dut.clk_i)
    ram = ApbRam(Apb4Bus.from_prefix(dut, "apb"), dut.clk_i, size=1 << 16)
    ram.enable_backpressure(1)
    writes, reads = axi.write_if, axi.read_if
    for channel in (writes.aw_channel, writes.w_channel, writes.b_channel, reads.r_channel):
        channel.set_pause_generator(iter(lambda: chance.random() < 0.5, None))
    dut.rst_ni.value = 1

    old, new = chance.randbytes(200), chance.randbytes(201)
    ram.write(0x1000, old)
    writing = cocotb.start_soon(axi.write(0x2001, new))
    assert (await axi.read(0x1000, len(old))).data == old
    assert (await writing).resp == AxiResp.OKAY
    assert ram.read(0x2000, 203) == b"\0" + new + b"\0"

    ram.privileged_addrs = [0x3000]
    assert (await axi.read(0x3000, 4)).resp == AxiResp.SLVERR
    assert (await axi.write(0x3000, bytes(4))).resp == AxiResp.SLVERR
    assert (await axi.write(0x3000, bytes(4), AxiProt.PRIVILEGED)).resp == AxiResp.OKAY
