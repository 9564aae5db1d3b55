"""The fast generator has the longest period that 32 cells can, and its rings stir it."""

from itertools import pairwise

import cocotb
from cocotb.clock import Clock
from rtl.rng.jobs import set_duties

CELLS = 32
PERIOD = 2**CELLS - 1
PRIME_FACTORS = (3, 5, 17, 257, 65537)
IDENTITY = [1 << cell for cell in range(CELLS)]


def times(matrix, word):
    """A matrix over GF(2) is the list of its columns."""
    result = 0
    for cell, column in enumerate(matrix):
        result ^= column * (word >> cell & 1)
    return result


def power(matrix, exponent):
    result = IDENTITY
    for bit in f"{exponent:b}":
        result = [times(result, column) for column in result]
        if bit == "1":
            result = [times(matrix, column) for column in result]
    return result


async def next_word(dut):
    await dut.clk_i.falling_edge
    return int(dut.word_o.value)


async def unstirred_matrix(dut):
    clock = Clock(dut.clk_i, 2, "ns")
    clock.start()
    dut.rst_ni.value = 0
    await clock.cycles(2)
    dut.rst_ni.value = 1
    set_duties(dut.g_ring)
    await clock.cycles(3)
    await dut.clk_i.falling_edge
    matrix = []
    for word in IDENTITY:
        dut.cells_q.value = word
        matrix.append(await next_word(dut))
    return matrix


@cocotb.test
async def the_polynomial_is_primitive(dut):
    """Only a primitive characteristic polynomial gives a matrix this order."""
    matrix = await unstirred_matrix(dut)
    assert power(matrix, PERIOD) == IDENTITY
    assert all(power(matrix, PERIOD // prime) != IDENTITY for prime in PRIME_FACTORS)


@cocotb.test
async def every_edge_gives_a_new_word_that_each_ring_stirs(dut):
    matrix = await unstirred_matrix(dut)
    set_duties(dut.g_ring, *[128] * 4)
    words = [await next_word(dut) for _ in range(500)]
    assert len(set(words)) == len(words)
    assert len({times(matrix, old) ^ new for old, new in pairwise(words)}) == 16
