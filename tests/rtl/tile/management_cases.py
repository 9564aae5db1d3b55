"""Privilege, the seal, the DMA's windows, panic and clocks."""

import hashlib
from itertools import pairwise

import cocotb
import pytest
from cocotb.triggers import ClockCycles, RisingEdge
from cocotb.utils import get_sim_time
from rtl.tile.messages import DATA, IV, KEY, check_gcm, gcm_job, start_long_job
from rtl.tile.tile import AES, HASH, InSlot, Refused, Tile

from keytile import codes
from rtl.tile import tile as at

test = cocotb.test(timeout_time=2, timeout_unit="ms")


async def refused(access):
    with pytest.raises(Refused):
        await access


async def keyed_tile(dut):
    tile = await Tile(dut).reset()
    assert await tile.put_key(0, "aes_gcm", KEY) == "none"
    return tile


async def gcm_error(tile, key=0):
    inputs, outputs, _ = gcm_job(tile.rng)
    return (await tile.run(AES, "aes_gcm", inputs, outputs, key=key))[0]


@test
async def the_tile_starts_sealed_with_its_engines_off(dut):
    tile = await Tile(dut).reset(configure=False)
    await tile.put_key(0, "aes_gcm", KEY)
    assert await gcm_error(tile) == "disabled"
    await refused(tile.write(at.ENGINES, 1))
    assert await tile.log() == ("sealed", "supervisor", "write", at.ENGINES)

    await tile.write(at.UNSEAL, at.FIRST_UNSEAL_VALUE)
    await tile.write(at.ENGINES, 1)
    assert await gcm_error(tile) == "window"
    await tile.window(0, 0, at.MEMORY_BYTES)
    await check_gcm(tile)
    await tile.write(at.PURPOSES, 0xFFFF_FFFF ^ 1 << codes.number("purpose", "aes_gcm"))
    assert await gcm_error(tile) == "disabled"


@test
async def the_unseal_value_changes_and_cannot_be_guessed(dut):
    tile = await Tile(dut).reset()
    await tile.write(at.UNSEAL_VALUE, 1234)
    await refused(tile.read(at.UNSEAL_VALUE))
    for _ in range(2):
        await tile.write(at.SEAL, 1)
        await refused(tile.write(at.UNSEAL, at.FIRST_UNSEAL_VALUE))
        await refused(tile.write(at.UNSEAL, 0))
        await refused(tile.write(at.ENGINES, 0))
        await tile.write(at.UNSEAL, 1234)
    for value in (1, 2, 3, 1234):
        await refused(tile.write(at.UNSEAL, value))
    assert await tile.read(at.ENGINES) == 0xFFFF


@test
async def some_settings_take_one_write(dut):
    tile = await Tile(dut).reset()
    await tile.write(at.ONCE, 0)
    await refused(tile.write(at.ONCE, 1))
    assert dut.debug_o.value == 0
    await tile.reset()
    await tile.write(at.ONCE, 0b101)
    await refused(tile.write(at.ENGINES, 0))
    assert dut.debug_o.value == 1


@test
async def a_refused_access_gets_a_bus_error_and_a_log_entry(dut):
    tile = await Tile(dut).reset()
    await tile.write(at.IRQ_ENABLE, 1 << 8)
    await tile.write(at.ENGINES, 0x01FF)
    for address, size, prot, entry in [
        (at.PANIC, 4, 0, ("policy", "user")),
        (AES + at.COMMAND, 4, 0, ("policy", "user")),
        (at.USER_WINDOW + at.PANIC, 4, 1, ("policy", "user")),
        (at.USER_WINDOW + HASH + at.COMMAND, 4, 0, ("policy", "user")),
        (AES + 0x0C, 4, 1, ("address", "supervisor")),
        (0x7F00, 4, 1, ("address", "supervisor")),
    ]:
        assert dut.irq_o.value == 0
        assert (await tile.lite.write(address, b"\1" * size, prot)).resp
        assert dut.irq_o.value == 1
        assert await tile.log() == (*entry, "write", address)
    assert (await tile.lite.write(at.ENGINES, b"\0", 1)).resp
    assert await tile.log() == ("address", "supervisor", "write", 0x7FFC)
    assert await tile.read(at.ENGINES) == 0x01FF


@test
async def a_job_and_its_result_are_its_starters(dut):
    tile = await keyed_tile(dut)
    for path in ("registers", "port"):
        await tile.start(AES, "aes_gcm", {IV: bytes(12)}, {1: 16}, key=0, path=path)
        if path == "port":
            assert (await tile.port.write(0, bytes(12), prot=0)).resp
            await tile.port.write(0, bytes(12), prot=1)
        while path == "registers" and not (status := await tile.read(AES)) & at.OUT_VALID:
            for _ in range(3 if status & at.IN_READY else 0):
                await tile.write(AES + at.DATA_IN, 0)

        tile.owner = "user"
        assert await tile.read(AES + at.STATUS) == codes.number("error", "busy")
        await refused(tile.read(AES + at.DATA_OUT))
        await refused(tile.write(AES + at.CONTROL, 1))
        await refused(tile.write(AES + at.COMMAND, 0))
        stolen = await tile.port.read(0, 16, prot=0)
        assert stolen.resp
        assert not any(stolen.data)
        await tile.read(AES + at.STATUS)

        tile.owner = "supervisor"
        if path == "port":
            assert not (await tile.port.read(0, 16, prot=1)).resp
        for _ in range(4 if path == "registers" else 0):
            await tile.read(AES + at.DATA_OUT)
        assert await tile.outcome(AES) == "none"


@test
async def the_supervisor_takes_an_engine_back_from_a_user(dut):
    tile = await keyed_tile(dut)
    tile.owner = "user"
    await tile.write(AES + at.OPERANDS + 8 * DATA + 4, 999)
    tile.owner = "supervisor"
    await refused(tile.write(AES + at.COMMAND, 0))
    assert await tile.outcome(AES) == "busy"
    await tile.write(AES + at.CONTROL, 1)
    assert await tile.outcome(AES) == "aborted"
    tile.owner = "user"
    await refused(tile.write(AES + at.COMMAND, 0))  # Half of its set-up is gone.
    tile.owner = "supervisor"
    assert (await tile.run(AES, "aes_gcm", {IV: bytes(12)}, {1: 16}, key=0))[0] == "none"


@test
async def the_dma_acts_with_its_starters_privilege_inside_the_windows(dut):
    tile = await keyed_tile(dut)
    await tile.window(0, 0, 0x8000)
    await tile.window(1, 0x8000, 0x9000, write=False)
    await tile.window(3, 0x9000, 0xA000, for_users=False)
    for owner, slot in (("supervisor", 0), ("user", 1)):
        tile.owner = owner
        await tile.put_key(slot, "aes_gcm", KEY)
        for side, address, allowed in [
            ("source", 0x7F80, True),
            ("sink", 0x7F80, False),
            ("sink", 0x9E00, owner != "user"),
            ("source", 0x9F80, False),
            ("source", 0xFFFF_FF80, False),
        ]:
            tile.memory.data[0x8000:] = bytes(0x8000)
            await start_long_job(tile, slot, 200, **{side: (address, 200)})
            assert await tile.outcome(AES) == ("none" if allowed else "window")
            if not allowed:
                assert await tile.log() == (
                    "window",
                    owner,
                    "write" if side == "sink" else "read",
                    AES,
                )
                assert not any(tile.memory.data[0x8000:])
        await check_gcm(tile, key=slot)
        assert dut.dma.arprot.value == dut.dma.awprot.value == int(owner != "user")


def buffers(dut):
    """Every RAM row and register of the AES engine's wrapper that data passes through."""
    wrapper = dut.tile.g_engine[0].g_present.wrapper
    rams = [wrapper.bulk.g_dma.reader.fifo.ram, wrapper.bulk.g_dma.writer.fifo.ram]
    signals = [row for ram in rams for row in ram.rows] + [ram.read_data_o for ram in rams]
    signals += [
        wrapper.inputs.gather.held_q,
        wrapper.inputs.words_q,
        wrapper.outputs.scatter.spill_q,
    ]
    signals += [wrapper.link.inputs.out_o, wrapper.link.inputs.g_spare.spare_q]
    signals += [wrapper.link.outputs.out_o, wrapper.link.outputs.g_spare.spare_q]
    return [int(signal.value) for signal in signals]


@test
async def a_partial_panic_flushes_all_data_and_erases_the_chosen_slots(dut):
    tile = await keyed_tile(dut)
    await tile.put_key(1, "aes_gcm", KEY)
    assert await tile.act("lock", 1) == "none"
    await tile.write(at.PANIC_SLOTS, 0b010)
    await tile.run(AES, "aes_gcm", {IV: bytes(12)}, {2: InSlot(2, size=80)}, key=0)
    await tile.put_key(3, "aes_gcm", KEY[:8], size=32)
    await start_long_job(tile)
    await ClockCycles(dut.clk_i, 60)
    assert any(buffers(dut))

    await tile.write(at.PANIC, 1)
    assert (await tile.outcome(AES), await tile.key_outcome()) == ("panic", "panic")
    await tile.flushed()
    assert not any(buffers(dut))
    assert [any(tile.slot_bytes(slot)) for slot in range(4)] == [True, False, False, False]
    assert int(dut.tile.keys.read_data_o.value) == 0
    assert (await tile.log())[0] == "panic"
    assert await tile.put_key(1, "aes_gcm", KEY) == "slot"
    await check_gcm(tile)


@test
async def the_pin_wakes_an_idle_tile_and_closes_it_until_reset(dut):
    tile = await Tile(dut).reset()
    await tile.write(at.PANIC_SLOTS, 0)
    for slot in range(16):
        await tile.put_key(slot, "aes_gcm", KEY)
    await ClockCycles(dut.clk_i, 20)
    dut.panic_i.value = 1
    await ClockCycles(dut.clk_i, 2)
    dut.panic_i.value = 0
    await ClockCycles(dut.clk_i, 262)
    assert not any(any(tile.slot_bytes(slot)) for slot in range(16))
    await tile.flushed()
    assert (await tile.put_key(0, "aes_gcm", KEY), await gcm_error(tile)) == ("panic", "panic")
    await refused(tile.write(at.ENGINES, 1))


@test
async def a_bus_that_hangs_does_not_hold_a_panic_up(dut):
    tile = await keyed_tile(dut)
    tile.dma.write_if.w_channel.pause = True
    await start_long_job(tile)
    await ClockCycles(dut.clk_i, 150)
    await tile.write(at.PANIC, 2)
    await tile.flushed()
    assert not any(tile.slot_bytes(0))
    assert sum(map(bool, buffers(dut))) == 1, "only the beat that is on the bus already"
    tile.dma.write_if.w_channel.pause = False
    assert await tile.outcome(AES) == "panic"


@test
async def an_engines_clock_is_off_divided_or_skipped_as_set(dut):
    tile = await keyed_tile(dut)
    edges = []

    async def count():
        while True:
            await RisingEdge(dut.tile.g_engine[0].g_present.engine_clk)
            edges.append(round(get_sim_time("ns") / 10))

    cocotb.start_soon(count())
    await ClockCycles(dut.clk_i, 50)
    assert edges == []
    for setting in (1, 6 << 8):
        await refused(tile.write(at.CLOCK, setting))

    await tile.start(AES, "aes_gcm", {IV: bytes(12)}, {1: 16}, key=0, path="registers")
    for divide, skip in [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (0, 3), (0, 5), (1, 2)]:
        await tile.write(at.CLOCK, divide << 4 | skip << 8)
        await ClockCycles(dut.clk_i, 10)
        edges.clear()
        await ClockCycles(dut.clk_i, 1600 if skip else 160)
        due = (1600 if skip else 160) >> divide
        assert due - len(edges) == pytest.approx(due >> skip if skip else 0, rel=0.4, abs=1)
        gaps = {after - before for before, after in pairwise(edges)}
        assert len(gaps) > 1 if skip else gaps == {1 << divide}
    await tile.write(at.ENGINES, 0)
    assert await tile.outcome(AES) == "disabled"


@test
async def engines_run_at_once_and_share_the_dma_evenly(dut):
    tile = await keyed_tile(dut)
    tile.dma.read_if.ar_channel.pause = True
    message = tile.rng.randbytes(4000)
    options = codes.number("hash", "sha3_256")
    digest = await tile.start(HASH, "hash", {DATA: message}, {0: 32}, options=options)
    place, expected = await start_long_job(tile, size=2000)
    tile.dma.read_if.r_channel.set_pause_generator(iter(lambda: tile.rng.random() < 0.75, None))
    tile.dma.read_if.ar_channel.pause = False

    beats = [0, 0]
    while sum(beats) < 200:
        await RisingEdge(dut.clk_i)
        beats[int(dut.dma.rid.value) & 1] += int(dut.dma.rvalid.value)
    assert min(beats) > 80
    assert (await tile.outcome(AES), await tile.outcome(HASH)) == ("none", "none")
    assert tile.memory.data[place] == expected
    assert tile.memory.data[digest[0]] == hashlib.sha3_256(message).digest()
