"""Tables with bars, as one HTML page that needs no other file."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

_STYLE = """
:root { color-scheme: light dark; --bar: #2b6cb0; --other: #a0aec0; --rule: #8884 }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin: 2.2rem 0 .2rem }
section { overflow-x: auto }
table { width: 100%; min-width: 40rem; border-collapse: collapse; table-layout: fixed }
th, td { padding: .25rem .6rem .25rem 0; border-bottom: 1px solid var(--rule); text-align: left }
thead th { padding-left: 6rem }
tbody th { font-weight: normal }
small { display: block; opacity: .7 }
.figure { display: grid; grid-template-columns: 5.5rem 1fr; gap: .5rem; align-items: center }
.figure span { text-align: right; font-variant-numeric: tabular-nums }
.figure i { height: .7rem; background: var(--bar); print-color-adjust: exact }
.other i { background: var(--other) }
"""


@dataclass(frozen=True)
class Line:
    """A figure for each column."""

    label: str
    figures: Sequence[float]
    note: str = ""
    is_ours: bool = True


@dataclass(frozen=True)
class Chart:
    """Each column's bars have a logarithmic scale of their own."""

    title: str
    text: str
    columns: Sequence[str]
    lines: Sequence[Line]


def render(title: str, introduction: str, charts: Sequence[Chart]) -> str:
    """The whole page."""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{_STYLE}</style>
<h1>{escape(title)}</h1>
<p>{escape(introduction)}</p>
{"".join(map(_chart, charts))}</html>
"""


def _chart(chart: Chart) -> str:
    columns = zip(*(line.figures for line in chart.lines), strict=True)
    scales = [[figure for figure in column if figure] for column in columns]
    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in chart.columns)
    body = "".join(_line(line, scales) for line in chart.lines)
    table = f"<table><thead><tr><td></td>{head}</tr></thead>\n<tbody>\n{body}</tbody></table>"
    return (
        f"<section><h2>{escape(chart.title)}</h2><p>{escape(chart.text)}</p>\n{table}</section>\n"
    )


def _line(line: Line, scales: Sequence[Sequence[float]]) -> str:
    label = f'<th scope="row">{escape(line.label)}<small>{escape(line.note)}</small></th>'
    cells = "".join(f"<td>{_bar(*each)}</td>" for each in zip(line.figures, scales, strict=True))
    return f'<tr class="{"ours" if line.is_ours else "other"}">{label}{cells}</tr>\n'


def _bar(figure: float, scale: Sequence[float]) -> str:
    floor = min(scale) / 2
    share = math.log(figure / floor) / math.log(max(scale) / floor) if figure else 0
    return f'<div class="figure"><span>{figure:,.10g}</span><i style="width:{share:.1%}"></i></div>'
