"""One picture of the assessments, with a line of two panels for each."""

from collections.abc import Mapping
from typing import IO

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from keytile.leakage.assess import Setting
from keytile.leakage.statistics import Tvla


def draw(results: Mapping[str, Tvla | dict[str, Setting]], file: IO[bytes], form: str) -> None:
    """Writes the picture. `results` is by title."""
    figure = Figure(figsize=(12, 3.2 * len(results)), layout="constrained")
    lines = figure.subplots(len(results), 2, squeeze=False)
    for (left, right), (title, result) in zip(lines, results.items(), strict=True):
        if isinstance(result, Tvla):
            _tvla(left, right, title, result)
        else:
            _cpa(left, right, title, result)
    figure.savefig(file, format=form)


def _tvla(test: Axes, control: Axes, title: str, result: Tvla) -> None:
    panels = {test: (title, result.t), control: ("Control: fixed against fixed", result.control)}
    for axes, (heading, t) in panels.items():
        axes.plot(t, linewidth=0.4 if len(t) > 1000 else 1.2)
        for sign in (-1, 1):
            axes.axhline(sign * result.threshold, color="tab:red", linestyle="--", linewidth=1)
        axes.set(title=heading, xlabel="cycle", ylabel=f"t, {result.traces:,} traces a set")


def _cpa(progress: Axes, example: Axes, title: str, settings: dict[str, Setting]) -> None:
    for name, setting in settings.items():
        (line,) = progress.plot(*zip(*setting.direct.found.items(), strict=True), label=name)
        realigned = zip(*setting.realigned.found.items(), strict=True)
        progress.plot(*realigned, color=line.get_color(), linestyle=":")
    progress.set(title=title, xscale="log", ylabel="key bytes ranked first")
    progress.set_xlabel("traces (dotted: realigned)")
    progress.legend(title="skipping", fontsize="small")

    for name, setting in list(settings.items())[:2]:
        example.stairs(setting.example, label=name, baseline=None)
    example.set(title="One trace", xlabel="cycle of the bus", ylabel="pJ")
    example.legend(title="skipping", fontsize="small")
