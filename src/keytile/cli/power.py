"""`keytile power`: the energy that each operation takes."""

import argparse
import functools
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from fnmatch import fnmatchcase
from pathlib import Path

from tqdm import tqdm

from keytile.cli.command import Commands, Outcome, Parser, add_command
from keytile.errors import InputError
from keytile.power import catalogue, record
from keytile.power.simulator import simulator_of


def register(commands: Commands) -> None:
    """Adds the command."""
    add_options(add_command(commands, "power", "Estimate energy from the gates' switching", _power))


def add_options(parser: Parser) -> None:
    """Those that `keytile leakage` has too."""
    parser.add_argument("patterns", metavar="GLOB", nargs="*", help="rows (default: all)")
    parser.add_argument("--list", action="store_true", help="name them and measure nothing")
    parser.add_argument(
        "--liberty", type=Path, metavar="FILE", help="sky130's cells (default: under PDK_ROOT)"
    )
    parser.add_argument("--record", action="store_true", help="make these figures the record")


def select(names: Iterable[str], patterns: Sequence[str]) -> list[str]:
    """The names that match, in their own order. Every pattern must match one."""
    matches = {name: [p for p in patterns if fnmatchcase(name, p.lower())] for name in names}
    for pattern in patterns:
        if not any(pattern in found for found in matches.values()):
            raise InputError(f"no row matches {pattern!r}; --list names them")
    return [name for name, found in matches.items() if found or not patterns]


def listing(workloads: dict[str, str]) -> Outcome:
    """The answer to --list."""
    text = "\n".join(f"{name:22}{workload}" for name, workload in workloads.items())
    return Outcome(text, {"rows": workloads})


def _power(arguments: argparse.Namespace) -> Outcome:
    known = {row.name: row for row in catalogue.rows()}
    rows = [known[name] for name in select(known, arguments.patterns)]
    if arguments.list:
        return listing({row.name: row.workload for row in rows})

    simulator = functools.cache(simulator_of)
    lines = [f"{'':22}{'cycles':>8}{'nJ':>10}{'mW':>8}{'RAM nJ':>9}"]
    results = {}
    for row in tqdm(rows, unit="", leave=False, delay=1, disable=None):
        energy = row.measure(simulator(row.block, arguments.config, arguments.liberty))
        results[row.name] = asdict(energy)
        figures = f"{energy.cycles:8,}{energy.nj:10,g}{energy.mw:8g}{energy.ram_nj:9,g}"
        lines.append(f"{row.name:22}{figures}  {row.workload}")
    if arguments.record:
        record.update(catalogue.RECORD, arguments.config, results)
    lines.append(
        "Every answer was right. Glitches, wires and the clock tree are left out. "
        f"RAM is apart, at an assumed {catalogue.RAM_PJ_PER_BIT} pJ a bit."
    )
    return Outcome("\n".join(lines), {"results": results})
