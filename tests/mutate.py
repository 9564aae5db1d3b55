"""Breaks the RTL in random places, one at a time, and says which breaks the tests catch.

It works on a copy of the tree, and runs only the tests that are nearest to each place.
"""

import argparse
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from keytile.build.tree import ROOT

SWAPS = {" && ": " || ", " == ": " != ", " + ": " - ", " & ": " | ", " << ": " >> ", "1'b0": "1'b1"}
SWAPS |= {after: before for before, after in SWAPS.items()}
SWAPS |= {" ^ ": " | ", " < ": " <= ", " >= ": " > ", " > ": " >= ", "!": "", "~": ""}

NOT_LOGIC = re.compile(r"\b(for|parameter|localparam|input|output|logic|assert)\b|unused|\bbegin :")

ON_THE_SOC = "firmware device/test_service.py device/test_serial.py cli/test_run.py"
NEAREST = {
    "engines/aes/kt_aes_(core|spi)": "rtl/aes/test_aes_core.py",
    "engines/(\\w+)": "rtl/\\1",
    "periph/kt_(mailbox|timer|irq|spi_target)|soc|coupled": ON_THE_SOC,
    "(cpu|csram|periph|xcrypto)": "rtl/\\1",
    "subsystem": "chip",
    "tech/generic/kt_ring": "flows/test_rings.py",
    "bus/kt_(wishbone|apb_to)": "export",
    "tech|bus|common|tile": f"rtl/tile rtl/bus device/test_pubkey.py {ON_THE_SOC}",
}
"""Tests by a pattern for the start of a path under rtl. The first that matches counts."""

PATIENCE = 900
"""Seconds, after which the tests count as having caught a hang."""


class Mutant(NamedTuple):
    path: Path
    line: int
    before: str
    after: str


def mutants(rtl):
    for path in sorted(rtl.rglob("*.sv")):
        if not re.match("tech/fpga|boards", name := str(path.relative_to(rtl))):
            for number, line in enumerate(path.read_text().splitlines(), 1):
                code = line.partition("//")[0]
                for old, new in () if NOT_LOGIC.search(code) else SWAPS.items():
                    for found in re.finditer(f"{re.escape(old)}(?!=)", code):
                        changed = line[: found.start()] + new + line[found.end() :]
                        yield Mutant(Path(name), number, line, changed)


def nearest_tests(mutant):
    matches = ((re.match(pattern, str(mutant.path)), tests) for pattern, tests in NEAREST.items())
    return next(match.expand(tests) for match, tests in matches if match).split()


def verdict(tree, mutant, tests):
    path = tree / "rtl" / mutant.path
    original = path.read_text()
    lines = original.splitlines()
    lines[mutant.line - 1] = mutant.after
    path.write_text("\n".join([*lines, ""]))
    command = [sys.executable, "-m", "pytest", "-qx", *(f"tests/{name}" for name in tests)]
    environment = os.environ | {"PYTHONPATH": str(tree / "src"), "COCOTB_MAX_FAILURES": "1"}
    process = subprocess.Popen(
        command, cwd=tree, env=environment, stdout=subprocess.PIPE, text=True, process_group=0
    )
    try:
        output = process.communicate(timeout=PATIENCE)[0]
    except subprocess.TimeoutExpired:
        return "caught as a hang"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        path.write_text(original)
    if re.search(r"%Error: \S+\.sv:\d+:\d+|verilator failed", output):
        return "does not compile"
    if process.returncode == 0:
        return "SURVIVES"
    return "caught by " + re.search(r"^(?:FAILED|ERROR) (\S+)", output, re.MULTILINE)[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "numbers", type=int, nargs="*", default=range(50), help="(default: 0 to 49)"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tests", nargs="+", help="other paths under tests, or . for all")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tree = shutil.copytree(ROOT, Path(folder) / "tree", ignore=shutil.ignore_patterns(".*"))
        shuffled = list(mutants(tree / "rtl"))
        random.Random(arguments.seed).shuffle(shuffled)
        for number in arguments.numbers:
            mutant = shuffled[number]
            outcome = verdict(tree, mutant, arguments.tests or nearest_tests(mutant))
            print(f"{number} rtl/{mutant.path}:{mutant.line} {outcome}")
            print(f"  - {mutant.before.strip()}\n  + {mutant.after.strip()}", flush=True)


if __name__ == "__main__":
    main()
