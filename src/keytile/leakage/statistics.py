"""TVLA and CPA, by SCALib."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from scalib.attacks import Cpa
from scalib.metrics import Ttest

from keytile.leakage.traces import Traces

_USUAL_THRESHOLD = 4.5
_FALSE_ALARMS = 1e-4  # For a whole trace.
_FIRST_STEP, _STEP = 32, 1.15


@dataclass(frozen=True)
class Tvla:
    """Welch's t in each cycle: of fixed against random inputs, and of fixed against fixed."""

    traces: int
    """In each of the three sets."""
    t: NDArray[np.float64]
    control: NDArray[np.float64]

    @property
    def threshold(self) -> float:
        """4.5, or more where a trace is so long that chance would cross that."""
        return max(_USUAL_THRESHOLD, -NormalDist().inv_cdf(_FALSE_ALARMS / 2 / len(self.t)))

    def figures(self) -> dict[str, float]:
        """For the record."""
        return {
            "traces": self.traces,
            "cycles": len(self.t),
            "threshold": round(self.threshold, 1),
            "leaking_cycles": int((abs(self.t) > self.threshold).sum()),
            "largest_t": round(float(abs(self.t).max()), 1),
            "control_t": round(float(abs(self.control).max()), 1),
        }


def tvla(fixed: Traces, varied: Traces, fixed_again: Traces) -> Tvla:
    """The first-order test and its control."""

    def t_against(other: Traces) -> NDArray[np.float64]:
        test = Ttest(d=1)
        sets = np.repeat(np.array([0, 1], np.uint16), [len(fixed), len(other)])
        test.fit_u(_digitized(np.concatenate([fixed, other])), sets)
        return np.asarray(test.get_ttest()[0])

    return Tvla(len(fixed), t_against(varied), t_against(fixed_again))


@dataclass(frozen=True)
class Attack:
    """How many of the key's bytes CPA ranks first, by the number of traces that it has seen."""

    found: dict[int, int]
    key_bytes: int

    @property
    def disclosure(self) -> int | None:
        """The traces from which on the whole key is right, if it is at the end."""
        failed = max((n for n, found in self.found.items() if found < self.key_bytes), default=0)
        return min((n for n in self.found if n > failed), default=None)


def cpa(traces: Traces, texts: list[bytes], key: bytes) -> Attack:
    """Correlates every cycle with the Hamming weight of each byte of the text XOR a guess."""
    samples = _digitized(traces)
    labels = np.array([list(text) for text in texts], np.uint16)
    weights = np.bitwise_count(np.arange(256)).astype(np.float64)
    model = np.tile(weights[None, :, None], (len(key), 1, samples.shape[1]))

    attack, found, seen = Cpa(256, Cpa.Xor, use_64bit=True), {}, 0
    while seen < len(samples):
        upto = min(max(_FIRST_STEP, round(seen * _STEP)), len(samples))
        attack.fit_u(samples[seen:upto], labels[seen:upto])
        # The sign tells a byte from its complement.
        guesses = np.nan_to_num(attack.get_correlation(model)).max(axis=2).argmax(axis=1)
        found[upto], seen = int((guesses == list(key)).sum()), upto
    return Attack(found, len(key))


def _digitized(traces: Traces) -> NDArray[np.int16]:
    """SCALib takes 16 bits. The whole range goes to what varies."""
    varying = traces - traces.mean(axis=0)
    return np.asarray(np.round(varying * (2**15 - 1) / abs(varying).max()), np.int16)
