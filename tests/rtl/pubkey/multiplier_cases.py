"""The multiplier gives Montgomery's product exactly, for any odd modulus and without gaps."""

import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge

from keytile.microcode.assembler.machine import WIDTH


async def cycle(dut, **inputs):
    for name, value in ({"start_i": 0, "configure_i": 0, "flush_i": 0} | inputs).items():
        dut[name].value = value % 2**WIDTH
    await FallingEdge(dut.clk_i)


async def collect(dut, products):
    while True:
        ending = dut.ending_o.value
        await FallingEdge(dut.clk_i)
        if ending:
            products.append(dut.product_o.value.to_signed())


@cocotb.test
@cocotb.parametrize(radix_bits=[264, 396, 528])
async def products_of_signed_numbers_follow_each_other(dut, radix_bits):
    digit, radix = int(dut.Digit.value), 2**radix_bits
    steps, most = radix_bits // digit, radix // 2 - radix // 64
    Clock(dut.clk_i, 2, "ns").start()
    for _ in range(2):
        await cycle(dut, rst_ni=1, flush_i=1, digits_i=steps)
    products, expected = [], []
    cocotb.start_soon(collect(dut, products))

    for modulus in (3, radix // 128 - 1, random.randrange(1, radix // 128, 2)):
        inverse = pow(-modulus, -1, radix)
        await cycle(dut, configure_i=1, a_i=modulus, b_i=inverse % 4**digit)
        pairs = [(most, most), (-most, most), (most, -most), (-most, -most), (0, -1), (-1, 0)]
        for a, b in pairs + [[random.randint(-most, most) for _ in "ab"] for _ in range(10)]:
            expected.append((a * b + a * b * inverse % radix * modulus) // radix)
            await cycle(dut, start_i=1, a_i=a, b_i=b)
            for _ in range(steps - 1):
                await cycle(dut)
        for _ in range(10):
            await cycle(dut)
    assert products == expected
