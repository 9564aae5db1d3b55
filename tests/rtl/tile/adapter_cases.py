"""The same tile behind APB4 and behind Wishbone."""

import cocotb
import pytest
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.apb import Apb4Bus, ApbMaster
from cocotbext.wishbone.driver import WBOp, WishboneMaster
from rtl.tile.messages import KEY, check_gcm
from rtl.tile.tile import CAPABILITY, IRQ_ENABLE, Refused, Tile

test = cocotb.test(timeout_time=1, timeout_unit="ms")


class ApbTile(Tile):
    def __init__(self, dut):
        super().__init__(dut)
        dut.port_i.value = 1
        self.apb = ApbMaster(Apb4Bus.from_prefix(dut, "apb"), dut.clk_i)

    async def write(self, address, value):
        await self.apb.write(address, value, prot=1)

    async def read(self, address):
        return int.from_bytes(await self.apb.read(address, prot=1), "little")


class WishboneTile(Tile):
    def __init__(self, dut):
        super().__init__(dut)
        dut.port_i.value, dut.wb_privileged.value = 2, 1
        self.wishbone = WishboneMaster(dut, "wb", dut.clk_i, width=32)

    async def write(self, address, value):
        await self._cycle(WBOp(address, value))

    async def read(self, address):
        return int((await self._cycle(WBOp(address))).datrd)

    async def _cycle(self, operation):
        (result,) = await self.wishbone.send_cycle([operation])
        if result.ack != 1:
            raise Refused(hex(operation.adr))
        return result


async def works(tile):
    await tile.reset()
    assert await tile.put_key(0, "aes_gcm", KEY) == "none"
    await check_gcm(tile, "dma")
    await check_gcm(tile, "registers")


@test
async def apb_carries_jobs_privilege_and_errors(dut):
    tile = ApbTile(dut)
    await works(tile)
    await tile.apb.read(CAPABILITY, prot=0, error_expected=True)
    assert await tile.log() == ("policy", "user", "read", CAPABILITY)
    await tile.apb.write(IRQ_ENABLE, 1, strb=1, prot=1, error_expected=True)
    assert await tile.read(IRQ_ENABLE) == 0


@test
async def wishbone_carries_jobs_privilege_and_errors(dut):
    tile = WishboneTile(dut)
    await works(tile)
    dut.wb_privileged.value = 0
    with pytest.raises(Refused):
        await tile.write(IRQ_ENABLE, 1)
    dut.wb_privileged.value = 1
    assert await tile.log() == ("policy", "user", "write", IRQ_ENABLE)


@test
async def a_dropped_wishbone_cycle_does_not_answer_the_next(dut):
    tile = await WishboneTile(dut).reset()
    dut.wb_cyc.value, dut.wb_stb.value, dut.wb_we.value, dut.wb_adr.value = 1, 1, 0, CAPABILITY
    await RisingEdge(dut.clk_i)
    dut.wb_cyc.value = dut.wb_stb.value = 0
    await ClockCycles(dut.clk_i, 1)
    assert await tile.read(IRQ_ENABLE) == 0
