"""Lints every module under `verilator -Wall`, as part of the tops that no other file uses."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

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


def variants(technology):
    """Yields each top with its files and the options to lint it under."""
    for top, files in file_lists(technology).items():
        sized = "bit Fast" in " ".join(files[-1].read_text().split())
        for config in Config if sized else [None]:
            values = config.parameters.items() if config else []
            yield top, files, [f"-G{name}=1'b{value}" for name, value in values]
    options = ["-GFast=1'b0", "-GAsync=1'b1", "-GDataPorts=1'b1", "--timing"]
    yield "kt_tile", sources.file_list("kt_tile", technology), options
    if technology is Technology.SIMULATION:
        yield "kt_sim", sources.file_list("kt_sim", technology, BENCHES), ["-DKT_DOMAINS=2"]


def lint(job):
    technology, (top, files, options) = job
    command = ["verilator", "--lint-only", "--quiet", "-Wall", "--top-module", top, *options]
    status = subprocess.call(
        [*command, RTL / "waivers.vlt", *files], env=os.environ | toolchain.environment()
    )
    if status:
        print(f"{top} ({technology} {' '.join(options)}) has warnings", file=sys.stderr)
    return status


def main():
    jobs = [(technology, variant) for technology in Technology for variant in variants(technology)]
    toolchain.environment()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return any(list(pool.map(lint, jobs)))


if __name__ == "__main__":
    sys.exit(main())
