import re

import pytest

from keytile.power import catalogue, record
from keytile.report import page


def test_the_report_has_every_level_and_needs_no_other_file(keytile, tmp_path):
    charts = keytile.json("report")["charts"]
    levels = {label: cycles for label, cycles, *_ in charts["Encrypt, AES-128-ECB, at each level"]}
    assert len(levels) == 7
    assert levels["By DMA"] < levels["Tightly coupled"] < levels["XCrypto"] < levels["Plain C"]
    assert len(charts["Energy of other operations"]) > 5

    # The energy beside a level's cycles was recorded for a run of about that length.
    recorded = {float(line["nj"]): line for line in record.read(catalogue.RECORD).values()}
    lines = [line for title, chart in charts.items() if "each level" in title for line in chart]
    assert len(lines) == 19
    for _, cycles, _, nj, ram_nj in lines:
        assert float(recorded[nj]["cycles"]) == pytest.approx(cycles, rel=0.1)
        assert float(recorded[nj]["ram_nj"]) == ram_nj

    text = (tmp_path / "report.html").read_text()
    assert f"<span>{levels['Plain C']:,}</span>" in text
    assert not re.search(r"<script|<link|src=|url\(", text)


def test_text_stays_text_and_bars_grow_with_the_logarithm():
    lines = [page.Line("<b>", [figure]) for figure in (2, 10, 100)]
    text = page.render("&", "", [page.Chart("", "", ["<i>"], lines)])
    assert "<b>" not in text
    assert re.findall(r"width:([\d.]+)%\"", text) == ["15.1", "50.0", "100.0"]
