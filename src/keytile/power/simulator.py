"""Builds the gate-level simulator in sim/gates, and runs jobs on it."""

import functools
import json
import platform
import tempfile
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from keytile import codes
from keytile.build import cache, sources, toolchain
from keytile.build.sources import Technology
from keytile.build.tree import SIM
from keytile.config import Config
from keytile.errors import CheckError, DeviceError
from keytile.flows import asic, sky130
from keytile.flows.blocks import BLOCKS, Design
from keytile.power import cells, circuit
from keytile.power.job import Job

CORES: dict[str, dict[str, int]] = {
    "core": {},
    "core+xcrypto": {"XCrypto": 1},
    "core+csram": {"Csram": 1},
    "core+tile": {"Engines": sum(1 << codes.number("engine", name) for name in ("aes", "hash"))},
}
"""The parameters of each build of kt_core_rig."""

_SOURCES = SIM / "gates"
_RIG_PERIOD = 10
_COMMAND_BYTES, _BEAT_BYTES = 36, 20  # In whole words.
_NEVER_DONE = 2**32 - 1


@dataclass(frozen=True)
class Trace:
    """A job that has run, from `start_i` until `busy_o` fell."""

    stream: bytes
    beat_cycles: Sequence[int]
    energy: Sequence[int]
    """In each cycle, in `circuit.UNITS_PER_PJ`."""
    ram_bits: Sequence[int]
    """Read and written in each cycle."""


class Simulator:
    """The netlist of a design that has an engine's ports."""

    def __init__(self, netlist: Path, period: float, liberty: Path) -> None:
        self.period = period
        with netlist.open() as file:
            self._top = file.readline().split()[1]
        reader: list[cache.Ingredient] = [liberty, Path(cells.__file__)]

        def encode(folder: Path) -> None:
            encoded = circuit.Circuit(netlist.read_text(), _cells(liberty))
            (folder / "circuit.bin").write_bytes(encoded.encode())
            (folder / "leakage.json").write_text(json.dumps(encoded.leakage_nw))

        def compile_program(folder: Path) -> None:
            functions = _cells(liberty).functions.items()
            lines = (f"FUNCTION({number}, {n}, {formula})\n" for (n, formula), number in functions)
            (folder / "functions.inc").write_text("".join(lines))
            options = ["-std=c++17", "-O2", "-march=native", "-static-libstdc++", "-I.", "-ogates"]
            toolchain.run(["g++", *options, _SOURCES / "main.cpp"], folder=folder, log="g++.log")

        folder = cache.cached("gates", [netlist, Path(circuit.__file__), *reader], encode)
        self._circuit = folder / "circuit.bin"
        self.leakage_nw: float = json.loads((folder / "leakage.json").read_text())
        code = [*sorted(_SOURCES.glob("*.h")), _SOURCES / "main.cpp", Path(__file__)]
        host = [toolchain.identity("g++"), platform.node()]  # It is compiled for this processor.
        self._program = cache.cached("gates", [*code, *reader, *host], compile_program) / "gates"

    def run(self, jobs: Sequence[Job], patience: int = 500_000) -> list[Trace]:
        """Runs each job from reset, and checks its answer. `patience` is in cycles."""
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            with (folder / "jobs").open("wb") as file:
                file.write(array("I", [patience, len(jobs)]))
                for job in jobs:
                    beats = b"".join(beat.to_bytes(_BEAT_BYTES, "little") for beat in job.beats())
                    for data in (job.command().to_bytes(_COMMAND_BYTES, "little"), beats):
                        file.write(circuit.words(array("I", data)))
            command = [self._program, self._circuit, folder / "jobs", folder / "traces"]
            toolchain.run(command, folder=self._circuit.parent, log="gates.log")
            with (folder / "traces").open("rb") as file:
                return [self._checked(job, file) for job in jobs]

    def _checked(self, job: Job, file: BinaryIO) -> Trace:
        (error,), beat_cycles, stream, energy, ram_bits = (_read_list(file) for _ in range(5))
        if error == _NEVER_DONE:
            raise DeviceError(f"the netlist of {self._top} did not finish its job")
        if error:
            raise CheckError(f"the netlist of {self._top} says: {codes.member('error', error)[1]}")
        if not job.is_answered_by(stream.tobytes()):
            raise CheckError(f"the netlist of {self._top} gave a wrong answer")
        return Trace(stream.tobytes(), beat_cycles, energy, ram_bits)


def simulator_of(block: str, config: Config, liberty: Path | None) -> Simulator:
    """An engine, as `keytile synth` makes it, one of `CORES`, or a module of sim/gates."""
    liberty = liberty or sky130.locate()
    if block in BLOCKS:
        design, period = BLOCKS[block].design(config, Technology.ASIC), BLOCKS[block].period
    else:
        top = "kt_core_rig" if block in CORES else block
        files = sources.file_list(top, Technology.ASIC, _SOURCES.glob("*.sv"))
        parameters = CORES.get(block, {}) | (config.parameters if is_sized(block) else {})
        design, period = Design(top, files, parameters), _RIG_PERIOD
    return Simulator(asic.synthesize(design, period, liberty).folder / "netlist.v", period, liberty)


def is_sized(block: str) -> bool:
    """Whether it has an engine, and so differs between the configurations."""
    return block in BLOCKS or "Engines" in CORES.get(block, {})


@functools.cache
def _cells(liberty: Path) -> cells.Cells:
    return cells.Cells(sky130.load(liberty))


def _read_list(file: BinaryIO) -> "array[int]":
    (length,) = array("I", file.read(4))
    return array("I", file.read(4 * length))
