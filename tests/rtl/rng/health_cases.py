"""A broken source stops all output until it is restarted."""

import cocotb
from rtl.rng.jobs import (
    OUT_BYTES,
    PROPORTION,
    REPETITION,
    RESEED,
    heal,
    healthy,
    internal,
    raw,
    restart,
    seeded,
    set_duties,
    status,
)

from support.engine import Engine, Error

STUCK_LOW, STUCK_HIGH = (), (256,)
BIASED = (0, 0, 0, 0, 0, 224)


@cocotb.test
async def reset_gives_the_standards_cutoffs_and_admits_the_simulation(dut):
    assert await status(await Engine.reset(dut)) == (41, 793, 4, 1, 0)


@cocotb.test
@cocotb.parametrize(
    (
        ("duties", "failure"),
        [(STUCK_LOW, REPETITION), (STUCK_HIGH, REPETITION), (BIASED, PROPORTION)],
    )
)
async def a_broken_source_stops_all_output_until_a_restart(dut, duties, failure):
    engine = await healthy(dut)
    await engine.outputs(restart(repetition=200))
    await engine.outputs(internal())
    set_duties(dut.u_source.u_noise.g_ring, *duties)
    await engine.refuses(internal(options=RESEED), Error.ENTROPY)
    assert (await status(engine))[3:] == (1 | failure, 0)
    await engine.refuses(restart(repetition=200), Error.ENTROPY)

    heal(dut)
    await engine.abort_while_idle()
    for job in (internal(), raw(), seeded(bytes(48), size=16)):
        await engine.refuses(job, Error.ENTROPY)
    await engine.outputs(restart())
    assert any((await engine.outputs(raw()))[OUT_BYTES])


@cocotb.test
async def a_source_that_sticks_while_it_is_read_gives_no_more(dut):
    engine = await healthy(dut)

    async def break_it():
        await dut.out_valid_o.rising_edge
        set_duties(dut.u_source.u_noise.g_ring)

    cocotb.start_soon(break_it())
    outcome = await engine.run(raw(64))
    assert (outcome.error, len(outcome.stream)) == (Error.ENTROPY, 16)
