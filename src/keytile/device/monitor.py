"""Watches and halts a simulated core, through `sim/soc/monitor.h`."""

import ctypes
import struct
from collections.abc import Collection, Iterator
from enum import IntEnum
from typing import NamedTuple

from keytile.device.simulator import COST_CALLBACK, Simulator

PC = 32
"""The program counter's number among the registers."""

_EVENT = struct.Struct("=QIIIBB??")


class Event(NamedTuple):
    """An instruction that retired, in its 32-bit form, or a trap that took its place."""

    cycle: int
    pc: int
    instruction: int
    value: int
    rd: int
    cause: int
    retired: bool
    trapped: bool


class Cost(NamedTuple):
    """What the program has spent at one address."""

    pc: int
    cycles: int
    instructions: int


class Until(IntEnum):
    """When a run halts. With any but `NEVER`, it halts at a fault too."""

    NEVER = 0
    BREAKPOINT = 1
    NEXT_INSTRUCTION = 2
    SOONEST = 3


class Halt(IntEnum):
    """Where a run halted: before an instruction, or as one faults."""

    NONE = 0
    POISED = 1
    FAULT = 2


class Monitor:
    """Looking changes nothing: a program takes the same cycles with a monitor as without."""

    def __init__(self, simulator: Simulator, trace: bool = False, profile: bool = False) -> None:
        self._call = simulator.call
        self._call("record", trace, profile)

    def events(self) -> Iterator[Event]:
        """What the core did in the simulator's last run."""
        size = ctypes.c_size_t()
        address = self._call("events", size)
        return map(Event._make, _EVENT.iter_unpack(ctypes.string_at(address, size.value)))

    def costs(self) -> list[Cost]:
        """The profile so far. An instruction has the cycles since the one before it retired."""
        costs: list[Cost] = []
        self._call("costs", COST_CALLBACK(lambda *cost: costs.append(Cost(*cost))))
        return costs

    def halt_when(self, until: Until, breakpoints: Collection[int] = ()) -> None:
        """Holds for every later run."""
        addresses = (ctypes.c_uint32 * len(breakpoints))(*breakpoints)
        self._call("halt_when", until, addresses, len(addresses))

    def register(self, number: int) -> int:
        """A register of the halted core."""
        return int(self._call("register", number))

    def set_register(self, number: int, value: int) -> None:
        """Only while the core is poised."""
        if number == PC:
            self._call("restart", value & ~1, 0, 0)
        else:
            self._call("restart", self.register(PC), number, value)

    def refetch(self) -> None:
        """Has a poised core forget the instructions that it has fetched."""
        self.set_register(0, 0)
