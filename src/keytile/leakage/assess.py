"""Runs an assessment. Needs the `leakage` extra."""

from dataclasses import dataclass
from random import Random

from keytile.leakage import statistics, traces
from keytile.leakage.catalogue import Row
from keytile.leakage.statistics import Attack, Tvla
from keytile.leakage.traces import Probe, Traces
from keytile.power.simulator import Simulator

_SKIPS = range(1, 6)


@dataclass(frozen=True)
class Setting:
    """CPA under one setting of the pacer: on the traces as they come, and once realigned."""

    example: Traces
    direct: Attack
    realigned: Attack

    def figures(self) -> dict[str, float | None]:
        """For the record."""
        traces, found = max(self.direct.found.items())
        return {
            "traces": traces,
            "bytes_found": found,
            "disclosure": self.direct.disclosure,
            "disclosure_realigned": self.realigned.disclosure,
        }


def tvla(row: Row, engine: Simulator, probe: Probe) -> Tvla:
    """Three sets of traces, each with noise and blinds of its own."""
    random = Random(row.name)
    fixed = [row.draw(random)] * row.traces
    varied = [row.draw(random) for _ in range(row.traces)]
    captured = probe.capture(engine, [row.job(value, random) for value in fixed + varied + fixed])
    return statistics.tvla(*captured.reshape(3, row.traces, -1))


def cpa(row: Row, engine: Simulator, pacer: Simulator, probe: Probe) -> dict[str, Setting]:
    """A gated clock only pauses an engine, so one set of traces serves for every setting."""
    random = Random(row.name)
    texts = [row.draw(random) for _ in range(row.traces)]
    steady = probe.capture(engine, [row.job(text, random) for text in texts])
    cycles = steady.shape[1]

    def setting(skip: int) -> Setting:
        seen = probe.skipping(steady, traces.ticks(pacer, skip, row.traces, cycles))
        attacks = (
            statistics.cpa(t, texts, row.key) for t in (seen, traces.realigned(seen, cycles))
        )
        return Setting(seen[-1], *attacks)

    return {"off": setting(0)} | {f"1-in-{2**skip}": setting(skip) for skip in _SKIPS}
