"""The hardware back end. cocotb loads this module inside the simulator."""

from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.task import bridge, resume
from cocotb.triggers import FallingEdge
from main import SoftwareAes, program


class HardwareAes:
    """Drives kt_aes_core. Each call blocks its thread while the simulation runs."""

    def __init__(self, core: Any) -> None:
        self.core = core
        self.key = b""
        self.cycles = 0

    def encrypt(self, key: bytes, block: bytes) -> bytes:
        return resume(self._process)(key, block, encrypt=True)

    def decrypt(self, key: bytes, block: bytes) -> bytes:
        return resume(self._process)(key, block, encrypt=False)

    async def reset(self) -> None:
        Clock(self.core.clk, 10, "ns").start()
        self.core.init.value = 0
        self.core.next.value = 0
        for level in (0, 1):
            self.core.reset_n.value = level
            await FallingEdge(self.core.clk)

    async def _process(self, key: bytes, block: bytes, encrypt: bool) -> bytes:
        if key != self.key:
            self.core.key.value = int.from_bytes(key.ljust(32, b"\0"))
            self.core.keylen.value = len(key) == 32
            await self._command(self.core.init)
            self.key = key
        self.core.block.value = int.from_bytes(block)
        self.core.encdec.value = encrypt
        await self._command(self.core.next)
        assert self.core.result_valid.value
        return int(self.core.result.value).to_bytes(16)

    async def _command(self, strobe: Any) -> None:
        """Raises `strobe` for one cycle and waits until the core is ready again."""
        strobe.value = 1
        await self._cycle()
        strobe.value = 0
        while not self.core.ready.value:
            await self._cycle()

    async def _cycle(self) -> None:
        await FallingEdge(self.core.clk)
        self.cycles += 1


@cocotb.test
async def hardware_agrees_with_software(core: Any) -> None:
    aes = HardwareAes(core)
    await aes.reset()
    lines = await bridge(program)(aes)
    print(*lines, sep="\n")
    assert lines == program(SoftwareAes()), "the RTL and the software disagree"
    print(f"The RTL agrees with the software, and took {aes.cycles} cycles.")
