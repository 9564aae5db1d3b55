"""Every engine on a ring of its own, each at another ratio to the bus clock."""

import hashlib

import cocotb
from cocotb.triggers import RisingEdge
from cocotb.utils import get_sim_time
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from rtl.tile.messages import DATA, KEY, check_gcm
from rtl.tile.tile import CLOCK, HASH, PANIC, PUBKEY, RNG, InSlot, Tile

from keytile import codes

POINT = (
    ec.derive_private_key(7, ec.SECP256R1())
    .public_key()
    .public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
)


def clock_manager(dut, engine):
    return dut.tile.g_engine[engine].g_present.wrapper.clock


async def watch_for_glitches(clock, shortest_ps):
    before = -shortest_ps
    while True:
        await clock.value_change
        assert get_sim_time("ps") - before >= shortest_ps
        before = get_sim_time("ps")


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def each_engine_gives_the_right_result(dut):
    tile = await Tile(dut).reset()
    await tile.put_key(0, "aes_gcm", KEY)
    for engine, half_period in enumerate([13_070, 3_110, 730, 1_190]):
        clock_manager(dut, engine).g_async.oscillator.half_period_ps.value = half_period
        await tile.write(CLOCK + 4 * engine, 1)

    await check_gcm(tile)
    edges = []
    for _ in range(2):
        await RisingEdge(clock_manager(dut, 0).link_clk_o)
        edges.append(get_sim_time("ps"))
    assert edges[1] - edges[0] == 2 * 13_070

    message, sha512 = tile.rng.randbytes(300), codes.number("hash", "sha512")
    result = await tile.run(HASH, "hash", {DATA: message}, {0: 64}, options=sha512)
    assert result == ("none", hashlib.sha512(message).digest())

    key = InSlot(1, size=32, purpose="aes_gcm")
    assert (await tile.run(RNG, "random", {}, {0: key}))[0] == "none"
    assert len(set(tile.slot_bytes(1)[:32])) > 20

    check = codes.number("pubkey_action", "check")
    for point, error in ((POINT, "none"), (POINT[:-1] + b"?", "point")):
        assert (await tile.run(PUBKEY, "ecdh_p256", {3: point}, {}, options=check))[0] == error

    await tile.write(PANIC, 1)
    await tile.flushed()
    assert not any(tile.slot_bytes(1))


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def changing_the_clock_makes_no_glitch(dut):
    tile = await Tile(dut).reset()
    await tile.put_key(0, "aes_gcm", KEY)
    clock_manager(dut, 0).g_async.oscillator.half_period_ps.value = 7_310
    await RisingEdge(dut.clk_i)
    cocotb.start_soon(watch_for_glitches(clock_manager(dut, 0).link_clk_o, 5_000))
    for _ in range(60):
        await tile.write(CLOCK, tile.rng.getrandbits(1))
    await check_gcm(tile)
