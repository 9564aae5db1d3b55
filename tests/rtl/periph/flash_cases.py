"""The flash's cache, in front of a target that cocotbext-spi's base class frames."""

import random

import cocotb
from cocotb.triggers import ClockCycles, FallingEdge
from rtl.periph.bus import FAULT, FLASH, WINDOW, access, answer, request, reset, test

from support.spi_model import SpiBus, SpiConfig, SpiSlaveBase

CODE = 0x1000_0000


class Chip(SpiSlaveBase):
    """Answers command 3Bh. Its contents are a function of the address and of `version`."""

    def __init__(self, dut):
        self._config, self._dut, self.version, self.reads = SpiConfig(), dut, 0, 0
        super().__init__(SpiBus.from_prefix(dut, "flash"))

    def word(self, address):
        return (address % WINDOW + self.version) * 0x9E37_79B1 & 0xFFFF_FFFF

    async def _transaction(self, frame_start, frame_end):
        await frame_start
        sending = cocotb.start_soon(self._send())
        await frame_end
        sending.cancel()

    async def _send(self):
        header = 0
        for clock in range(32 + 8):
            await self._sclk.rising_edge
            assert self._dut.flash_mosi_enable_o.value == (clock < 32)
            header = header << 1 | int(self._mosi.value)
        command, address = divmod(header >> 8, 1 << 24)
        assert command == 0x3B
        self.reads += 1
        line = b"".join(self.word(address + at).to_bytes(4, "little") for at in range(0, 32, 4))
        for shift in range(254, -2, -2):
            await self._sclk.falling_edge
            assert not self._dut.flash_mosi_enable_o.value
            pair = int.from_bytes(line) >> shift & 3
            self._miso.value, self._dut.flash_mosi_i.value = divmod(pair, 2)


async def fetch(dut, addresses, pause=lambda: 0):
    """Returns the words, and the cycles that each took. A request comes with the last answer."""
    words, cycles = [], []
    await FallingEdge(dut.clk_i)
    for address in addresses:
        dut.fetch_req_i.value = request(address)
        cycles.append(0)
        word = None
        while word is None:
            await dut.clk_i.rising_edge
            dut.fetch_req_i.value = 0
            await FallingEdge(dut.clk_i)
            cycles[-1] += 1
            word = answer(dut.fetch_rsp_o)
        words.append(word)
        await ClockCycles(dut.clk_i, pause(), rising=False)
    return words, cycles


@test
async def a_hit_takes_one_cycle_or_two(dut):
    await reset(dut)
    chip = Chip(dut)
    addresses = [WINDOW + 0xAB_CD00 + offset for offset in (0, 32, 36, 60, 4, 8)]
    words, cycles = await fetch(dut, addresses)
    assert words == [chip.word(address) for address in addresses]
    assert (cycles[1:], chip.reads) == ([340, 1, 1, 2, 1], 2)


@test
async def fetches_and_loads_interleave_and_evict_each_other(dut):
    await reset(dut)
    chip = Chip(dut)

    def somewhere():
        (line,) = random.choices([0, 32, 64, 0xFF_FF00], [9, 9, 9, 1])
        return WINDOW + line + 4 * random.randrange(8)

    addresses = [CODE + 4 * n if random.random() < 0.2 else somewhere() for n in range(300)]
    fetching = cocotb.start_soon(fetch(dut, addresses, lambda: random.choice([0, 0, 0, 1, 3])))
    while not fetching.done():
        address = somewhere()
        assert await access(dut, address) == chip.word(address)
        assert random.random() < 0.8 or await access(dut, address, 1) == FAULT
        await ClockCycles(dut.clk_i, random.randrange(4))
    words, _ = fetching.result()
    assert words == [chip.word(address) if address >= WINDOW else address for address in addresses]
    assert chip.reads > 8


@test
@cocotb.parametrize(delay=[100, *range(334, 341)])
async def software_takes_the_pins_at_any_moment_and_no_old_line_survives(dut, delay):
    await reset(dut)
    chip = Chip(dut)
    await access(dut, WINDOW)
    fetching = cocotb.start_soon(fetch(dut, [WINDOW + 32]))
    await ClockCycles(dut.clk_i, delay)
    await access(dut, FLASH, 1)
    assert (await fetching)[0][0] in (FAULT, chip.word(32))
    assert await access(dut, WINDOW) == FAULT
    assert dut.flash_cs.value == 1
    await ClockCycles(dut.clk_i, 2, rising=False)
    assert dut.flash_mosi_enable_o.value == 1

    chip.version = 1
    await access(dut, FLASH, 0)
    assert [await access(dut, WINDOW + at) for at in (60, 0)] == [chip.word(60), chip.word(0)]
