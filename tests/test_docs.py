import csv
import re
from pathlib import Path

import pytest

from keytile.bench import catalogue

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_python_example_runs():
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    names = {}
    exec(code, names)
    assert names["text"] == b"attack at dawn"


def test_the_figures_that_pages_quote_are_the_recorded_ones():
    recorded, text = catalogue.recorded(), "".join(page.read_text() for page in PAGES)
    rows = re.findall(r"^\| `([\w-]+)`.*?\| ([\d,.]+)(?: times)? \|", text, re.MULTILINE)
    quoted = [(name, figure) for name, figure in rows if name in recorded]
    assert len(quoted) > 30
    assert [(name, f"{recorded[name]:,.10g}") for name, _ in quoted] == quoted


def test_the_table_of_interfaces_is_from_the_surveys_record():
    recorded = {}
    with (ROOT / "tests/survey/recorded.csv").open() as file:
        for run in csv.DictReader(file):
            job = run["feature"], run["bytes"], run["config"]
            recorded.setdefault(job, []).append(run["cycles"] or "None")
    text = (ROOT / "docs/performance.md").read_text().replace(",", "")
    rows = re.findall(r"^\| `(\w+:\w+)` \| (\d+) \| (.*) \|$", text, re.MULTILINE)
    assert len(rows) > 10
    for feature, size, cycles in rows:
        assert cycles.split(" | ") == recorded[feature, size, "fast"]
