"""Runs a program on the SoC to its end."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from keytile.config import Config
from keytile.device.simulator import SLICE, Simulator

MAX_CYCLES = 20_000_000


@dataclass(frozen=True)
class Ending:
    """How a program ended. It has no status if it ran out of cycles."""

    cycles: int
    status: int | None
    trap: str | None


def run_program(
    program: Path,
    write: Callable[[bytes], object],
    config: Config = Config.FAST,
    max_cycles: int = MAX_CYCLES,
    trace: Path | None = None,
    seed: int | None = None,
) -> Ending:
    """Runs an ELF file, and hands its output to `write` as it comes."""
    with closing(Simulator(config, trace, seed)) as simulator:
        simulator.load(program)
        state = simulator.run(0)
        while not state.exited and state.cycles < max_cycles:
            state = simulator.run(min(SLICE, max_cycles - state.cycles))
            write(simulator.text())
        trap = simulator.text(trapped=True).decode(errors="replace").strip()
        return Ending(state.cycles, state.status if state.exited else None, trap or None)
