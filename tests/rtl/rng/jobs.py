"""Jobs for the RNG engine, and ways to break its rings."""

import struct
from typing import NamedTuple

from support.engine import IN_CONTEXT, OUT_CONTEXT, Engine, Job, Purpose

IN_SEED, IN_EXTRA, IN_SEED_AGAIN, IN_EXTRA_AGAIN = 2, 3, 4, 5
OUT_BYTES, OUT_STATUS = 0, 1
RESEED, RESTART = 1, 2
CONTEXT_BYTES = 128
WINDOW = 1024
REPETITION, PROPORTION = 2, 4
RESEED_INTERVAL = 3
"""What the tests build the engine with."""


class Status(NamedTuple):
    repetition_cutoff: int
    proportion_cutoff: int
    period: int
    flags: int
    reseed_counter: int


def seeded(seed=b"", extra=b"", context=b"", size=0):
    inputs = {IN_CONTEXT: context, IN_SEED: seed, IN_EXTRA: extra}
    if seed:
        inputs |= {IN_SEED_AGAIN: seed, IN_EXTRA_AGAIN: extra}
    return Job(Purpose.SEEDED, 0, inputs, {OUT_BYTES: size, OUT_CONTEXT: CONTEXT_BYTES})


def internal(size=16, options=0, extra=b""):
    inputs = {IN_EXTRA: extra, IN_EXTRA_AGAIN: extra if options else b""}
    return Job(Purpose.RANDOM, options, inputs, {OUT_BYTES: size})


def raw(size=16):
    return Job(Purpose.ENTROPY, 0, {}, {OUT_BYTES: size})


def restart(repetition=41, proportion=793, period=1):
    return Job(
        Purpose.ENTROPY, RESTART, {IN_SEED: struct.pack("<3H", repetition, proportion, period)}
    )


async def status(engine):
    job = Job(Purpose.ENTROPY, 0, {}, {OUT_STATUS: 12})
    return Status(*struct.unpack("<4HI", (await engine.outputs(job))[OUT_STATUS]))


def set_duties(rings, *duties):
    """How many 256ths of a turn each ring's model is high for. Rings beyond these are stuck."""
    for index, ring in enumerate(rings):
        ring.u_ring.duty.value = duties[index] if index < len(duties) else 0


def heal(dut):
    set_duties(dut.u_source.u_noise.g_ring, *[128] * 6)


async def healthy(dut):
    """An engine that samples in every cycle, which keeps the tests short."""
    engine = await Engine.reset(dut, patience=4 * WINDOW)
    heal(dut)
    await engine.outputs(restart())
    return engine
