"""`keytile leakage`: what the engines' simulated power gives away."""

import argparse
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from keytile import files
from keytile.cli import power
from keytile.cli.arguments import add_plot, between, picture_format
from keytile.cli.command import Commands, Outcome, add_command
from keytile.errors import CheckError, InputError, ToolError
from keytile.leakage import catalogue
from keytile.power import record
from keytile.power.simulator import simulator_of

_NOISE = 1.0


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "leakage", "Run TVLA and CPA on simulated power", _leakage)
    power.add_options(parser)
    parser.add_argument(
        "--traces",
        metavar="N",
        type=between(64, 10**6, int),
        help="in each set (default: the row's own)",
    )
    parser.add_argument(
        "--noise",
        metavar="PJ",
        type=between(0.01, 10_000),
        default=_NOISE,
        help=f"the standard deviation of a sample's noise (default: {_NOISE:g})",
    )
    add_plot(parser)


def _leakage(arguments: argparse.Namespace) -> Outcome:
    known = {row.name: row for row in catalogue.rows()}
    rows = [known[name] for name in power.select(known, arguments.patterns)]
    if arguments.list:
        return power.listing({row.name: row.workload for row in rows})
    picture: Path | None = arguments.plot
    if arguments.record and (arguments.traces or arguments.noise != _NOISE):
        raise InputError("the record has no figures for other --traces or --noise")
    for row in rows:
        if (arguments.traces or 0) > row.most_traces:
            raise InputError(f"{row.name} takes {row.most_traces:,} traces at most")
    try:
        from keytile.leakage import assess, plot, traces  # An optional extra, and slow to import.
    except ModuleNotFoundError as missing:
        remedy = "pip install 'keytile[leakage]'"
        raise ToolError(f"{missing.name} is missing; `{remedy}` installs it") from None

    simulator = partial(simulator_of, config=arguments.config, liberty=arguments.liberty)
    panels: dict[str, Any] = {}
    results: dict[str, Mapping[str, Any]] = {}
    with ExitStack() as cleanup:
        output = cleanup.enter_context(files.open_output(str(picture))) if picture else None
        for row in tqdm(rows, unit="", leave=False, delay=1, disable=None):
            asked = replace(row, traces=arguments.traces or row.traces)
            engine, probe = simulator(row.block), traces.Probe(arguments.noise)
            if row.key:
                settings = assess.cpa(asked, engine, simulator(traces.PACER), probe)
                panels[row.workload] = settings
                results |= {f"{row.name}:{name}": s.figures() for name, s in settings.items()}
            else:
                test = panels[row.workload] = assess.tvla(asked, engine, probe)
                if abs(test.control).max() > test.threshold:
                    raise CheckError(f"{row.name}'s control shows leakage, so the test is void")
                results[row.name] = test.figures()
        if picture and output:
            plot.draw(panels, output, picture_format(picture))
    if arguments.record:
        record.update(catalogue.RECORD, arguments.config, results)

    lines = [f"{name:18}{_describe(figures)}" for name, figures in results.items()]
    lines.append(f"These are simulated traces, with {arguments.noise:g} pJ of noise.")
    return Outcome("\n".join(lines), {"results": results, "noise_pj": arguments.noise})


def _describe(figures: Mapping[str, Any]) -> str:
    if "threshold" in figures:
        return (
            "{leaking_cycles:,} of {cycles:,} cycles leak at {traces:,} traces a set; "
            "|t| reaches {largest_t}, the control {control_t}, against {threshold}"
        ).format_map(figures)
    direct, realigned = (
        f"after {figures[name]:,}" if figures[name] else f"not within {figures['traces']:,}"
        for name in ("disclosure", "disclosure_realigned")
    )
    return f"the key falls {direct} traces; realigned, {realigned}"
