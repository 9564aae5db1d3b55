"""How many cycles the engine takes when its streams never stall."""

import cocotb
from rtl.aes.messages import (
    CBC,
    CCM,
    CFB128,
    CTR,
    ECB,
    GCM,
    IN_TAG,
    MODES,
    XTS,
    Message,
    changed,
    check,
    key_lengths,
)

from support.engine import Engine, Error

FAST = bool(cocotb.top.Fast.value)
IV = {GCM: 12}  # Any other length is hashed first.


@cocotb.test
@cocotb.parametrize(mode=MODES, decrypt=[False, True])
async def a_block_costs_one_cycle_or_one_per_round(dut, mode, decrypt):
    engine = await Engine.reset(dut)
    parallel = mode in (ECB, CTR, GCM, XTS) or (decrypt and mode in (CBC, CFB128))
    for key in key_lengths(mode):
        rounds = 6 + (key // 8 if mode == XTS else key // 4)
        per_block = 1 if FAST and parallel else 2 * rounds if mode == CCM and not FAST else rounds
        short, long = [
            await check(engine, Message.random(mode, key, IV.get(mode), 0, 16 * blocks), decrypt)
            for blocks in (4, 8)
        ]
        assert long - short == 4 * per_block


@cocotb.test(skip=not FAST)
@cocotb.parametrize(
    (
        ("mode", "aad", "data", "budget"),
        [
            (XTS, 0, 32, 32),
            (ECB, 0, 160, 32),
            (CBC, 0, 160, 112),
            (GCM, 90, 51, 70),
            (CCM, 32, 24, 110),
        ],
    )
)
async def short_aes128_jobs_keep_their_budget(dut, mode, aad, data, budget):
    engine = await Engine.reset(dut)
    message = Message.random(mode, min(key_lengths(mode)), IV.get(mode), aad, data)
    cycles = await check(engine, message)
    cocotb.log.info(f"{mode.name} with {aad} + {data} bytes: {cycles} cycles")
    assert cycles <= budget


@cocotb.test
@cocotb.parametrize(mode=MODES, decrypt=[False, True])
async def cycles_do_not_depend_on_key_or_data(dut, mode, decrypt):
    engine = await Engine.reset(dut)
    message = Message.random(mode)
    assert len({await check(engine, message.twin(), decrypt) for _ in range(3)}) == 1


@cocotb.test
async def a_wrong_tag_takes_as_long_as_the_right_one(dut):
    engine = await Engine.reset(dut)
    job = Message.random(GCM, tag=16).job(decrypt=True)
    right, tag = await engine.run(job), job.inputs[IN_TAG]
    for wrong_tag in (bytes(8) + tag[8:], tag[:8] + bytes(8)):
        wrong = await engine.run(changed(job, {IN_TAG: wrong_tag}))
        assert (wrong.error, wrong.cycles) == (Error.TAG, right.cycles)
