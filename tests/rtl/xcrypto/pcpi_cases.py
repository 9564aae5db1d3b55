"""The adapter for PicoRV32, with a memory that takes its time."""

import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, ReadOnly

from keytile.xcrypto.encodings import INSTRUCTIONS

WORDS = {each.mnemonic: each.match for each in INSTRUCTIONS}
"""With every operand zero, so on c0."""


async def run(dut, memory, mnemonic, rs1=0):
    """Offers an instruction as PicoRV32 does, and answers its loads. Returns rd."""
    dut.pcpi_insn_i.value, dut.pcpi_rs1_i.value, dut.pcpi_valid_i.value = WORDS[mnemonic], rs1, 1
    due, word = None, 0
    for cycle in range(50):
        dut.mem_rsp_i.value = (cycle == due) << 33 | word
        await ReadOnly()
        request, ready, rd = int(dut.mem_req_o.value), dut.pcpi_ready_o.value, dut.pcpi_rd_o.value
        assert ready or dut.pcpi_wait_o.value, "PicoRV32 would take it for illegal"
        if request >> 70:
            assert due is None or due <= cycle, "one access at a time"
            address = request >> 32 & 0xFFFF_FFFC
            due, word = cycle + random.randint(1, 5), int.from_bytes(memory[address:][:4], "little")
        await dut.clk_i.falling_edge
        if ready:
            assert due is None or due <= cycle
            dut.pcpi_valid_i.value = dut.mem_rsp_i.value = 0
            await dut.clk_i.falling_edge
            return int(rd)
    raise AssertionError(f"{mnemonic} never ends")


@cocotb.test
async def loads_and_gathers_wait_for_a_slow_memory(dut):
    Clock(dut.clk_i, 10, "ns").start()
    dut.pcpi_valid_i.value = dut.mem_rsp_i.value = 0
    for level in (1, 0, 1):
        dut.rst_ni.value = level
        await ClockCycles(dut.clk_i, 2, rising=False)
    memory = random.randbytes(512)
    for address in range(0, 80, 4):
        await run(dut, memory, "xc.ld.w", address)
        await run(dut, memory, "xc.gather.b", 3)
        gathered = bytes(memory[3 + offset] for offset in memory[address:][:4])
        assert await run(dut, memory, "xc.xcr2gpr") == int.from_bytes(gathered, "little")
