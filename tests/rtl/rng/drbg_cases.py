"""Hash_DRBG agrees with the `hdrbg` package, whoever seeds it, and keeps nothing it should not."""

import hashlib
import random
from dataclasses import replace

import cocotb
from cocotb.triggers import RisingEdge
from hdrbg import DRBG_SHA2_256
from rtl.rng.jobs import (
    IN_SEED,
    OUT_BYTES,
    RESEED,
    RESEED_INTERVAL,
    RESTART,
    WINDOW,
    healthy,
    internal,
    raw,
    restart,
    seeded,
    status,
)

from support.engine import IN_CONTEXT, IN_KEY, OUT_CONTEXT, Engine, Error, Purpose


@cocotb.test
@cocotb.parametrize(extra_size=[0, 1, 2, 3, 7, 8, 16, 27, 300])
async def a_callers_instance_agrees_with_the_reference(dut, extra_size):
    engine = await Engine.reset(dut, patience=1000)
    seed, extra = random.randbytes(48), random.randbytes(extra_size)
    reference = DRBG_SHA2_256(entropy=seed[:32], nonce=seed[32:], perso_str=extra)
    context = (await engine.outputs(seeded(seed, extra), 0.2))[OUT_CONTEXT]

    size = random.randint(1, 100)
    result = await engine.outputs(seeded(b"", extra, context, size), 0.2)
    assert result[OUT_BYTES] == reference.get_bytes(size, additional_input=extra)

    seed = random.randbytes(random.randint(32, 50))
    reference.reseed(seed, additional_input=extra)
    result = await engine.outputs(seeded(seed, extra, result[OUT_CONTEXT], 48), 0.2)
    assert result[OUT_BYTES] == reference.get_bytes(48)


async def tapped(engine, job):
    """A job's bytes, and the entropy input that the source's samples come to."""
    source, samples = engine.dut.u_source, bytearray()

    async def tap():
        while True:
            await RisingEdge(source.clk_i)
            if source.valid_o.value and source.ready_i.value:
                samples.extend(int(source.samples_o.value).to_bytes(16, "little"))

    task = cocotb.start_soon(tap())
    result = await engine.outputs(job)
    task.cancel()
    assert len(samples) in (0, 256)
    halves = (bytes([i + 1, 0, 0, 1, 184]) + samples[128 * i :][:128] for i in range(2))
    entropy = b"".join(hashlib.sha256(half).digest() for half in halves)[:55]
    return result[OUT_BYTES], entropy if samples else None


@cocotb.test
async def the_internal_instance_is_seeded_and_reseeded_from_the_source(dut):
    engine = await healthy(dut)
    result, entropy = await tapped(engine, internal(40, RESTART, b"personal"))
    reference = DRBG_SHA2_256(entropy=entropy[:32], nonce=entropy[32:], perso_str=b"personal")
    assert result == reference.get_bytes(40)

    for _ in range(RESEED_INTERVAL - 1):
        expected = reference.get_bytes(16, additional_input=b"more")
        assert await tapped(engine, internal(16, 0, b"more")) == (expected, None)
    result, entropy = await tapped(engine, internal(16, 0, b"more"))
    reference.reseed(entropy)
    assert result == reference.get_bytes(16, additional_input=b"more")

    result, entropy = await tapped(engine, internal(16, RESEED, b"resist"))
    reference.reseed(entropy, additional_input=b"resist")
    assert result == reference.get_bytes(16)


@cocotb.test
async def neither_raw_samples_nor_a_callers_seed_reach_the_internal_instance(dut):
    engine = await healthy(dut)
    await engine.outputs(seeded(bytes(48), size=16))
    await engine.outputs(raw(5))
    assert int(dut.u_source.samples_o.value) == int(dut.u_state.v_o.value) == 0
    result, entropy = await tapped(engine, internal())
    assert result == DRBG_SHA2_256(entropy=entropy[:32], nonce=entropy[32:]).get_bytes(16)


@cocotb.test
async def a_bad_command_gives_its_error_and_keeps_the_instance(dut):
    engine = await healthy(dut)
    context = (await engine.outputs(seeded(bytes(48))))[OUT_CONTEXT]
    await engine.outputs(internal())
    for error, job in [
        (Error.UNSUPPORTED, replace(internal(), purpose=Purpose.HASH)),
        (Error.KEY_LENGTH, replace(internal(), inputs={IN_KEY: b"key"})),
        (Error.POLICY, replace(internal(), inputs={IN_SEED: bytes(48)})),
        (Error.POLICY, replace(internal(), inputs={IN_CONTEXT: context})),
        (Error.POLICY, replace(internal(), output_bytes={OUT_CONTEXT: 128})),
        (Error.LIMIT, internal((1 << 16) + 1)),
        (Error.LENGTH, internal(0, extra=b"unused")),
        (Error.LENGTH, seeded(bytes(47))),
        (Error.LENGTH, seeded(bytes(31), context=context)),
        (Error.LENGTH, seeded(context=context[:-1])),
        (Error.LENGTH, replace(seeded(), inputs={IN_SEED: bytes(48)})),
        (Error.SEQUENCE, seeded(size=16)),
        (Error.SEQUENCE, replace(restart(), options=0)),
        (Error.RANGE, restart(repetition=1)),
        (Error.RANGE, restart(proportion=WINDOW + 1)),
        (Error.RANGE, restart(period=0)),
    ]:
        await engine.refuses(job, error)
    assert await status(engine) == (41, 793, 1, 1, 2)
    await engine.refuses(seeded(context=bytes(128), size=16), Error.SEQUENCE)
    spent = context[:56] + b"\xff" * 4 + context[60:]
    await engine.refuses(seeded(context=spent, size=16), Error.LIMIT)


@cocotb.test
async def an_abort_with_no_job_overwrites_the_instance(dut):
    engine = await healthy(dut)
    await engine.outputs(internal())
    state = (dut.u_state.v_o, dut.u_state.c_o, dut.u_state.counter_o)
    assert all(int(register.value) for register in state)
    await engine.abort_while_idle()
    assert not any(int(register.value) for register in state)


@cocotb.test
@cocotb.parametrize(abort_at=[None, 0, 1, 60, 200, 290])
async def nothing_of_a_callers_instance_stays_in_the_engine(dut, abort_at):
    engine, states = await Engine.reset(dut, patience=1000), []
    for _ in range(2):
        await engine.run(seeded(random.randbytes(48), size=64), abort_at=abort_at)
        states.append(engine.signals())
    assert any("u_schedule.window_q" in path for path in states[0])
    assert [path for path in states[0] if states[0][path] != states[1][path]] == []
