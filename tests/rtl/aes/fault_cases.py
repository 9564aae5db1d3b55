"""The engine refuses what it must, and no job leaves anything behind for the next."""

import random
from dataclasses import replace

import cocotb
from rtl.aes.messages import (
    CBC,
    CCM,
    CMAC,
    CONTEXT_BYTES,
    CTR,
    ECB,
    GCM,
    IN_AAD,
    IN_DATA,
    IN_IV,
    IN_TAG,
    MODES,
    OUT_DATA,
    OUT_TAG,
    XTS,
    Message,
    changed,
    check,
    declaring,
    resuming,
    suspending,
)

from support.engine import IN_CONTEXT, IN_KEY, OUT_CONTEXT, Engine, Error, Job, Purpose

DATA_LEFT = slice(56, 64)  # In a context.


def job(mode, inputs=None, outputs=None, decrypt=False):
    """A right job of 32 bytes, but for the operands whose lengths are given."""
    right = Message.random(mode, aad=0, data=32, tag=16 if mode in (CMAC, CCM, GCM) else 0)
    operands = {index: random.randbytes(length) for index, length in (inputs or {}).items()}
    return changed(right.job(decrypt), operands, outputs)


async def context_of(engine, first_part):
    return (await engine.outputs(first_part))[OUT_CONTEXT]


def bad_commands():
    for purpose in (Purpose.NONE, 10, Purpose.CONTEXT):
        yield Error.UNSUPPORTED, replace(job(ECB), purpose=purpose)
    for mode, length in [(ECB, 0), (CTR, 17), (GCM, 64), (XTS, 16), (XTS, 48), (CBC, 256 + 16)]:
        yield Error.KEY_LENGTH, job(mode, {IN_KEY: length})
    for half in (16, 32):
        yield Error.WEAK_KEY, changed(job(XTS), {IN_KEY: random.randbytes(half) * 2})

    for mode, length in [(ECB, 16), (CMAC, 16), (CBC, 0), (CTR, 12), (XTS, 17), (GCM, 0)]:
        yield Error.IV_LENGTH, job(mode, {IN_IV: length})
    for length in (0, 6, 14, 16 + 12):
        yield Error.IV_LENGTH, job(CCM, {IN_IV: length})
    yield Error.IV_LENGTH, suspending(job(CCM))
    yield Error.IV_LENGTH, job(CTR, {IN_CONTEXT: CONTEXT_BYTES})

    for mode, lengths in {
        CMAC: [0, 17],
        CCM: [0, 2, 5, 18],
        GCM: [0, 3, 11, 48],
        CTR: [16],
    }.items():
        for length in lengths:
            yield Error.TAG_LENGTH, job(mode, outputs={OUT_TAG: length})
            yield Error.TAG_LENGTH, job(mode, {IN_TAG: length}, decrypt=True)
    yield Error.TAG_LENGTH, job(GCM, {IN_TAG: 16})
    yield Error.TAG_LENGTH, job(GCM, outputs={OUT_TAG: 16}, decrypt=True)
    yield Error.TAG_LENGTH, job(GCM, outputs={OUT_CONTEXT: CONTEXT_BYTES})
    yield Error.TAG_LENGTH, declaring(suspending(job(CCM)), 0, 32, tag_bytes=5)

    for mode, length in [(ECB, 15), (CBC, 33), (XTS, 0), (XTS, 15)]:
        yield Error.LENGTH, job(mode, {IN_DATA: length})
    for mode, length in [(CTR, 31), (CTR, 48), (CMAC, 32)]:
        yield Error.LENGTH, job(mode, outputs={OUT_DATA: length})
    yield Error.LENGTH, job(CMAC, {IN_AAD: 16})
    yield Error.LENGTH, suspending(job(GCM, {IN_DATA: 17}))
    yield Error.LENGTH, job(CTR, outputs={OUT_CONTEXT: 64})
    yield Error.LENGTH, resuming(job(CTR), bytes(96))

    yield Error.LIMIT, job(CCM, {IN_IV: 13, IN_DATA: 2**16})
    yield Error.LIMIT, declaring(suspending(job(CCM, {IN_IV: 8})), 0, 2**56, 16)


@cocotb.test
async def a_bad_command_gives_its_error_and_no_output(dut):
    engine = await Engine.reset(dut)
    for error, bad_job in bad_commands():
        await engine.refuses(bad_job, error)
        await check(engine, Message.random(random.choice(MODES), data=16))


@cocotb.test
@cocotb.parametrize(mode=[CMAC, CCM, GCM])
async def a_wrong_tag_is_refused_and_the_right_one_stays_inside(dut, mode):
    engine = await Engine.reset(dut)
    for tag_bytes in (4, 16):
        message = Message.random(mode, data=32, tag=tag_bytes)
        right = message.job(decrypt=True)
        for bit in (0, 8 * tag_bytes - 1):
            tag = (int.from_bytes(right.inputs[IN_TAG]) ^ 1 << bit).to_bytes(tag_bytes)
            outcome = await engine.run(changed(right, {IN_TAG: tag}), stall=0.2)
            assert (outcome.error, outcome.stream) == (Error.TAG, message.expected(True)[0])


@cocotb.test
async def ccm_holds_a_message_to_what_it_declared(dut):
    engine = await Engine.reset(dut)

    def first_part(aad, data):
        return declaring(suspending(job(CCM, {IN_AAD: aad, IN_DATA: data})), 32, 32, 16)

    for aad, data in [(48, 0), (32, 48), (16, 16), (20, 0)]:
        await engine.refuses(first_part(aad, data), Error.LENGTH)

    context = await context_of(engine, first_part(16, 0))
    for aad, data in [(0, 32), (15, 32), (17, 32), (16, 31), (16, 33)]:
        last_part = job(CCM, {IN_AAD: aad, IN_DATA: data})
        await engine.refuses(resuming(last_part, context), Error.LENGTH)
    last_part = job(CCM, {IN_AAD: 16}, {OUT_TAG: 8})
    await engine.refuses(resuming(last_part, context), Error.TAG_LENGTH)


@cocotb.test
async def parts_out_of_order_are_refused(dut):
    engine = await Engine.reset(dut)
    for first_part in (
        suspending(job(GCM)),
        suspending(job(GCM, {IN_AAD: 5, IN_DATA: 0})),
        declaring(suspending(job(CCM)), 0, 64, 16),
    ):
        context = await context_of(engine, first_part)
        late_aad = job(first_part.purpose, {IN_AAD: 16})
        await engine.refuses(resuming(late_aad, context), Error.SEQUENCE)

    context = await context_of(engine, suspending(job(CMAC)))
    await engine.refuses(resuming(job(CBC), context), Error.SEQUENCE)
    await engine.refuses(resuming(job(CMAC, {IN_DATA: 0}), context), Error.LENGTH)


@cocotb.test
@cocotb.parametrize((("mode", "limit"), [(GCM, 2**36 - 32), (XTS, 2**24)]))
async def the_length_limit_holds_across_parts(dut, mode, limit):
    engine = await Engine.reset(dut)
    context = bytearray(await context_of(engine, suspending(job(mode))))
    assert int.from_bytes(context[DATA_LEFT], "little") == limit - 32

    context[DATA_LEFT] = (32).to_bytes(8, "little")
    assert (await engine.run(resuming(job(mode), context))).error == Error.NONE
    await engine.refuses(resuming(job(mode, {IN_DATA: 33}), context), Error.LIMIT)


@cocotb.test
async def no_command_or_context_hangs_it(dut):
    engine = await Engine.reset(dut)
    lengths = [0, 0, 1, 12, 16, 24, 32, CONTEXT_BYTES]
    for _ in range(100):
        inputs = {index: random.randbytes(random.choice(lengths)) for index in range(6)}
        outputs = {index: random.choice(lengths) for index in range(3)}
        await engine.run(Job(random.randrange(16), random.getrandbits(16), inputs, outputs))
    for mode in MODES * 3:
        context = bytearray(await context_of(engine, Message.random(mode).parts(False, 2)[0]))
        context[:64] = random.randbytes(64)
        context[66:] = random.randbytes(CONTEXT_BYTES - 66)
        await engine.run(suspending(resuming(job(mode), context)))
    await check(engine, Message.random(GCM))


@cocotb.test
@cocotb.parametrize(mode=[CCM, GCM, XTS])
async def an_abort_in_any_cycle_leaves_the_next_job_right(dut, mode):
    engine = await Engine.reset(dut)
    message = Message.random(mode, aad=0 if mode == XTS else 15, data=20)
    for cycle in range(await check(engine, message, decrypt=True) + 1):
        outcome = await engine.run(message.job(decrypt=True), abort_at=cycle)
        assert outcome.error == Error.ABORTED
        await check(engine, Message.random(random.choice([CBC, CMAC, GCM]), aad=0, data=16))


@cocotb.test
@cocotb.parametrize(mode=[CBC, CCM, GCM, XTS], abort_at=[None, 25])
async def nothing_of_key_or_data_outlasts_a_job(dut, mode, abort_at):
    engine = await Engine.reset(dut)
    message = Message.random(mode, key=32, data=80)
    states = []
    for _ in range(2):
        await engine.run(message.twin().job(), abort_at=abort_at)
        states.append(engine.signals())
    assert any("u_schedule.window_q" in path for path in states[0])
    assert [path for path in states[0] if states[0][path] != states[1][path]] == []
