"""What a probe would see: a sample for each cycle of the bus, in pJ, with noise."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from keytile.engine_ports import BEAT
from keytile.errors import CheckError
from keytile.power.circuit import UNITS_PER_PJ
from keytile.power.job import Job
from keytile.power.simulator import Simulator

PACER = "kt_pacer_rig"

Traces: TypeAlias = NDArray[np.float32]
"""A row for each job, from the cycle of its start."""

_BATCH = 4096  # Jobs, to bound the memory for a long run.


class Probe:
    """Adds white Gaussian noise with a standard deviation of `noise` pJ. It is seeded."""

    def __init__(self, noise: float) -> None:
        self._noise, self._random = noise, np.random.default_rng(0)

    def capture(self, engine: Simulator, jobs: Sequence[Job]) -> Traces:
        """Runs the jobs, which must all take the same time."""
        batches = (jobs[at : at + _BATCH] for at in range(0, len(jobs), _BATCH))
        energies = [trace.energy for batch in batches for trace in engine.run(batch)]
        if len(set(map(len, energies))) > 1:
            raise CheckError("the engine's time depends on its data")
        traces = np.array(energies, np.float32) / np.float32(UNITS_PER_PJ)
        return traces + self._quiet(traces.shape)

    def skipping(self, traces: Traces, ticks: NDArray[np.bool]) -> Traces:
        """The same jobs, each stretched over its row of `ticks`. A skipped cycle is only noise."""
        taken = ticks & (ticks.cumsum(axis=1) <= traces.shape[1])
        stretched = self._quiet(ticks.shape)
        stretched[taken] = traces.ravel()
        return stretched[:, : np.flatnonzero(taken.any(axis=0))[-1] + 1]

    def _quiet(self, shape: tuple[int, ...]) -> Traces:
        return self._random.normal(0, self._noise, shape).astype(np.float32)


def ticks(pacer: Simulator, skip: int, jobs: int, cycles: int) -> NDArray[np.bool]:
    """Which edges the pacer lets through, from one long run: for each job, at least `cycles`."""
    window = 3 * cycles + 32
    size = -(-jobs * window // (8 * BEAT)) * BEAT
    (trace,) = pacer.run([Job("none", skip, {}, {0: size})], patience=8 * size + 2)
    bits = np.unpackbits(np.frombuffer(trace.stream, np.uint8), bitorder="little")
    windows = bits[: jobs * window].reshape(jobs, window).astype(np.bool)
    if windows.sum(axis=1).min() < cycles:
        raise CheckError("the pacer skipped far more cycles than its setting says")
    return windows


def realigned(traces: Traces, cycles: int) -> Traces:
    """An attacker's answer to skipping: keeps each trace's `cycles` highest samples, in order."""
    highest = np.sort(np.argsort(traces, axis=1)[:, -cycles:], axis=1)
    return np.take_along_axis(traces, highest, axis=1)
