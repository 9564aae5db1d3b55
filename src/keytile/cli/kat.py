"""`keytile kat`: NIST's known-answer tests."""

import argparse
from pathlib import Path

from tqdm import tqdm

from keytile.cli.command import Commands, Outcome, add_command
from keytile.cli.devices import open_device
from keytile.vectors import runner

_FAILURES_SHOWN = 20


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(
        commands, "kat", "Run NIST's test vectors on the hardware", _kat, device=True
    )
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", type=Path, help=".rsp, .json or .json.gz, or a folder"
    )


def _kat(arguments: argparse.Namespace) -> Outcome:
    paths, score = list(runner.find(arguments.paths)), runner.Score()
    with open_device(arguments) as device:
        for number, path in enumerate(paths, 1):
            check, vectors = runner.load(path)
            label = f"{path.name} ({number}/{len(paths)})"
            for vector in tqdm(vectors, label, unit="", leave=False, delay=0.3, disable=None):
                score.run(device, check, vector)

    failed, skipped = len(score.failures), score.skipped.total()
    lines = [f"FAILED {failure}" for failure in score.failures[:_FAILURES_SHOWN]]
    lines += [f"skipped {count:,}: {reason}" for reason, count in score.skipped.items()]
    lines.append(f"{score.passed:,} passed, {failed:,} failed, {skipped:,} skipped")
    data = {"passed": score.passed, "failed": failed, "skipped": skipped, "cycles": device.cycles}
    reasons = {"failures": score.failures, "reasons": dict(score.skipped)}
    error = f"{failed:,} failed" if failed else ""
    if not (failed or score.passed):
        error = f"no vector was run: {'; '.join(score.skipped) or 'there is no vector file'}"
    return Outcome("\n".join(lines), data | reasons, exit_status=int(bool(error)), error=error)
