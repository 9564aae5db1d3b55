import json

import pytest

from keytile import reference
from keytile.bench import aes, catalogue
from keytile.bench.rig import Rig
from keytile.cli.main import main
from keytile.errors import CheckError


def test_every_row_has_a_record():
    assert list(catalogue.recorded()) == [row.name for row in catalogue.rows()]


def test_the_aes_figures_hold(keytile):
    patterns = ["aes*-[0-9]*", "table6:aes128-?cm*", "table9:aes128-xts:*", "link:*", "cpu-*"]
    results = keytile.json("bench", *patterns, "--check")["results"]
    assert 4096 < results["aes256-gcm-64k"] <= 4500


def test_the_curves_figures_hold(keytile):
    patterns = ["p???-sign", "p???-verify", "p256-ecdh", "x25519", "ed25519-*", "table8:p256*224*"]
    results = keytile.json("bench", *patterns, "--check")["results"]
    assert results["p256-sign"] <= 19_000
    assert results["p256-verify"] <= 31_800


@pytest.mark.regress
def test_every_figure_holds(keytile):
    assert len(keytile.json("bench", "*", "--check")["results"]) == len(catalogue.rows())


@pytest.mark.parametrize("via", ["c", "zkn", "registers"])
def test_every_aes_mode_runs_by_another_path_at_an_odd_size(keytile, via):
    names = [row.name for row in aes.algorithms() if row.name[7:10] not in ("ecb", "cbc")]
    assert list(keytile.json("bench", *names, "--via", via, "--size", 37)["results"]) == names


def test_a_figure_worse_than_its_record_fails_the_check(monkeypatch, capsys):
    monkeypatch.setattr(catalogue, "recorded", lambda: {"aes128-xts-32": 50})
    assert main(["bench", "aes128-xts-32", "--check", "--json"]) == 1
    assert "was 50" in json.loads(capsys.readouterr().out)["error"]


def test_a_wrong_result_has_no_time(monkeypatch):
    monkeypatch.setattr(reference, "aes", lambda *_: bytes(32))
    (row,) = catalogue.select(["aes128-xts-32"])
    with Rig() as rig, pytest.raises(CheckError):
        row.measure(rig, row)


def test_the_list_has_rows_and_algorithms(keytile):
    assert {"sim-speed", "aes192-cmac"} < keytile.json("bench", "--list")["rows"].keys()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nothing*", "no benchmark matches"),
        ("aes128-ctr --size 70000", "at most"),
        ("aes128-cbc --size 17", "cannot take 17 bytes"),
        ("cpu-coremark --via c", "none of those"),
        ("aes128-ctr-64k --size 16 --check", "no figures"),
        ("nothing* --check --record", "not allowed with"),
    ],
)
def test_bad_usage_gets_one_line(keytile, arguments, cause):
    assert cause in keytile.error("bench", *arguments.split())
