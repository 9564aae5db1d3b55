"""`keytile assess`: statistics on a file of samples."""

import argparse
from pathlib import Path

from keytile import files
from keytile.assessment import samples
from keytile.cli.arguments import add_plot, picture_format
from keytile.cli.command import Commands, Outcome, add_command
from keytile.errors import CheckError, ToolError


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "assess", "Test the samples of an entropy source", _assess)
    parser.add_argument("input", metavar="FILE", help="from `keytile random --raw`, or a board")
    forms = "; ".join(f"{name}: {text}" for name, text in samples.FORMATS.items())
    parser.add_argument("--format", choices=samples.FORMATS, help=f"{forms} (default: packed)")
    add_plot(parser)


def _assess(arguments: argparse.Namespace) -> Outcome:
    picture: Path | None = arguments.plot
    with files.open_source(arguments.input) as source:
        bits = samples.read(source.read(samples.MOST_FILE_BYTES), arguments.format, source.name)
    try:
        from keytile.assessment import battery, plot  # An optional extra, and slow to import.
    except ModuleNotFoundError as missing:
        remedy = "sudo apt install g++ libbz2-dev libdivsufsort-dev; pip install 'keytile[assess]'"
        raise ToolError(f"{missing.name} is missing; `{remedy}` installs it") from None

    result = battery.assess(bits)
    if picture:
        with files.open_output(str(picture)) as output:
            plot.draw(bits, result, source.name, output, picture_format(picture))

    def row(name: str, figure: str) -> str:
        return f"{name:28}{figure}{'  FAILED' if name in result.failures else ''}"

    few = f" (NIST asks for {samples.RECOMMENDED:,})" if len(bits) < samples.RECOMMENDED else ""
    lines = [row("samples", f"{len(bits):,}{few}")]
    for name, p in result.p_values.items():
        lines.append(row(name, "does not apply" if p is None else f"p = {p:.4f}"))
    lines.append(row("min-entropy", f"{result.min_entropy:.3f} bits per sample"))
    lines.append("Samples from a simulation say nothing about silicon.")

    error = f"failed: {', '.join(result.failures)}" if result.failures else ""
    data = vars(result) | {"failures": result.failures}
    return Outcome("\n".join(lines), data, CheckError.exit_status if error else 0, error)
