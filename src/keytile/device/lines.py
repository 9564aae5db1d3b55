"""A simulated device's UART and SPI target, as a host sees them."""

import os
import tty
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from keytile.device.serial_link import END
from keytile.device.simulator import Simulator
from keytile.errors import DeviceError

_SETTLING = 200
"""Cycles for which the UART still asks for more, after the last byte of a frame."""


class SpiLine:
    """A line for `SerialLink`. To read, the host sends filler."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator, self._received = simulator, b""

    def write(self, data: bytes) -> None:
        self._received += self._simulator.spi(data)

    def read_until(self, expected: bytes) -> bytes:
        if expected not in self._received:
            self.write(END * 64)
        before, found, self._received = self._received.partition(expected)
        return before + found

    def close(self) -> None:
        self._simulator.close()


@contextmanager
def pseudo_terminal() -> Iterator[tuple[int, str]]:
    """A descriptor for our end, and the path of the other."""
    ours, theirs = os.openpty()
    try:
        tty.setraw(theirs)
        yield ours, os.ttyname(theirs)
    finally:
        os.close(ours)
        os.close(theirs)


def relay(simulator: Simulator, descriptor: int) -> NoReturn:
    """Joins the UART to a descriptor. No cycles pass while the device waits for a byte."""
    with open(descriptor, "wb", closefd=False) as line:
        while not (state := simulator.run()).trapped and not state.exited:
            idle = state.starved and all(simulator.run().starved for _ in range(_SETTLING))
            line.write(simulator.text())
            line.flush()
            if idle:
                simulator.send(os.read(descriptor, 4096))
    raise DeviceError("the device's program has stopped")
