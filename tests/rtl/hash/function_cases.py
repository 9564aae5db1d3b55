"""Every function agrees with OpenSSL, whole and in parts, however the streams stall."""

import random

import cocotb
from rtl.hash.messages import FIXED, OUT_DIGEST, SHAKES, Hash, Message, block_bytes, check

from support.engine import OUT_CONTEXT, Engine, Error


@cocotb.test
@cocotb.parametrize(function=list(Hash))
async def lengths_at_the_padding_boundary_are_right(dut, function):
    engine, block = await Engine.reset(dut), block_bytes(function)
    for size in [0, 1, 8, 16, *(block - less for less in (17, 16, 9, 8, 1, 0, -1, -8))]:
        await check(engine, Message.random(function, size), stall=random.choice([0, 0.3]))


@cocotb.test
@cocotb.parametrize(function=FIXED)
async def an_hmac_key_may_be_empty_or_longer_than_a_block(dut, function):
    engine, block = await Engine.reset(dut, patience=400), block_bytes(function)
    for key_size in (0, 21, block, block + 1):
        message = Message.random(function, random.randrange(40), key_size)
        await check(engine, message, stall=random.choice([0, 0.3]))


@cocotb.test
@cocotb.parametrize(function=SHAKES)
async def shake_gives_any_length(dut, function):
    engine, block = await Engine.reset(dut), block_bytes(function)
    for length in (1, 8, 17, block - 1, block, block + 1, 2 * block, 3 * block + 5):
        await check(engine, Message.random(function, 20, length=length), stall=0.2)


@cocotb.test
@cocotb.parametrize(function=list(Hash))
async def a_message_resumes_after_another_has_run(dut, function):
    engine, block = await Engine.reset(dut, patience=400), block_bytes(function)
    key_size = random.choice([None, 5, 200]) if function in FIXED else None
    message, context = Message.random(function, 3 * block, key_size), b""
    for data in (b"", message.data[:block], message.data[block:]):
        context = (await engine.outputs(message.part(data, context), 0.2))[OUT_CONTEXT]
        await check(engine, Message.random(random.choice(list(Hash)), 3))
    result = await engine.outputs(message.part(b"", context, last=True), 0.2)
    assert result[OUT_DIGEST] == message.expected


@cocotb.test
@cocotb.parametrize(function=SHAKES)
async def shake_output_comes_in_parts(dut, function):
    engine, block = await Engine.reset(dut), block_bytes(function)
    message, result, context = Message.random(function, 30, length=4 * block), b"", b""
    for data, blocks in ((message.data, 1), (b"", 0), (b"", 2), (b"", 1)):
        part = await engine.outputs(message.part(data, context, output=blocks * block), 0.2)
        result, context = result + part[OUT_DIGEST], part[OUT_CONTEXT]
    assert result == message.expected


@cocotb.test
@cocotb.parametrize(length=[1, 12, 16, 17, 28])
async def every_byte_of_a_tag_counts_and_none_comes_out(dut, length):
    engine = await Engine.reset(dut)
    message = Message.random(Hash.SHA3_224, 10, 16, length)
    for wrong in (None, 0, length // 2, length - 1):
        tag = bytes(byte ^ (i == wrong) for i, byte in enumerate(message.expected))
        outcome = await engine.run(message.verifying(tag), stall=0.3)
        assert (outcome.error, outcome.stream) == (Error.NONE if wrong is None else Error.TAG, b"")
