"""Every port under backpressure, with one mishap after another. The next job must be right."""

from contextlib import suppress

import cocotb
import pytest
from cocotb.triggers import ClockCycles
from rtl.tile.messages import DATA, IV, KEY, check_gcm, start_long_job
from rtl.tile.tile import (
    AES,
    CAPABILITY,
    CLOCK,
    COMMAND,
    CONTROL,
    DATA_IN,
    DATA_OUT,
    MEMORY_BYTES,
    PANIC,
    STATUS,
    Refused,
    Tile,
    error_name,
)

PATHS = ["dma", "registers", "port"]


async def wait_a_little(tile):
    await ClockCycles(tile.dut.clk_i, tile.rng.randint(1, 60))


async def abort(tile):
    place, _ = await start_long_job(tile)
    await wait_a_little(tile)
    await tile.write(AES + CONTROL, 1)
    assert await tile.outcome(AES) == "aborted"
    landed = bytes(tile.memory.data[place])
    await wait_a_little(tile)
    assert tile.memory.data[place] == landed


async def second_start(tile):
    place, expected = await start_long_job(tile, size=700)
    with pytest.raises(Refused):
        await tile.write(AES + COMMAND, 0)
    assert error_name(await tile.read(AES + STATUS)) == "busy"
    assert await tile.outcome(AES) == "none"
    assert tile.memory.data[place] == expected


async def bus_error(tile):
    side = tile.rng.choice(["source", "sink"])
    await start_long_job(tile, size=500, **{side: (MEMORY_BYTES - tile.rng.randrange(400), 500)})
    assert await tile.outcome(AES) == "bus"


async def word_out_of_turn(tile):
    await tile.start(AES, "aes_gcm", {IV: bytes(12)}, {1: 16}, key=0, path="registers")
    await wait_a_little(tile)
    await tile.read(AES + DATA_OUT)
    await tile.write(AES + DATA_IN, 0)
    assert await tile.outcome(AES) == "sequence"


async def beats_out_of_turn(tile):
    assert (await tile.port.write(0, bytes(200), prot=1)).resp
    response = await tile.port.read(0, 100, prot=1)
    assert response.resp
    assert not any(response.data)
    await tile.start(AES, "aes_gcm", {IV: bytes(12), DATA: bytes(9)}, {0: 9, 1: 16}, 0, path="port")
    assert (await tile.port.write(0, bytes(11), prot=1)).resp
    assert await tile.outcome(AES) == "sequence"


async def nonsense(tile):
    for _ in range(12):
        value = tile.rng.getrandbits(32) & tile.rng.choice([0xFF, 0x3FFF, 0xC000_00FF, 0xFFFF_FFFF])
        with suppress(Refused):
            await tile.write(AES + tile.rng.choice([COMMAND, *range(0, 0x100, 4)]), value)
    await tile.write(AES + CONTROL, 1)
    while await tile.outcome(AES) == "busy":
        pass


async def reset(tile):
    await start_long_job(tile)
    await wait_a_little(tile)
    await tile.reset()
    assert not any(tile.slot_bytes(0))
    assert await tile.put_key(0, "aes_gcm", KEY) == "none"


async def panic(tile):
    await start_long_job(tile, size=9000)
    await tile.write(PANIC, 1)
    assert await tile.outcome(AES) == "panic"
    await tile.flushed()
    assert await tile.put_key(0, "aes_gcm", KEY) == "none"


async def new_clock(tile):
    """At any time, even under a running job."""
    place, expected = await start_long_job(tile, size=300)
    ring = await tile.read(CAPABILITY) >> 18 & tile.rng.choice([1, 1, 0])
    if ring:
        oscillator = tile.dut.tile.g_engine[0].g_present.wrapper.clock.g_async.oscillator
        oscillator.half_period_ps.value = tile.rng.choice([1130, 3770, 5003, 7310, 21700])
    divide = tile.rng.choice([0, 0, 0, 1, 2, 3])
    await tile.write(CLOCK, ring | divide << 4 | tile.rng.randrange(6) << 8)
    assert await tile.outcome(AES) == "none"
    assert tile.memory.data[place] == expected


MISHAPS = [abort, second_start, bus_error, word_out_of_turn, beats_out_of_turn, nonsense, panic]


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def no_mishap_hangs_the_tile_or_spoils_the_next_job(dut):
    tile = await Tile(dut).reset()
    assert await tile.put_key(0, "aes_gcm", KEY) == "none"
    for lap in range(4):
        for mishap in [*tile.rng.sample(MISHAPS, len(MISHAPS)), reset][: 8 - lap % 2]:
            tile.stall(tile.rng.choice([0, 0.1, 0.4]))
            await new_clock(tile)
            await mishap(tile)
            await check_gcm(tile, tile.rng.choice(PATHS))


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def the_dma_writes_its_outputs_and_nothing_else(dut):
    tile = await Tile(dut, seed=2).reset()
    assert await tile.put_key(0, "aes_gcm", KEY) == "none"
    for size in [1, 15, 16, 17, 255, 256, 257, 511, 513, 1500]:
        tile.stall(tile.rng.choice([0, 0.4]))
        sink = 0x7000 - tile.rng.randrange(size + 16)  # Most of these cross 4 KiB.
        tile.memory.data[0x6000:0x8000] = before = tile.rng.randbytes(0x2000)
        place, expected = await start_long_job(tile, size=size, sink=(sink, size))
        assert await tile.outcome(AES) == "none"
        around = before[: place.start - 0x6000], before[place.stop - 0x6000 :]
        assert tile.memory.data[0x6000:0x8000] == expected.join(around)
