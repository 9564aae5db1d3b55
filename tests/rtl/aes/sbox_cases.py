"""The S-box is the one that FIPS 197 defines."""

import cocotb
from cocotb.triggers import Timer

from support.fips197 import sbox


@cocotb.test
async def every_byte_maps_as_the_standard_says_and_back(dut):
    assert sbox(0x53) == 0xED  # The standard's example.
    for byte in range(256):
        image = sbox(byte)
        for inverse, given, expected in [(0, byte, image), (1, image, byte)]:
            dut.inverse_i.value = inverse
            dut.byte_i.value = given
            await Timer(1, "ns")
            assert dut.byte_o.value == expected
