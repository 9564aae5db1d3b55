"""Bad keys, signatures and commands; what a job leaves behind; what its time depends on."""

from copy import copy
from dataclasses import replace
from itertools import count
from random import choice, randbytes

import cocotb
from cocotb.triggers import Timer
from rtl.lattice import jobs
from rtl.lattice.jobs import Action, outputs, peer

from support.engine import IN_KEY, OUT_SECRET, Error, Facts, Purpose

KEM, DSA = Purpose.ML_KEM_512, Purpose.ML_DSA_44
KEM_SEED, DSA_SEED = bytes(range(64)), bytes(range(32))
EK, DK = peer(KEM).key_derive(KEM_SEED)
PK, SK = peer(DSA).key_derive(DSA_SEED)
SECRET, CIPHERTEXT = peer(KEM)._encaps_internal(EK, bytes(32))
SIGNATURE = peer(DSA)._sign_internal(SK, b"text", bytes(32))
OMEGA, K = 80, 4

GOOD = [
    jobs.key_pair(KEM, KEM_SEED),
    jobs.encapsulate(KEM, EK, bytes(32)),
    jobs.decapsulate(KEM, DK, CIPHERTEXT),
    jobs.sign(DSA, SK, b"text", rnd=bytes(32)),
    jobs.verify(DSA, PK, b"text", SIGNATURE),
    jobs.verify(DSA, PK, bytes(64), SIGNATURE, action=Action.VERIFY_MU),
]


async def refusal(engine, job):
    outcome = await engine.run(job)
    assert outcome.error == Error.NONE or outcome.stream == b""
    return outcome.error


def with_field(data, bit, width, value):
    number = int.from_bytes(data, "little") & ~(2**width - 1 << bit) | value << bit
    return number.to_bytes(len(data), "little")


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@cocotb.test
async def every_wrong_length_is_refused(dut):
    engine = await jobs.reset(dut)
    for job in GOOD:
        free = (jobs.IN_PREFIX, jobs.IN_MESSAGE) * (job.options in (Action.SIGN, Action.VERIFY))
        for index in set(range(6)) - set(free):
            given = job.inputs.get(index, b"")
            expected = Error.KEY_LENGTH if index in (IN_KEY, jobs.IN_LONG_KEY) else Error.LENGTH
            if index == jobs.IN_SIGNATURE and not job.output_bytes:
                expected = Error.SIGNATURE
            for wrong in {given + b"\0", given[:-1], given + bytes(8192)} - {given}:
                assert (
                    await refusal(engine, replace(job, inputs=job.inputs | {index: wrong}))
                    == expected
                )
        for index in range(3):
            lengths = job.output_bytes | {index: job.output_bytes.get(index, 0) + 1}
            assert await refusal(engine, replace(job, output_bytes=lengths)) == Error.LENGTH
    for changes in ({"options": 7}, {"options": 8}, {"purpose": 51}, {"purpose": Purpose.X25519}):
        assert await refusal(engine, replace(GOOD[0], **changes)) == Error.UNSUPPORTED


@cocotb.test
async def no_secret_of_a_protected_key_comes_out(dut):
    engine = await jobs.reset(dut)
    protected, fresh, sealed = Facts.PROTECTED_KEY, Facts.FRESH_NONCE, Facts.SEALED_OUTPUT
    decapsulate = jobs.decapsulate(KEM, KEM_SEED, CIPHERTEXT)
    hedged = jobs.sign(DSA, DSA_SEED, b"text", rnd=bytes(32))
    for job, facts, allowed in (
        (jobs.key_pair(KEM, KEM_SEED), protected | sealed, False),
        (jobs.key_pair(DSA, DSA_SEED), protected, False),
        (jobs.key_pair(DSA, DSA_SEED, expanded=False), protected, True),
        (decapsulate, protected, False),
        (decapsulate, protected | sealed, True),
        (GOOD[1], sealed, False),
        (GOOD[1], sealed | fresh, True),
        (hedged, protected, False),
        (hedged, protected | fresh, True),
        (jobs.sign(DSA, DSA_SEED, b"text"), protected, True),
        (replace(hedged, purpose=KEM), Facts.NONE, False),
        (replace(decapsulate, purpose=DSA), Facts.NONE, False),
    ):
        error = await refusal(engine, replace(job, facts=facts))
        assert error == (Error.NONE if allowed else Error.POLICY)


@cocotb.test
async def a_key_is_checked_before_it_serves(dut):
    engine = await jobs.reset(dut)
    for at in (0, 255, 511):
        for value, error in ((3328, Error.NONE), (3329, Error.RANGE), (4095, Error.RANGE)):
            job = jobs.encapsulate(KEM, with_field(EK, 12 * at, 12, value), bytes(32))
            assert await refusal(engine, job) == error
    for key, error in (
        (with_field(DK, 12 * 300, 12, 3329), Error.RANGE),
        (flipped(DK, len(DK) - 33), Error.CORRUPT),
        (flipped(DK, len(DK) - 65), Error.CORRUPT),
    ):
        assert await refusal(engine, jobs.decapsulate(KEM, key, CIPHERTEXT)) == error
    for at in (0, 8 * 256 - 1):
        job = jobs.sign(DSA, with_field(SK, 8 * 128 + 3 * at, 3, 5), b"text")
        assert await refusal(engine, job) == Error.RANGE


@cocotb.test
async def decapsulation_takes_one_time_for_any_secret_and_any_forgery(dut):
    engine, cycles = await jobs.reset(dut), set()
    other_secret = peer(KEM).key_derive(randbytes(64))[1][:768] + DK[768:]
    forged = [flipped(CIPHERTEXT, at) for at in (0, 639, 767)]
    for key, ciphertext in [(other_secret, CIPHERTEXT), *((DK, c) for c in [CIPHERTEXT, *forged])]:
        outcome = await engine.run(jobs.decapsulate(KEM, key, ciphertext))
        assert outcome.outputs == {OUT_SECRET: peer(KEM).decaps(key, ciphertext)}
        cycles.add(outcome.cycles)
    for m in (bytes(32), randbytes(32)):
        cycles.add(-(await engine.run(jobs.encapsulate(KEM, EK, m))).cycles)
    assert len(cycles) == 2


@cocotb.test
async def other_encodings_of_the_right_hints_are_refused(dut):
    engine = await jobs.reset(dut)
    body, indices, ends = SIGNATURE[: -OMEGA - K], SIGNATURE[-OMEGA - K : -K], SIGNATURE[-K:]
    assert 2 <= ends[0] <= ends[-1] < OMEGA
    for hints in (
        indices[1::-1] + indices[2:] + ends,
        indices[:1] + indices[:-1] + bytes(end + 1 for end in ends),
        indices[:-1] + b"\1" + ends,
        indices + ends[:-1] + bytes([ends[-1] + 1]),
        indices + ends[:-1] + bytes([OMEGA + 1]),
        indices + ends[:-1] + bytes([ends[-2] - 1]),
        b"\xff" * (OMEGA + K),
    ):
        assert await refusal(engine, jobs.verify(DSA, PK, b"text", body + hints)) == Error.SIGNATURE
    await outputs(engine, GOOD[4])


@cocotb.test
async def a_signature_whose_only_fault_is_a_large_z_is_refused(dut):
    engine, lax = await jobs.reset(dut), copy(peer(DSA))
    lax.beta = 0
    for number in count():
        signature = lax._sign_internal(SK, b"text", number.to_bytes(32))
        if lax._verify_internal(PK, b"text", signature) > peer(DSA)._verify_internal(
            PK, b"text", signature
        ):
            break
    assert await refusal(engine, jobs.verify(DSA, PK, b"text", signature)) == Error.SIGNATURE


def with_t0(coefficients):
    """SK with these coefficients of t0, by index."""
    key = SK
    for at, t in coefficients.items():
        key = with_field(key, 8 * 896 + 13 * at, 13, 4096 - t)
    return key


async def signs_as_its_peer(engine, key, rnd):
    signature = peer(DSA)._sign_internal(key, b"text", rnd)
    assert await outputs(engine, jobs.sign(DSA, key, b"text", rnd=rnd)) == (signature,)
    return signature


@cocotb.test
async def an_attempt_with_too_many_hints_is_rejected(dut):
    engine, lax = await jobs.reset(dut), copy(peer(DSA))
    key = with_t0({at: choice((4096, -4095)) for at in range(400)})
    lax.omega = 255
    rnds = (number.to_bytes(32) for number in count())
    rnd = next(rnd for rnd in rnds if lax._sign_internal(key, b"text", rnd)[-1] > OMEGA)
    await signs_as_its_peer(engine, key, rnd)


@cocotb.test
async def an_attempt_whose_c_t0_is_too_large_is_rejected(dut):
    engine, c = await jobs.reset(dut), peer(DSA).R.sample_in_ball(SIGNATURE[:32], 39).coeffs
    key = with_t0({255 - at: 4095 * c[at] for at in range(256)})
    assert (await signs_as_its_peer(engine, key, bytes(32)))[:32] != SIGNATURE[:32]


@cocotb.test
async def signing_gives_up_in_the_end(dut):
    engine = await jobs.reset(dut)
    running = cocotb.start_soon(refusal(engine, GOOD[3]))
    await Timer(400_500, "ps")
    dut.u_sequencer.nonce_q.value = 8192
    assert await running == Error.CORRUPT


@cocotb.test
@cocotb.parametrize(abort_at=[None, 0, 1, 20, 700, 1500, 4000])
async def nothing_of_a_key_outlasts_a_job(dut, abort_at):
    engine, states = await jobs.reset(dut), []
    for _ in range(2):
        await engine.run(jobs.decapsulate(KEM, randbytes(64), CIPHERTEXT), 0.1, abort_at)
        job = jobs.sign(DSA, randbytes(32), b"text", rnd=randbytes(32))
        await engine.run(job, abort_at=abort_at)
        states.append(engine.signals())
    assert any("u_work.g_bank[1].u_ram.rows[300]" in path for path in states[0])
    assert [path for path in states[0] if states[0][path] != states[1][path]] == []
    await engine.abort_while_idle()
    assert await outputs(engine, GOOD[2]) == (SECRET,)
