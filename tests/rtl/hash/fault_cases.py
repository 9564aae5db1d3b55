"""The engine refuses what it must, and no job leaves anything behind for the next."""

import random
from dataclasses import replace

import cocotb
from rtl.hash.messages import FIXED, OUT_DIGEST, Hash, Message, block_bytes, check

from support.engine import IN_KEY, OUT_CONTEXT, Engine, Error, Purpose


def refusals():
    plain, keyed = Message.random(Hash.SHA256, 64), Message.random(Hash.SHA256, 64, 16)
    shake, job = Message.random(Hash.SHAKE128, 5), plain.job()
    yield Error.UNSUPPORTED, replace(job, purpose=Purpose.AES_GCM)
    yield Error.UNSUPPORTED, replace(job, options=len(Hash))
    yield Error.UNSUPPORTED, replace(keyed.job(), options=Hash.SHAKE256)
    yield Error.KEY_LENGTH, replace(job, inputs={IN_KEY: b"key"})
    yield Error.TAG_LENGTH, keyed.verifying(bytes(33))
    yield Error.TAG_LENGTH, replace(keyed.verifying(bytes(32)), output_bytes={OUT_DIGEST: 32})
    yield Error.LENGTH, replace(job, output_bytes={})
    yield Error.LENGTH, replace(job, options=Hash.SHA224)
    yield Error.LENGTH, replace(job, inputs={3: b"stray"})
    yield Error.LENGTH, replace(job, output_bytes={OUT_CONTEXT: 216})
    yield Error.LENGTH, plain.part(plain.data, bytes(79), last=True)
    yield Error.LENGTH, keyed.part(keyed.data, output=32)
    for size in (1, 56, 63, 65, 72):
        yield Error.LENGTH, plain.part(bytes(size))
    for size in (160, 167, 176):
        yield Error.LENGTH, shake.part(bytes(size))


@cocotb.test
async def a_bad_command_gives_its_error_and_no_output(dut):
    engine = await Engine.reset(dut)
    for error, job in refusals():
        await engine.refuses(job, error)
        await check(engine, Message.random(random.choice(list(Hash)), 3))


@cocotb.test
@cocotb.parametrize(function=[Hash.SHA256, Hash.SHA384, Hash.SHA3_256])
async def a_keyed_context_serves_no_other_function(dut, function):
    engine = await Engine.reset(dut)
    message = Message.random(function, 0, 16)
    context = (await engine.outputs(message.part(b"")))[OUT_CONTEXT]
    assert message.key not in context
    others = [replace(message, function=other) for other in FIXED if other != function]
    for other in others + [Message(other, b"") for other in Hash]:
        outcome = await engine.run(other.part(b"", context, last=True))
        assert outcome.error in (Error.SEQUENCE, Error.LENGTH)
        assert outcome.stream == b""


@cocotb.test
async def shake_output_suspends_between_blocks_and_ends_the_input(dut):
    engine = await Engine.reset(dut)
    message, block = Message.random(Hash.SHAKE256, 5), block_bytes(Hash.SHAKE256)
    for length in (block - 8, block - 1, block + 8):
        assert (await engine.run(message.part(b"", output=length))).error == Error.LENGTH
    context = (await engine.outputs(message.part(message.data, output=block)))[OUT_CONTEXT]
    await engine.refuses(message.part(b"more", context, last=True), Error.SEQUENCE)


@cocotb.test
@cocotb.parametrize(function=[Hash.SHA512, Hash.SHA3_384])
async def an_abort_at_any_time_leaves_the_next_job_right(dut, function):
    engine = await Engine.reset(dut, patience=400)
    message = Message.random(function, 20, 130)
    cycles = (await engine.run(message.job())).cycles
    for abort_at in [0, 1, 2, cycles - 1, cycles, *random.sample(range(cycles), 10)]:
        assert (await engine.run(message.job(), abort_at=abort_at)).error == Error.ABORTED
        await check(engine, Message.random(function, 3, 3))


@cocotb.test
@cocotb.parametrize(function=[Hash.SHA512, Hash.SHA3_256], abort_at=[None, 30])
async def nothing_of_a_job_stays_in_the_engine(dut, function, abort_at):
    engine = await Engine.reset(dut, patience=400)
    message, states = Message.random(function, 150, 40), []
    for _ in range(2):
        await engine.run(message.twin().job(), abort_at=abort_at)
        states.append(engine.signals())
    assert any("u_schedule.window_q" in path for path in states[0])
    assert [path for path in states[0] if states[0][path] != states[1][path]] == []


@cocotb.test
async def a_wrong_tag_takes_as_long_as_the_right_one(dut):
    engine = await Engine.reset(dut)
    message = Message.random(Hash.SHA256, 30, 32)
    tags = [message.expected, bytes(32), message.expected[:31] + bytes([message.expected[31] ^ 1])]
    assert len({(await engine.run(message.verifying(tag))).cycles for tag in tags}) == 1


@cocotb.test
@cocotb.parametrize(
    (
        ("function", "fast", "compact"),
        [
            (Hash.SHA256, 32, 64),
            (Hash.SHA512, 40, 80),
            (Hash.SHA3_256, 12, 41),
            (Hash.SHAKE128, 12, 45),
        ],
    )
)
async def no_cycle_is_lost_between_blocks(dut, function, fast, compact):
    engine = await Engine.reset(dut)
    jobs = [Message.random(function, blocks * block_bytes(function)).job() for blocks in (2, 4)]
    short, long = [(await engine.run(job)).cycles for job in jobs]
    assert long - short == 2 * (fast if dut.Fast.value else compact)
