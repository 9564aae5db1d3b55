"""The S-box is the one that FIPS 197 defines."""

import cocotb
from cocotb.triggers import Timer


def multiply(a, b):
    """Section 4.2."""
    product = 0
    for bit in range(8):
        product ^= a * (b >> bit & 1)
        a = a << 1 ^ 0x11B * (a >> 7)
    return product


def sbox(byte):
    """Section 5.1.1."""
    reciprocal = next((b for b in range(256) if multiply(byte, b) == 1), 0)
    result = 0x63
    for shift in (0, 4, 5, 6, 7):
        result ^= reciprocal * 0x101 >> shift & 0xFF
    return result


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
