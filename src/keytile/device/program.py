"""Runs a program on the SoC to its end."""

import os
import select
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from keytile.config import Config
from keytile.device.simulator import SLICE, Simulator

MAX_CYCLES = 20_000_000

_INPUT_BYTES = 4096


@dataclass(frozen=True)
class Ending:
    """How a program ended. It has no status if it was stopped first."""

    cycles: int
    status: int | None
    trap: str | None


class Run:
    """A loaded program on its way, a slice at a time.

    After each slice, `write` gets the program's output. The file descriptor `source` is its input,
    and is read only when the program asks. No cycles pass while it waits.
    """

    def __init__(
        self,
        simulator: Simulator,
        write: Callable[[bytes], object],
        max_cycles: int = MAX_CYCLES,
        source: int | None = None,
    ) -> None:
        self.simulator = simulator
        self._write, self._max_cycles, self._source = write, max_cycles, source
        self.state = simulator.run(0)

    @property
    def over(self) -> bool:
        """Whether the program has exited, or has used up its cycles."""
        return self.state.exited or self.state.cycles >= self._max_cycles

    def advance(self, alarm: int | None = None, read_input: bool = True) -> None:
        """Runs one slice, after any wait for input. The descriptor `alarm` can end that wait."""
        if self.state.starved and read_input and self._input_ready(alarm):
            self.simulator.send(
                b"" if self._source is None else os.read(self._source, _INPUT_BYTES)
            )
        self.state = self.simulator.run(min(SLICE, self._max_cycles - self.state.cycles))
        self._write(self.simulator.text())

    def finish(self) -> None:
        """Runs until it is over."""
        while not self.over:
            self.advance()

    def ending(self) -> Ending:
        """Where it stands. Takes the report of a trap, so ask once."""
        trap = self.simulator.text(trapped=True).decode(errors="replace").strip()
        state = self.state
        return Ending(state.cycles, state.status if state.exited else None, trap or None)

    def _input_ready(self, alarm: int | None) -> bool:
        if self._source is None or alarm is None:
            return True
        return self._source in select.select([self._source, alarm], [], [])[0]


def run_program(
    program: Path,
    write: Callable[[bytes], object],
    config: Config = Config.FAST,
    max_cycles: int = MAX_CYCLES,
    trace: Path | None = None,
    seed: int | None = None,
) -> Ending:
    """Runs an ELF file with no input, and hands its output to `write` as it comes."""
    with closing(Simulator(config, trace, seed)) as simulator:
        simulator.load(program)
        run = Run(simulator, write, max_cycles)
        run.finish()
        return run.ending()
