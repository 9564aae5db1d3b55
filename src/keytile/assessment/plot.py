"""One picture of an assessment. Needs the `assess` extra."""

from typing import IO

import numpy as np
from matplotlib.figure import Figure

from keytile.assessment.battery import SIGNIFICANCE, Assessment, byte_counts

_LAGS = range(1, 65)
_SIDE = 128
_FLOOR = SIGNIFICANCE / 100


def draw(samples: bytes, assessment: Assessment, title: str, file: IO[bytes], form: str) -> None:
    """Writes the first samples as a bitmap, their histogram and correlation, and the p-values."""
    figure = Figure(figsize=(11, 8), layout="constrained")
    summary = f"{len(samples):,} samples, min-entropy {assessment.min_entropy:.3f} bits each"
    figure.suptitle(f"{title}: {summary}", parse_math=False)
    (bitmap, histogram), (correlation, tests) = figure.subplots(2, 2)
    bits = np.frombuffer(samples, np.uint8)

    bitmap.imshow(bits[: _SIDE**2].reshape(_SIDE, _SIDE), cmap="gray", vmin=0, vmax=1)
    bitmap.set(title="The first samples, row by row", xticks=[], yticks=[])

    histogram.stairs(byte_counts(samples), fill=True)
    histogram.set(title="Eight samples as a byte", xlabel="value", ylabel="count")

    correlation.bar(_LAGS, [2 * np.mean(bits[lag:] == bits[:-lag]) - 1 for lag in _LAGS])
    correlation.axhspan(*(sign * 3 / len(samples) ** 0.5 for sign in (-1, 1)), alpha=0.15)
    correlation.set(title="Autocorrelation, and three standard errors", xlabel="lag")

    ran = {name: p for name, p in assessment.p_values.items() if p is not None}
    colours = ["tab:red" if name in assessment.failures else "tab:blue" for name in ran]
    tests.scatter([max(_FLOOR, p) for p in ran.values()], list(ran), c=colours)
    tests.axvline(SIGNIFICANCE, color="tab:red", linestyle="--")
    tests.set(title="p-values", xscale="log", xlim=(_FLOOR / 2, 2))
    tests.invert_yaxis()
    figure.savefig(file, format=form)
