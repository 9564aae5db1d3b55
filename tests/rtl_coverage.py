"""Runs tests on models that count lines and toggles, and adds the counts up by folder of rtl."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from keytile.build.tree import ROOT, RTL

TESTS = "rtl firmware device/test_service.py device/test_serial.py chip/test_domains.py"
"""Those that aim at the RTL. The rest would add hours, since counting slows a model down."""

KINDS = {"line": "line", "branch": "line", "toggle": "toggle"}


def points(folder):
    """Whether each point was reached in any model, by file, kind and place."""
    reached = defaultdict(bool)
    for path in folder.rglob("*.dat"):
        for record, count in re.findall(r"^C '(.*)' (\d+)$", path.read_text(), re.MULTILINE):
            reached[record] |= count != "0"
    merged = defaultdict(bool)
    for record, hit in reached.items():
        fields = dict(field.split("\2") for field in record.split("\1")[1:])
        place = (int(fields["l"]), fields["n"], fields["o"])
        merged[Path(fields["f"]).name, KINDS[fields["t"]], *place] |= hit
    return merged


def report(folder):
    paths = {path.name: path for path in RTL.rglob("*.sv")}
    texts = {name: path.read_text().splitlines() for name, path in paths.items()}
    total, hits = Counter(), Counter()
    for (name, kind, line, _, what), hit in sorted(points(folder).items()):
        # Verilator puts a block's counter at its end, which a `return` never reaches.
        if name not in paths or (not hit and "return" in texts[name][line - 1]):
            continue
        home = re.match(r"(engines/)?\w+", str(paths[name].relative_to(RTL)))[0]
        for key in (home, kind), ("all", kind):
            total[key] += 1
            hits[key] += hit
        if kind == "line" and not hit:
            print(f"never reached: {name}:{line} {what}")
    for (home, kind), count in sorted(total.items()):
        print(f"{home:16} {kind:7} {hits[home, kind] / count:6.1%} of {count:,}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", nargs="*", default=TESTS.split(), help="paths under tests")
    parser.add_argument("--keep", type=Path, help="add to the counts in this folder")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        command = [sys.executable, "-m", "pytest", "-q", *arguments.tests]
        environment = os.environ | {"KEYTILE_COVERAGE": str(folder)}
        status = subprocess.call(command, cwd=ROOT / "tests", env=environment)
        report(folder)
    return status


if __name__ == "__main__":
    sys.exit(main())
