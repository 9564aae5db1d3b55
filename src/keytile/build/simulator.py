"""Compiles RTL and a C++ harness with Verilator."""

import os
from collections.abc import Sequence
from pathlib import Path

from keytile.build import cache, sources, toolchain
from keytile.build.tree import RTL, SIM
from keytile.config import Config

FOR_SPEED = (
    "-O3",
    "--no-assert",
    "--x-assign",
    "fast",
    "-MAKEFLAGS",
    "OPT_FAST=-O2 OPT_GLOBAL=-O1",
)

COVERAGE = os.environ.get("KEYTILE_COVERAGE")
"""If set, a folder in which each model leaves its counts of lines and toggles."""
_COUNTING = (
    *("--coverage-line", "--coverage-toggle"),
    "-Wno-UNOPTFLAT",  # A block with a counter in it stays whole, and so may seem to feed itself.
    *("--inline-mult", "0"),  # Verilator 5.052 defines a struct twice if it inlines only some uses.
)
FOR_COVERAGE = _COUNTING if COVERAGE else ()


def verilate(top: str, files: Sequence[Path], options: Sequence[str]) -> Path:
    """Builds `top` and returns the binary. Headers among `files` count only for the cache."""
    command = ["verilator", "--cc", "--exe", "--build", "--top-module", top, "--Mdir", "."]
    command += [*options, *FOR_COVERAGE]
    files = [RTL / "waivers.vlt", *files]

    def build(folder: Path) -> None:
        toolchain.announce(f"Building a simulator of {top} (once)")
        # make cannot name a file with a space in its path, so it works on copies.
        for path in files:
            (folder / path.name).write_bytes(path.read_bytes())
        names = [path.name for path in files if path.suffix != ".h"]
        jobs = str(len(os.sched_getaffinity(0)))
        toolchain.run([*command, "--build-jobs", jobs, *names], folder=folder, log="build.log")
        for leftover in [*folder.glob("*.[oa]"), *folder.glob("*.gch"), *folder.glob("V*.cpp")]:
            leftover.unlink()

    ingredients: list[cache.Ingredient] = [*command, *files, toolchain.identity("verilator")]
    return cache.cached("simulators", ingredients, build) / f"V{top}"


def soc_library(config: Config, trace: bool = False, domains: int = 0) -> Path:
    """The shared library that simulates the SoC, or a subsystem of some `domains`.

    With `trace` it writes waveforms, more slowly.
    """
    harness = sorted((SIM / "soc").iterdir())
    files = [path for path in harness if path.suffix != ".sv"]
    models = [*(SIM / "soc").glob("*.sv"), *(SIM / "subsystem").glob("*.sv")]
    files += sources.file_list("kt_sim", extra=models, without=[] if domains else ["kt_subsystem"])
    options = [f"-G{name}=1'b{value}" for name, value in config.parameters.items()]
    options += [*FOR_SPEED, "--x-initial", "unique"]
    options += ["-CFLAGS", "-fPIC -fvisibility=hidden"]
    options += ["-LDFLAGS", "-shared -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL"]
    options += [f"-DKT_DOMAINS={domains}"] if domains else []
    options += ["--trace-fst", "--trace-structs"] if trace else []
    return verilate("kt_sim", files, options)
