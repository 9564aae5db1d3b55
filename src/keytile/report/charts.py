"""What the report shows: the levels, measured now, and then the project's records."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from keytile.bench import catalogue
from keytile.bench.rig import Rig, Row
from keytile.config import Config
from keytile.power import catalogue as power
from keytile.power import record
from keytile.power.levels import LEVELS
from keytile.report import AREAS
from keytile.report.page import Chart, Line

_PUBLISHED = Path(__file__).with_name("published.csv")
_ENGINES = {"aes128-ecb": "aes", "sha256": "hash", "sha3-256": "hash"}
_ENERGY = ("Cells, nJ", "RAM, nJ")
_BLOCKS = {"c": None, "zkn": None, "xcrypto": "xcrypto", "csram": "csram"}
"""What a level adds to the core, unless that is the algorithm's engine."""


def charts(config: Config) -> Iterator[Chart]:
    """In the page's order."""
    algorithms = {row.name: replace(row, config=config) for row in catalogue.algorithms()}
    with Rig() as rig:
        for name, engine in _ENGINES.items():
            yield _levels(rig, algorithms[name], engine)
    yield _published()
    yield _area()
    yield _energy()


def _levels(rig: Rig, row: Row, engine: str) -> Chart:
    areas, energies = record.read(AREAS), record.read(power.RECORD)

    def figure(lines: dict[tuple[str, str], dict[str, str]], name: str, column: str) -> float:
        """What comes in one size is recorded as fast."""
        return float((lines.get((name, row.config)) or lines[name, Config.FAST])[column])

    def line(via: str) -> Line:
        cycles = row.measure(rig, replace(row, via=via))
        blocks = filter(None, ["cpu", _BLOCKS.get(via, engine)])
        kge = round(sum(figure(areas, block, "kge") for block in blocks), 1)
        energy = (figure(energies, f"{row.name}:{via}", column) for column in ("nj", "ram_nj"))
        return Line(LEVELS[via].label, [cycles, kge, *energy])

    text = (
        f"{row.size:,} bytes on {row.config}. Cycles are measured for this page. Area is that of "
        "the core and the level's own block, without RAM, key slots or DMA. Energy is recorded for "
        "the same call, and counts all that runs: the core, its bus and banks, and the level's "
        "block or the tile."
    )
    lines = [line(via) for via in LEVELS if via in row.vias]
    return Chart(f"{row.workload}, at each level", text, ["Cycles", "kGE", *_ENERGY], lines)


def _published() -> Chart:
    rows, ours = {row.name: row for row in catalogue.rows()}, catalogue.recorded()
    with _PUBLISHED.open(encoding="utf-8", newline="") as file:
        theirs = list(csv.DictReader(file))
    lines = []
    for other in theirs:
        name = other["name"]
        lines.append(Line(name, [ours[name]], rows[name].workload))
        lines.append(Line(other["design"], [float(other["cycles"])], is_ours=False))
    text = "Recorded by keytile bench, on fast. The grey figures are as published: they come from "
    text += "other tools and processes, some count the engine alone, and some designs are masked."
    return Chart("Beside published designs", text, ["Cycles"], lines)


def _area() -> Chart:
    lines = [
        Line(name, [round(float(line["kge"]), 1), round(float(line["ns"]), 2)], config)
        for (name, config), line in record.read(AREAS).items()
    ]
    text = "Recorded by keytile synth: sky130 at the typical corner, before layout, without RAM."
    return Chart("Area and clock", text, ["kGE", "Longest path, ns"], lines)


def _energy() -> Chart:
    rows = {row.name: row for row in power.rows() if row.name.partition(":")[0] not in _ENGINES}
    lines = [
        Line(name, [float(line["nj"]), float(line["ram_nj"])], f"{rows[name].workload}; {config}")
        for (name, config), line in record.read(power.RECORD).items()
        if name in rows
    ]
    text = (
        "A csram row counts the core with the computing bank. Every other row counts a bare "
        "engine, without the core or the rest of the tile. All energy on this page is recorded by "
        "keytile power, from the switching of a netlist, without glitches, wires or the clock "
        f"tree. RAM is assumed to take {power.RAM_PJ_PER_BIT} pJ a bit."
    )
    return Chart("Energy of other operations", text, _ENERGY, lines)
