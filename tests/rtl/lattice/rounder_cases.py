"""Rounding at the edges, which random coefficients seldom reach."""

import cocotb
from cocotb.triggers import Timer
from dilithium_py.utilities.utils import decompose, reduce_mod_pm, use_hint
from kyber_py.polynomials.polynomials import PolynomialRing

from keytile.lattices import DSAS, KEMS
from keytile.microcode.lattice.machine import Form, Instruction, Op
from keytile.microcode.lattice.package import encode, traits


async def rounded(dut, chosen, coefficient, form, width, limit=0, mark=0):
    """The field, and whether the coefficient fails its check."""
    dut.traits_i.value = int(encode(traits(chosen)), 2)
    dut.instruction_i.value = int(
        encode(Instruction(Op.MOVE, value=limit, form=form, width=width)), 2
    )
    dut.coefficient_i.value, dut.mark_i.value, dut.step_i.value = coefficient, mark, 1
    for level in (0, 1):
        dut.clk_i.value = level
        await Timer(1, "ns")
    return int(dut.field_o.value), bool(dut.fails_o.value)


@cocotb.test
async def every_coefficient_compresses_right(dut):
    compress = PolynomialRing()(0)._compress_ele
    for x in range(3329):
        for d in (11, (1, 4, 5, 10)[x % 4]):
            assert await rounded(dut, KEMS[0], x, Form.COMPRESSED, d) == (compress(x, d), False)


@cocotb.test
@cocotb.parametrize(level=[0, 2])
async def decomposition_is_right_around_every_boundary(dut, level):
    dsa = DSAS[level]
    q, alpha, limit = dsa.q, 2 * dsa.gamma2, dsa.gamma2 - dsa.beta - 1
    for edge in range(0, q, dsa.gamma2):
        for offset in (0, 1, 2, dsa.beta, dsa.beta + 1):
            for r in ((edge + offset) % q, (edge - offset) % q):
                high, low = decompose(r, alpha, q)
                assert await rounded(dut, dsa, r, Form.HIGH, dsa.w1_bits) == (high, False)
                hinted = await rounded(dut, dsa, r, Form.HINTED, dsa.w1_bits, mark=1)
                assert hinted == (use_hint(1, r, alpha, q), False)
                assert await rounded(dut, dsa, r, Form.PARITY, 1, limit) == (
                    high % 2,
                    abs(low) > limit,
                )


@cocotb.test
async def a_limit_itself_passes_and_one_more_fails(dut):
    dsa = DSAS[2]
    limit = dsa.gamma1 - dsa.beta - 1
    for size in (0, limit, limit + 1, dsa.q // 2, 2**22):
        for z in (size, -size % dsa.q):
            _, fails = await rounded(dut, dsa, z, Form.CENTERED, dsa.z_bits, limit)
            assert fails == (abs(reduce_mod_pm(z, dsa.q)) > limit)
