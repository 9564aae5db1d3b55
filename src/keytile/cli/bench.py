"""`keytile bench`: how many cycles each job takes."""

import argparse
from dataclasses import replace

from tqdm import tqdm

from keytile.bench import catalogue
from keytile.bench.peers import MissingPeer
from keytile.bench.rig import VIAS, Rig, Row
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command
from keytile.config import Config
from keytile.errors import InputError

LARGEST_SIZE = 64 * 1024
"""An input and an output must both fit in SRAM."""


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "bench", "Measure the hardware in clock cycles", _bench)
    parser.add_argument(
        "patterns",
        metavar="GLOB",
        nargs="*",
        help="rows or algorithms (default: all but the slow rows)",
    )
    parser.add_argument("--list", action="store_true", help="name them and measure nothing")
    parser.add_argument("--via", choices=VIAS, help="how the algorithm is run")
    parser.add_argument("--size", metavar="BYTES", type=common.count, help="up to 64 KiB")
    record = parser.add_mutually_exclusive_group()
    record.add_argument(
        "--check", action="store_true", help="exit with 1 where a row is worse than its record"
    )
    record.add_argument("--record", action="store_true", help="make these figures the record")


def _bench(arguments: argparse.Namespace) -> Outcome:
    rows = catalogue.select(arguments.patterns or (["*"] if arguments.list else []))
    if arguments.list:
        rows += [] if arguments.patterns else catalogue.algorithms()
        width = max(len(row.name) for row in rows)
        text = "\n".join(f"{row.name:{width}}  {_describe(row)}" for row in rows)
        return Outcome(text, {"rows": {row.name: _describe(row) for row in rows}})

    asked = _as_asked(rows, arguments)
    if (arguments.check or arguments.record) and asked != rows:
        raise InputError("the record has no figures for another --via, --size or --config")
    results, skipped = {}, {}
    with Rig() as rig:
        for row in tqdm(asked, unit="", leave=False, delay=1, disable=None):
            try:
                results[row.name] = row.measure(rig, row)
            except MissingPeer as missing:
                if arguments.patterns or arguments.check:
                    raise InputError(f"{row.name} {missing}") from missing
                skipped[row.name] = str(missing)
    if arguments.record:
        catalogue.record(results)

    width = max(map(len, results))
    lines = [
        f"{row.name:{width}} {results[row.name]:>10,} {row.unit:7} {_describe(row)}"
        + _details(rig.details.get(row.name, {}))
        for row in asked
        if row.name in results
    ]
    lines += [f"{name:{width}} {reason}" for name, reason in skipped.items()]
    worse = _worse(rows, results) if arguments.check else []
    error = f"worse than the record: {', '.join(worse)}" if worse else ""
    data = {"results": results, "units": {row.name: row.unit for row in asked}, "skipped": skipped}
    data["details"] = rig.details
    return Outcome("\n".join(lines), data, exit_status=int(bool(worse)), error=error)


def _as_asked(rows: list[Row], arguments: argparse.Namespace) -> list[Row]:
    """Applies the options, and drops the rows that cannot take them."""
    if arguments.config is not Config.FAST:
        rows = [replace(row, config=arguments.config) for row in rows]
    if arguments.via:
        rows = [replace(row, via=arguments.via) for row in rows if arguments.via in row.vias]
    if arguments.size is not None:
        if arguments.size > LARGEST_SIZE:
            raise InputError(f"--size is {LARGEST_SIZE:,} at most, to fit in SRAM")
        rows = [replace(row, size=arguments.size) for row in rows if row.size is not None]
    if not rows:
        raise InputError("none of those benchmarks takes that --via or --size")
    return rows


def _worse(rows: list[Row], results: dict[str, float]) -> list[str]:
    record, worse = catalogue.recorded(), []
    for row in rows:
        if row.name not in record:
            raise InputError(f"{row.name} has no recorded figure to check against")
        figure, was = results[row.name], record[row.name]
        if (was - figure if row.more_is_better else figure - was) > was * row.tolerance:
            worse.append(f"{row.name} ({figure:,}, was {was:,.10g})")
    return worse


def _details(figures: dict[str, int]) -> str:
    return "".join(f"; {figure:,} {name.replace('_', ' ')}" for name, figure in figures.items())


def _describe(row: Row) -> str:
    notes = [
        row.workload,
        row.size is not None and f"{row.size:,} B",
        row.unaligned and "odd addresses",
        row.in_place and "in place",
        bool(row.vias) and row.via != "dma" and f"via {row.via}",
        row.config is not Config.FAST and str(row.config),
    ]
    return ", ".join(note for note in notes if note)
