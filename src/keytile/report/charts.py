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
from keytile.report import AREAS
from keytile.report.page import Chart, Line

_PUBLISHED = Path(__file__).with_name("published.csv")
_ENGINES = {"aes128-ecb": "aes", "sha256": "hash", "sha3-256": "hash"}
_LEVELS = {
    "c": ("Plain C", None),
    "zkn": ("Scalar crypto instructions", None),
    "xcrypto": ("XCrypto", "xcrypto"),
    "csram": ("In memory", "csram"),
    "coupled": ("Tightly coupled", "engine"),
    "registers": ("Through registers", "engine"),
    "dma": ("By DMA", "engine"),
}
"""Each level's name, and the block that it adds to the core."""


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
    areas = record.read(AREAS)

    def kge(block: str | None) -> float:
        name = engine if block == "engine" else block
        line = name and (areas.get((name, row.config)) or areas[name, Config.FAST])
        return float(line["kge"]) if line else 0

    lines = [
        Line(label, [row.measure(rig, replace(row, via=via)), round(kge("cpu") + kge(block), 1)])
        for via, (label, block) in _LEVELS.items()
        if via in row.vias
    ]
    text = (
        f"{row.size:,} bytes on {row.config}, measured for this page. Area is that of the core and "
    )
    text += "the level's own block, without RAM, key slots or DMA."
    return Chart(f"{row.workload}, at each level", text, ["Cycles", "kGE"], lines)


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
    workloads = {row.name: row.workload for row in power.rows()}
    lines = [
        Line(name, [float(line["nj"]), float(line["ram_nj"])], f"{workloads[name]}; {config}")
        for (name, config), line in record.read(power.RECORD).items()
    ]
    text = (
        "Recorded by keytile power, from the switching of each block's netlist, without glitches, "
    )
    text += f"wires or the clock tree. RAM is assumed to take {power.RAM_PJ_PER_BIT} pJ a bit. It "
    text += "covers the engines, the computing bank and plain C, and not the other levels."
    return Chart("Energy", text, ["Cells, nJ", "RAM, nJ"], lines)
