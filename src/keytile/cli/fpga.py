"""`keytile fpga`: a bitstream for the ULX3S."""

import argparse
from pathlib import Path

from keytile import files
from keytile.board import ulx3s
from keytile.cli.arguments import between
from keytile.cli.command import Commands, Outcome, add_command
from keytile.config import Config
from keytile.errors import InputError

_BITSTREAM, _REPORT = "ulx3s.bit", "ulx3s.txt"
_RESOURCES = {
    "luts": "LUTs",
    "flip_flops": "flip-flops",
    "block_rams": "block RAMs",
    "dsps": "DSPs",
}


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "fpga", "Build a compact domain for the ULX3S board", _fpga)
    parser.set_defaults(config=Config.COMPACT)
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path(),
        metavar="DIR",
        help=f"where {_BITSTREAM} and {_REPORT} go (default: here)",
    )
    parser.add_argument(
        "--mhz",
        type=between(ulx3s.SLOWEST_MHZ, ulx3s.FASTEST_MHZ),
        help="the clock (default: the fastest that meets timing)",
    )


def _fpga(arguments: argparse.Namespace) -> Outcome:
    if arguments.config is not Config.COMPACT:
        raise InputError("only --config compact fits the board")
    folder: Path = arguments.folder
    folder.mkdir(parents=True, exist_ok=True)
    with (
        files.open_output(str(folder / _BITSTREAM)) as bitstream,
        files.open_output(str(folder / _REPORT)) as report,
    ):
        built = ulx3s.build(arguments.mhz)
        text = _report(built)
        bitstream.write(built.file.read_bytes())
        report.write(f"{text}\n".encode())

    routed = built.routed
    data = {
        "bitstream": str(folder / _BITSTREAM),
        "report": str(folder / _REPORT),
        "mhz": round(built.mhz, 2),
        "max_mhz": round(routed.max_mhz, 2),
        "critical_path": [{"ns": ns, "signal": name} for ns, name in routed.critical_path],
        "folder": str(routed.folder),
    }
    return Outcome(f"{text}\n\nWrote {data['bitstream']} and {data['report']}", routed.used | data)


def _report(built: ulx3s.Bitstream) -> str:
    routed = built.routed
    lines = [f"{'ns':>8}  signal on the critical path"]
    lines += [f"{ns:8.2f}  {name}" for ns, name in routed.critical_path]
    lines.append("")
    for key, label in _RESOURCES.items():
        lines.append(f"{routed.used[key]:8,} of {routed.available[key]:,} {label}")
    lines.append(f"\nThe clock is {built.mhz:.4g} MHz. Timing holds up to {routed.max_mhz:.4g}.")
    return "\n".join(lines)
