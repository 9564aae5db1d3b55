"""The engine refuses what it must, and no job leaves anything behind for the next."""

import random
from dataclasses import replace

import cocotb
from cocotb.triggers import Timer
from rtl.pubkey.jobs import (
    IN_FIRST,
    IN_SECOND,
    IN_THIRD,
    OUT_PUBLIC,
    P256,
    answer,
    ed25519_sign,
    job,
    reset,
    x25519,
)

from support.engine import IN_CONTEXT, IN_KEY, IN_NONCE, OUT_SECRET, Error, Facts, Job, Purpose

POINT, DIGEST, SEED = P256.point(5), bytes(range(32)), bytes(32)
PROTECTED, FRESH, SEALED = Facts.PROTECTED_KEY, Facts.FRESH_NONCE, Facts.SEALED_OUTPUT
MULTIPLICATIONS = [
    P256.job("public_key", key=7),
    P256.job("agree", POINT, key=7),
    ed25519_sign(SEED, b""),
    x25519(SEED),
]


def resized(right, inputs=None, outputs=None):
    operands = {index: random.randbytes(length) for index, length in (inputs or {}).items()}
    return replace(
        right, inputs=right.inputs | operands, output_bytes=right.output_bytes | (outputs or {})
    )


async def still_works(engine):
    assert await answer(engine, P256.job("reduce", DIGEST)) == DIGEST


def bad_commands():
    sign, agree = P256.job("sign", DIGEST, key=7), P256.job("agree", POINT, key=7)
    verify = P256.job("verify", POINT, bytes(64), DIGEST)
    for purpose in (Purpose.NONE, Purpose.AES_GCM, 42):
        yield Error.UNSUPPORTED, replace(sign, purpose=purpose)
    for options in (9, 10, 0x102):
        yield Error.UNSUPPORTED, replace(sign, options=options)
    for action in ("generate", "add", "multiply", "reduce", "check", "verify_hashed"):
        yield Error.UNSUPPORTED, job(Purpose.X25519, action)

    yield Error.POLICY, replace(sign, purpose=Purpose.ECDH_P256)
    yield Error.POLICY, replace(agree, purpose=Purpose.ECDSA_P256)
    yield Error.POLICY, replace(x25519(SEED, SEED), purpose=Purpose.ED25519)
    yield Error.POLICY, replace(ed25519_sign(SEED, b""), purpose=Purpose.X25519)

    for length in (0, 31, 33, 256 + 32):
        yield Error.KEY_LENGTH, resized(sign, {IN_KEY: length})
    yield Error.KEY_LENGTH, resized(verify, {IN_KEY: 32})
    for length in (0, 32, 64, 66):
        yield Error.POINT, resized(agree, {IN_FIRST: length})
    for index, length in [(IN_NONCE, 0), (IN_NONCE, 16), (IN_FIRST, 0), (IN_FIRST, 65)]:
        yield Error.LENGTH, resized(sign, {index: length})
    for index in (IN_CONTEXT, IN_SECOND, IN_THIRD):
        yield Error.LENGTH, resized(sign, {index: 16})
    for length in (0, 63, 65):
        yield Error.LENGTH, resized(verify, {IN_SECOND: length})
        yield Error.LENGTH, resized(sign, outputs={OUT_PUBLIC: length})
    yield Error.LENGTH, job(Purpose.ED25519, "verify_hashed", SEED, bytes(64), bytes(63))
    yield Error.LENGTH, resized(agree, outputs={OUT_SECRET: 0, OUT_PUBLIC: 32})


@cocotb.test
async def a_bad_command_gives_its_error_and_no_output(dut):
    engine = await reset(dut)
    for error, bad_job in bad_commands():
        await engine.refuses(bad_job, error)
    await still_works(engine)


@cocotb.test
async def nothing_that_could_give_a_protected_key_away_runs(dut):
    engine = await reset(dut)
    everything = PROTECTED | FRESH | SEALED
    for operation, facts in (
        (P256.job("sign", DIGEST, key=7), PROTECTED | SEALED),
        (P256.job("sign", DIGEST, P256.encode(9), key=7), everything),
        (P256.job("public_key", key=7), PROTECTED),
        (P256.job("agree", POINT, key=7), PROTECTED | FRESH),
        (P256.job("agree", POINT, key=7), PROTECTED | SEALED),
        (P256.job("multiply", POINT, key=7), everything),
        (P256.job("generate"), SEALED),
        (x25519(SEED, SEED), PROTECTED | FRESH),
        (ed25519_sign(SEED, b""), PROTECTED),
    ):
        await engine.refuses(replace(operation, facts=facts), Error.POLICY)
    agree = replace(P256.job("agree", POINT, key=7), facts=everything)
    assert await answer(engine, agree) == P256.x(35)


@cocotb.test
async def no_command_hangs_it(dut):
    engine = await reset(dut)
    lengths = [0, 0, 0, 0, 16, 32, 33, 64, 65]
    for _ in range(60):
        inputs = {index: random.randbytes(random.choice(lengths)) for index in range(6)}
        outputs = {index: random.choice(lengths) for index in range(3)}
        await engine.run(Job(random.randrange(32, 42), random.randrange(9), inputs, outputs))
    await still_works(engine)


@cocotb.test
async def an_abort_at_any_stage_leaves_the_next_job_right(dut):
    engine = await reset(dut)
    short = P256.job("reduce", DIGEST)
    cycles = (await engine.run(short)).cycles
    aborts = [(short, cycle) for cycle in (0, 1, 2, *range(3, cycles, 11), cycles - 1, cycles)]
    aborts += [(ed25519_sign(SEED, b""), cycle) for cycle in (20, 100, 300, 700, 2000)]
    for operation, cycle in aborts:
        assert (await engine.run(operation, abort_at=cycle)).error == Error.ABORTED
        await still_works(engine)


@cocotb.test
@cocotb.parametrize(abort_at=[None, 400, 5000])
async def nothing_of_a_key_outlasts_a_job(dut, abort_at):
    engine = await reset(dut)
    states = []
    for _ in range(2):
        await engine.run(
            ed25519_sign(random.randbytes(32), random.randbytes(40)), abort_at=abort_at
        )
        states.append(engine.signals())
    assert any("u_ram.rows[40]" in path for path in states[0])
    assert [path for path in states[0] if states[0][path] != states[1][path]] == []


async def probed(engine, operation, flip=0):
    """Runs a job. Returns its outcome, and what the multiplier held in the middle of it."""
    register = engine.dut.u_multiplier.product_o
    running = cocotb.start_soon(engine.run(operation))
    await Timer(12_000_500, "ps")
    products = []
    for _ in range(8):
        products.append(int(register.value))
        register.value = products[-1] ^ flip
        await Timer(50, "ns")
    return await running, products


@cocotb.test
async def the_nonce_changes_what_is_computed_but_not_the_result(dut):
    engine = await reset(dut)
    for operation in MULTIPLICATIONS:
        first, products = await probed(engine, operation)
        _, same_nonce = await probed(engine, operation)
        second, other_nonce = await probed(engine, resized(operation, {IN_NONCE: 16}))
        assert products == same_nonce != other_nonce
        assert first.outputs == second.outputs != {}


@cocotb.test
async def a_fault_in_a_multiplication_releases_nothing(dut):
    engine = await reset(dut)
    for operation in MULTIPLICATIONS:
        outcome, _ = await probed(engine, operation, flip=1 << 100)
        assert (outcome.error, outcome.stream) == (Error.FAULT, b"")
