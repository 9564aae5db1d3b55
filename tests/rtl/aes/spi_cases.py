"""The core behind SPI, driven by cocotbext-spi."""

import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from support.spi_model import SpiBus, SpiConfig, SpiMaster

STATUS, KEY_128, KEY_256, ENCRYPT, DECRYPT, READ = (bytes([code]) for code in range(6))
SIGNATURE, KEYED, REFUSED = 0xA0, 0x01, 0x02

SCLK_HZ = 25e6
FOUR_TIMES_SCLK_PS = 10_000


def encrypted(key, block):
    return Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(block)


class Host:
    def __init__(self, dut, mode):
        self.bus = SpiBus(
            dut, sclk_name="sclk_i", mosi_name="mosi_i", miso_name="miso_o", cs_name="cs_ni"
        )
        self.config = SpiConfig(sclk_freq=SCLK_HZ, cpol=mode == 3, cpha=mode == 3)
        self.config.frame_spacing_ns = 40
        self.controller = SpiMaster(self.bus, self.config)

    @classmethod
    async def reset(cls, dut, mode=0, clock_ps=FOUR_TIMES_SCLK_PS):
        Clock(dut.clk_i, clock_ps, "ps").start()
        host = cls(dut, mode)
        for level in (0, 1):
            dut.rst_ni.value = level
            await ClockCycles(dut.clk_i, 4)
        return host

    async def frame(self, sent, bits=None):
        """Sends `bits` bits with no pause between bytes. Returns the status and the payload."""
        self.config.word_width = bits = bits or 8 * len(sent)
        unsent = 8 * len(sent) - bits
        await self.controller.write([int.from_bytes(sent) >> unsent])
        (word,) = await self.controller.read()
        received = (word << unsent).to_bytes(len(sent))
        return received[0], received[1:]


@cocotb.test
@cocotb.parametrize(mode=[0, 3], clock_ps=[FOUR_TIMES_SCLK_PS, 9_714, 6_100])
async def each_frame_returns_the_result_of_the_one_before(dut, mode, clock_ps):
    host = await Host.reset(dut, mode, clock_ps)
    for command, key in [(KEY_256, random.randbytes(32)), (KEY_128, random.randbytes(16))]:
        first, second = random.randbytes(16), random.randbytes(16)
        await host.frame(command + key)
        replies = [
            await host.frame(ENCRYPT + first),
            await host.frame(DECRYPT + encrypted(key, second)),
            await host.frame(READ + bytes(16)),
        ]
        expected = [bytes(16), encrypted(key, first), second]
        assert replies == [(SIGNATURE | KEYED, payload) for payload in expected]


@cocotb.test
async def a_block_before_any_key_is_refused(dut):
    host = await Host.reset(dut)
    assert await host.frame(ENCRYPT + bytes(16)) == (SIGNATURE, bytes(16))
    assert await host.frame(READ + bytes(16)) == (SIGNATURE | REFUSED, bytes(16))
    assert await host.frame(STATUS) == (SIGNATURE, b"")


@cocotb.test
async def a_bad_frame_is_refused_and_changes_nothing(dut):
    host = await Host.reset(dut)
    key, block = random.randbytes(16), random.randbytes(16)
    await host.frame(KEY_128 + key)
    await host.frame(ENCRYPT + block)

    whole = 8 * 17
    for command, bits in [
        (KEY_128, 3),
        (KEY_128, whole - 8),
        (KEY_128, whole - 1),
        (KEY_256, whole),
        (ENCRYPT, whole + 1),
        (DECRYPT, whole + 8),
        (ENCRYPT, whole + 8 * 64),
        (b"\x06", whole),
        (b"\x81", whole),
        (b"\xff", 8),
    ]:
        await host.frame(command + random.randbytes((bits - 1) // 8), bits)
        reply = await host.frame(READ + bytes(16))
        assert reply == (SIGNATURE | KEYED | REFUSED, encrypted(key, block))

    await host.frame(ENCRYPT + bytes(16))
    assert await host.frame(READ + bytes(16)) == (SIGNATURE | KEYED, encrypted(key, bytes(16)))
