"""The proofs' checks under random instructions, stalls and faults, which is quick."""

import random

import cocotb
from cocotb.clock import Clock

from keytile.xcrypto.encodings import INSTRUCTIONS

CYCLES = 20_000
(FILL,) = (each for each in INSTRUCTIONS if each.mnemonic == "xc.gpr2xcr")


def chance(share):
    return random.random() < share


@cocotb.test
async def every_instruction_commits_and_does_what_it_means(dut):
    Clock(dut.clk_i, 10, "ns").start(start_high=False)
    committed = 0
    for _ in range(CYCLES):
        await dut.clk_i.falling_edge
        committed |= int(dut.blamed_q.value)
        kind = FILL if chance(0.3) else random.choice(INSTRUCTIONS)
        word = kind.match | random.getrandbits(32) & ~kind.mask
        dut.any_offer_i.value = chance(0.9) << 97 | 1 << 96 | word << 64 | random.getrandbits(64)
        dut.any_answer_i.value = chance(0.8) << 33 | chance(0.02) << 32 | random.getrandbits(32)
        dut.random_rsp_i.value = random.getrandbits(len(dut.random_rsp_i))
        await dut.clk_i.rising_edge
        wrong = int(dut.wrong_o.value)
        assert not wrong, [each.mnemonic for n, each in enumerate(INSTRUCTIONS) if wrong >> n & 1]
    assert committed == (2 << len(INSTRUCTIONS)) - 1
