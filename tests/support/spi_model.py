"""cocotbext-spi, whose release 0.5.0 needs two names that cocotb 2 dropped."""

import cocotb.clock
from cocotb.types import Logic


class _BaseClock:
    def __init__(self, signal):
        self.signal = signal


cocotb.clock.BaseClock = _BaseClock
Logic.integer = property(int)

from cocotbext.spi import SpiBus, SpiConfig, SpiMaster, SpiSlaveBase  # noqa: E402
from cocotbext.spi.devices.generic import SpiSlaveLoopback  # noqa: E402

__all__ = ["SpiBus", "SpiConfig", "SpiMaster", "SpiSlaveBase", "SpiSlaveLoopback"]
