"""`keytile report`."""

import argparse

from keytile import __version__, files
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command
from keytile.report import page
from keytile.report.charts import charts

_INTRODUCTION = (
    "Every figure of Keytile's is simulated or synthesized; none has met silicon. "
    "Shorter bars are better, and their scale is logarithmic."
)


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "report", "Chart cycles, area and energy in one page", _report)
    parser.add_argument(
        "output", metavar="OUT", nargs="?", default="report.html", help="(default: report.html)"
    )


def _report(arguments: argparse.Namespace) -> Outcome:
    common.refuse_json_with_output(arguments, arguments.output)
    with files.open_output(arguments.output) as output:
        drawn = list(charts(arguments.config))
        output.write(page.render(f"Keytile {__version__}", _INTRODUCTION, drawn).encode())
    figures = {c.title: [[line.label, *line.figures] for line in c.lines] for c in drawn}
    return Outcome("" if arguments.output == "-" else arguments.output, {"charts": figures})
