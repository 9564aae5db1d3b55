"""`keytile leakage`, on a toy that leaks as the AES engine does."""

import json

import pytest
from power import toy

from keytile.cli import leakage
from keytile.cli.main import main
from keytile.config import Config
from keytile.leakage import catalogue
from keytile.power import record
from keytile.power.simulator import simulator_of

pytest.importorskip("scalib", reason="needs the `leakage` extra")

import numpy as np

from keytile.leakage import statistics, traces

KEY = bytes(range(7, 256, 16))


def draw(random):
    return random.randbytes(16)


TVLA = catalogue.Row("toy-tvla", "TVLA", "toy", 256, draw, lambda key, _: toy.job(key, bytes(16)))
CPA = catalogue.Row("toy-cpa", "CPA", "toy", 2000, draw, lambda block, _: toy.job(KEY, block), KEY)


@pytest.fixture(scope="module")
def pacer(tiny_liberty):
    return simulator_of(traces.PACER, Config.FAST, tiny_liberty)


@pytest.fixture
def assess(toy_simulator, pacer, monkeypatch, capsys):
    """Runs the command on the toy."""
    simulators = {"toy": toy_simulator, traces.PACER: pacer}
    monkeypatch.setattr(catalogue, "rows", lambda: [CPA, TVLA])
    monkeypatch.setattr(leakage, "simulator_of", lambda block, **_: simulators[block])

    def run(*arguments, status=0):
        assert main(["leakage", *map(str, arguments), "--json"]) == status
        return json.loads(capsys.readouterr().out)

    return run


def test_an_unprotected_engine_leaks_and_its_control_does_not(assess, tmp_path):
    results = assess("--noise", 0.01, "--plot", tmp_path / "toy.svg")["results"]
    test, off, skipping = (results[f"toy-{name}"] for name in ("tvla", "cpa:off", "cpa:1-in-2"))
    assert test["control_t"] < test["threshold"] == 4.5 < test["largest_t"]
    assert 32 < off["disclosure"] == skipping["disclosure_realigned"] < 2000
    assert skipping["disclosure"] is None
    assert "fixed against fixed" in (tmp_path / "toy.svg").read_text()


def test_enough_noise_hides_the_leak(assess):
    assert assess("*tvla", "--noise", 1000)["results"]["toy-tvla"]["leaking_cycles"] == 0


def test_a_control_that_leaks_voids_the_test(assess, monkeypatch):
    tvla = statistics.tvla
    monkeypatch.setattr(statistics, "tvla", lambda fixed, varied, _: tvla(fixed, varied, fixed + 9))
    assert "control shows leakage" in assess("*tvla", status=1)["error"]


def test_disclosure_counts_from_the_last_wrong_key():
    assert statistics.Attack({10: 2, 20: 1, 30: 2, 40: 2}, key_bytes=2).disclosure == 30
    assert statistics.Attack({10: 2, 20: 1}, key_bytes=2).disclosure is None


@pytest.mark.parametrize("skip", range(6))
def test_the_pacers_netlist_skips_its_share(pacer, skip):
    skipped = 1 - traces.ticks(pacer, skip, jobs=500, cycles=20).mean()
    assert skipped == pytest.approx(2**-skip if skip else 0, rel=0.15)


def test_a_skipped_cycle_delays_the_rest():
    ticks = np.array([[1, 0, 0, 1, 1, 1], [0, 1, 1, 1, 0, 0]], bool)
    steady = np.array([[5, 7], [8, 6]], np.float32)
    seen = traces.Probe(noise=0).skipping(steady, ticks)
    assert seen.tolist() == [[5, 0, 0, 7], [0, 8, 6, 0]]
    assert traces.realigned(seen, 2).tolist() == steady.tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "sky130 is not under"),
        (["--noise", "nan"], "is not a number from 0.01"),
        (["--traces", "many"], "is not a whole number"),
        (["p256*", "--traces", "5000"], "1,024 traces at most"),
        (["--traces", "64", "--record"], "the record has no figures"),
        (["--plot", "traces.gif"], ".png, .svg or .pdf"),
    ],
)
def test_what_cannot_be_done_is_refused(keytile, monkeypatch, tmp_path, arguments, message):
    monkeypatch.setenv("PDK_ROOT", str(tmp_path))
    assert message in keytile.error("leakage", *arguments)


@pytest.mark.regress
@pytest.mark.parametrize("name", [row.name for row in catalogue.rows()])
def test_the_engines_leak_about_as_recorded(keytile, sky130_liberty, name):
    recorded = record.read(catalogue.RECORD)
    for row, figures in keytile.json("leakage", name)["results"].items():
        figure = "leaking_cycles" if "tvla" in name else "disclosure_realigned"
        assert figures[figure] == pytest.approx(int(recorded[row, "fast"][figure]), rel=0.5)
