"""The tests themselves, which are SciPy's and NIST's. Needs the `assess` extra."""

import contextlib
import ctypes
import os
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import sp800_90b
import sp80022suite as sts
from scipy import stats

from keytile.assessment.samples import RECOMMENDED

SIGNIFICANCE = 1e-4
"""For each of the 17 tests, so a perfect source fails about one assessment in 600."""

CLAIMED_ENTROPY = 0.5
"""Bits per sample, which the engine's health tests and seeding assume."""

_TEMPLATE_BITS = 9


@dataclass(frozen=True)
class Assessment:
    """A test has no p-value if the samples are too few for it, or do not meet its conditions."""

    samples: int
    p_values: dict[str, float | None]
    min_entropy: float

    @property
    def failures(self) -> list[str]:
        """The tests that the samples fail."""
        failed = [
            name for name, p in self.p_values.items() if p is not None and not p >= SIGNIFICANCE
        ]
        return failed + ["min-entropy"] * (self.min_entropy < CLAIMED_ENTROPY)


@dataclass(frozen=True)
class _Test:
    """The library gives the least of a test's `results`, so Bonferroni's correction applies."""

    run: Callable[[bytes], float]
    fewest: int = 0
    most: int | None = None
    results: int = 1

    def __call__(self, samples: bytes) -> float | None:
        if len(samples) < self.fewest:
            return None
        try:
            return min(self.run(samples[: self.most]) * self.results, 1.0)
        except ValueError:
            return None


def byte_counts(samples: bytes) -> list[int]:
    """How often each value occurs, when eight samples make a byte."""
    return list(np.bincount(_packed(samples, 1), minlength=256))


def assess(samples: bytes) -> Assessment:
    """Runs every test on samples that take a byte each."""
    p_values: dict[str, float | None] = {
        "chi-square": float(stats.chisquare(byte_counts(samples)).pvalue),
        "Kolmogorov-Smirnov": float(stats.kstest(_packed(samples, 4) / 2**32, "uniform").pvalue),
    }
    with _among_templates(), _silenced():
        p_values |= {name: test(samples) for name, test in _sp800_22(len(samples)).items()}
        # SP 800-90B, 6.3: the least of its estimates for a source that need not be IID.
        entropy = sp800_90b.Data(samples, 1).h_initial() if len(set(samples)) > 1 else 0.0
    return Assessment(len(samples), p_values, max(0.0, entropy))


def _packed(samples: bytes, size: int) -> np.ndarray:
    bits = np.frombuffer(samples, np.uint8, len(samples) - len(samples) % (8 * size))
    return np.packbits(bits, bitorder="little").view(f"<u{size}")


def _sp800_22(count: int) -> dict[str, _Test]:
    """With the parameters and lengths that section 2 recommends for this many samples."""
    log, million = count.bit_length() - 1, RECOMMENDED
    apart = partial(sts.non_overlapping_template_matchings, _TEMPLATE_BITS)
    overlapping = partial(sts.overlapping_template_matchings, _TEMPLATE_BITS)
    return {
        "frequency": _Test(sts.frequency),
        "block frequency": _Test(partial(sts.block_frequency, count // 99)),
        "runs": _Test(sts.runs),
        "longest run of ones": _Test(sts.longest_run_of_ones),
        "matrix rank": _Test(sts.rank, fewest=38_912),
        "Fourier transform": _Test(sts.discrete_fourier_transform, most=1 << min(log, 20)),
        "non-overlapping templates": _Test(apart, fewest=million, results=len(_templates())),
        "overlapping templates": _Test(overlapping, fewest=million, most=million),
        "universal": _Test(sts.universal, fewest=387_840),
        "linear complexity": _Test(partial(sts.linear_complexity, 500), million, million),
        "serial": _Test(partial(sts.serial, min(16, log - 3)), results=2),
        "approximate entropy": _Test(partial(sts.approximate_entropy, min(10, log - 8))),
        "cumulative sums": _Test(sts.cumulative_sums, results=2),
        "random excursions": _Test(sts.random_excursions, fewest=million, results=8),
        "random excursions variant": _Test(sts.random_excursions_variant, million, results=18),
    }


def _templates() -> list[str]:
    """Those that cannot overlap themselves (SP 800-22, 2.7)."""
    words = (f"{number:0{_TEMPLATE_BITS}b}" for number in range(1 << _TEMPLATE_BITS))
    return [w for w in words if not any(w.startswith(w[i:]) for i in range(1, _TEMPLATE_BITS))]


@contextlib.contextmanager
def _among_templates() -> Iterator[None]:
    """NIST's code reads them from the working folder."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("templates").mkdir()
        rows = (" ".join(template) + "\n" for template in _templates())
        Path("templates", f"template{_TEMPLATE_BITS}").write_text("".join(rows))
        yield


@contextlib.contextmanager
def _silenced() -> Iterator[None]:
    """NIST's code prints remarks on standard output when the samples are poor."""
    output, nowhere = os.dup(1), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    try:
        yield
    finally:
        ctypes.CDLL(None).fflush(None)
        os.dup2(output, 1)
        os.close(output)
        os.close(nowhere)
