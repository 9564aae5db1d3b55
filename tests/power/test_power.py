"""`keytile power`, and through it the known answers of the engines' netlists."""

import json
import re
import subprocess

import pytest
from power import toy

from keytile.bench import catalogue as bench
from keytile.build.sources import Technology
from keytile.build.tree import ROOT
from keytile.cli import power
from keytile.cli.main import main
from keytile.config import Config
from keytile.flows import asic, sky130
from keytile.flows.blocks import BLOCKS
from keytile.power import catalogue, levels, record
from keytile.power.cells import Cells
from keytile.power.circuit import Circuit
from keytile.power.simulator import is_sized


def test_the_command_measures_and_records(toy_simulator, monkeypatch, tmp_path, capsys):
    path = tmp_path / "recorded.csv"
    path.write_text("name,config,nj\ntoy,compact,7\n")
    monkeypatch.setattr(catalogue, "RECORD", path)
    monkeypatch.setattr(catalogue, "rows", lambda: [catalogue.Row("toy", "", "", toy.random_job)])
    monkeypatch.setattr(power, "simulator_of", lambda *_: toy_simulator)
    assert main(["power", "T*", "--record", "--json"]) == 0

    figures = json.loads(capsys.readouterr().out)["results"]["toy"]
    assert (figures["cycles"], figures["ram_bits"], figures["ram_nj"]) == (6, 256, 0.0768)
    assert figures["mw"] == pytest.approx(figures["nj"] / 60e-3, rel=1e-3)
    assert figures["mw"] > toy_simulator.leakage_nw / 1e6 > 0
    recorded = {key: float(line["nj"]) for key, line in record.read(path).items()}
    assert recorded == {("toy", "compact"): 7, ("toy", "fast"): figures["nj"]}


def test_without_sky130_it_says_what_synth_says(keytile, monkeypatch, tmp_path):
    monkeypatch.setenv("PDK_ROOT", str(tmp_path))
    assert keytile.error("power") == keytile.error("synth", "aes", "--target", "sky130")
    assert "no row matches 'des'" in keytile.error("power", "aes*", "des")


def test_every_row_has_a_record(keytile):
    recorded = {name for name, config in record.read(catalogue.RECORD) if config == "fast"}
    assert set(keytile.json("power", "--list")["rows"]) == recorded


def test_the_levels_are_those_of_the_benchmarks():
    timed = {row.name: row for row in bench.algorithms()}
    for name, (_, vias) in levels.ALGORITHMS.items():
        assert (set(vias), 1024) == (set(timed[name].vias), timed[name].size)


def test_the_manual_quotes_the_record():
    page = (ROOT / "docs/power.md").read_text()
    for (name, _), line in record.read(catalogue.RECORD).items():
        (quoted,) = re.findall(rf"\| `{name}` \|.*", page)
        assert f"| {float(line['nj']):,g} |" in quoted


@pytest.mark.regress
@pytest.mark.parametrize("block", dict.fromkeys(row.block for row in catalogue.rows()))
def test_each_netlist_gives_known_answers_for_its_recorded_energy(
    keytile, sky130_liberty, block, config
):
    if not is_sized(block) and config is Config.COMPACT:
        pytest.skip("it comes in one size")
    names = [row.name for row in catalogue.rows() if row.block == block]
    results = keytile.json("power", *names, "--config", config)["results"]
    recorded = record.read(catalogue.RECORD)
    expected = {name: float(recorded[name, config]["nj"]) for name in names}
    assert {name: results[name]["nj"] for name in names} == pytest.approx(expected, rel=0.1)


@pytest.mark.regress
def test_the_price_of_a_toggle_agrees_with_opensta(sky130_liberty, tmp_path):
    """Both are told that the clock runs, and that every other net toggles in one cycle of ten."""
    block, library = BLOCKS["aes-core"], sky130.load(sky130_liberty)
    design = block.design(Config.FAST, Technology.ASIC)
    netlist = asic.synthesize(design, block.period, sky130_liberty).folder / "netlist.v"
    cells = Cells(library)
    whole = Circuit(netlist.read_text(), cells)
    cells.volts = 0  # Which leaves what is spent inside the cells.
    inside = Circuit(netlist.read_text(), cells).toggle_pj
    internal = sum(pj * (2 if net == "clk[0]" else 0.1) for net, pj in inside.items())
    driven = [net for net in inside if re.fullmatch(r"n\d+", net)]  # OpenSTA leaves out inputs.
    switching = sum(0.1 * (whole.toggle_pj[net] - inside[net]) for net in driven)

    (tmp_path / "cells.lib").write_text(library.text)
    script = f"""read_liberty cells.lib; read_verilog {{{netlist}}}; link_design {block.top}
        create_clock -period {block.period} [get_ports clk*]
        set_power_activity -global -activity 0.1; report_power -digits 4"""
    command = ["sta", "-no_init", "-no_splash"]
    report = subprocess.check_output(command, input=script, cwd=tmp_path, text=True)
    watts = re.search(r"^Total +(\S+) +(\S+) +(\S+)", report, re.MULTILINE).groups()
    theirs = [float(power) * 1e3 * block.period for power in watts]  # In pJ a cycle.

    # OpenSTA 2.0 charges both a rise and a fall for each edge.
    assert internal == pytest.approx(theirs[0] / 2, rel=0.1)
    assert switching == pytest.approx(theirs[1], rel=0.12)
    assert whole.leakage_nw * 1e-6 * block.period == pytest.approx(theirs[2], rel=0.01)
