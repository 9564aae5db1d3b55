"""No job's time depends on a secret."""

import random

import cocotb
from rtl.pubkey.jobs import P256, P521, ed25519_sign, reset, x25519

from support.engine import Error


async def assert_equally_fast(dut, jobs):
    engine = await reset(dut)
    outcomes = [await engine.run(job) for job in jobs]
    assert {outcome.error for outcome in outcomes} == {Error.NONE}
    assert len({outcome.cycles for outcome in outcomes}) == 1


def scalars(curve):
    return 1, 2, curve.scalar(), curve.n - 1


@cocotb.test
@cocotb.parametrize(curve=[P256, P521])
async def ecdsa_takes_one_time_for_every_key_and_k(dut, curve):
    jobs = (curve.job("sign", bytes(32), curve.encode(k), key=k) for k in scalars(curve))
    await assert_equally_fast(dut, jobs)


@cocotb.test
async def ecdh_takes_one_time_for_every_key(dut):
    await assert_equally_fast(dut, (P256.job("agree", P256.point(3), key=k) for k in scalars(P256)))


@cocotb.test
@cocotb.parametrize(operation=[x25519, ed25519_sign])
async def curve25519_takes_one_time_for_every_key(dut, operation):
    keys = bytes(32), random.randbytes(32), b"\xff" * 32
    await assert_equally_fast(dut, (operation(key, bytes(range(32))) for key in keys))
