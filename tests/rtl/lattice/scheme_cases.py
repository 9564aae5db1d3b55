"""Every operation on every parameter set, against kyber-py and dilithium-py."""

from hashlib import shake_256
from random import randbytes

import cocotb
from rtl.lattice import jobs
from rtl.lattice.jobs import DSAS, KEMS, Action, outputs, peer

from support.engine import Error, Purpose


@cocotb.test
@cocotb.parametrize(purpose=list(KEMS))
async def ml_kem_agrees_with_its_peer(dut, purpose):
    engine = await jobs.reset(dut)
    stall = 0.2 * (purpose == Purpose.ML_KEM_768)
    seed, m = randbytes(64), randbytes(32)
    public, expanded = peer(purpose).key_derive(seed)
    secret, ciphertext = peer(purpose)._encaps_internal(public, m)

    assert await outputs(engine, jobs.key_pair(purpose, seed), stall) == (expanded, public)
    assert await outputs(engine, jobs.encapsulate(purpose, public, m), stall) == (
        secret,
        ciphertext,
    )
    for key in (expanded, seed):
        assert await outputs(engine, jobs.decapsulate(purpose, key, ciphertext), stall) == (secret,)


@cocotb.test
@cocotb.parametrize(purpose=list(DSAS))
async def ml_dsa_agrees_with_its_peer(dut, purpose):
    engine = await jobs.reset(dut)
    stall = 0.2 * (purpose == Purpose.ML_DSA_65)
    seed, prefix, message = randbytes(32), b"\0\3abc", randbytes(203)
    public, expanded = peer(purpose).key_derive(seed)

    assert await outputs(engine, jobs.key_pair(purpose, seed), stall) == (expanded, public)
    for key, rnd in ((expanded, b""), (seed, randbytes(32))):
        signature = peer(purpose)._sign_internal(expanded, prefix + message, rnd or bytes(32))
        job = jobs.sign(purpose, key, message, prefix, rnd)
        assert await outputs(engine, job, stall) == (signature,)
    await outputs(engine, jobs.verify(purpose, public, message, signature, prefix), stall)
    outcome = await engine.run(jobs.verify(purpose, public, message, signature))
    assert outcome.error == Error.SIGNATURE


@cocotb.test
async def mu_stands_for_a_message_of_any_length_and_split(dut):
    engine, purpose = await jobs.reset(dut), Purpose.ML_DSA_44
    public, expanded = peer(purpose).key_derive(randbytes(32))

    # After tr's 64 bytes, 72 more fill the first block.
    for split, length in ((0, 0), (2, 2), (0, 63), (9, 71), (16, 72), (7, 73)):
        whole = randbytes(length)
        signature = peer(purpose)._sign_internal(expanded, whole, bytes(32))
        await outputs(engine, jobs.verify(purpose, public, whole[split:], signature, whole[:split]))

    mu = shake_256(shake_256(public).digest(64) + whole).digest(64)
    job = jobs.sign(purpose, expanded, mu, action=Action.SIGN_MU)
    assert await outputs(engine, job) == (signature,)
    await outputs(engine, jobs.verify(purpose, public, mu, signature, action=Action.VERIFY_MU))
