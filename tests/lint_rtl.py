"""Lints every module under `verilator -Wall`, as part of the tops that no other file uses."""

import os
import subprocess
import sys

from keytile.build import sources, toolchain
from keytile.build.sources import Technology
from keytile.build.tree import ROOT, RTL
from keytile.config import Config

BENCHES = [*(ROOT / "sim").rglob("*.sv"), *(ROOT / "tests").rglob("*.sv")]


def file_lists(technology):
    """Maps each top to its files. Benches are for simulation alone."""
    extra = BENCHES if technology is Technology.SIMULATION else []
    modules = [
        path.stem
        for path in [*RTL.rglob("*.sv"), *extra]
        if not path.stem.endswith("_pkg") and RTL / "tech" not in path.parents
    ]
    lists = {name: sources.file_list(name, technology, extra) for name in modules}
    used = {path.stem for files in lists.values() for path in files[:-1]}
    return {name: files for name, files in lists.items() if name not in used}


def main():
    failed = False
    for technology in Technology:
        for top, files in file_lists(technology).items():
            sized = "bit Fast" in " ".join(files[-1].read_text().split())
            for config in Config if sized else [None]:
                values = config.parameters.items() if config else []
                command = ["verilator", "--lint-only", "--quiet", "-Wall", "--top-module", top]
                command += [f"-G{name}=1'b{value}" for name, value in values]
                command += [RTL / "waivers.vlt", *files]
                if subprocess.call(command, env=os.environ | toolchain.environment()):
                    print(f"{top} ({technology}, {config}) has warnings", file=sys.stderr)
                    failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main())
