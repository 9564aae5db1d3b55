"""The benchmarks of the core, and of the simulator."""

import re
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from keytile.bench import peers
from keytile.bench.rig import Rig, Row
from keytile.build import firmware
from keytile.build.simulator import soc_library
from keytile.build.tree import FIRMWARE
from keytile.device.program import run_program

ITERATIONS = 10
"""Far under the ten seconds that EEMBC asks of a reported score; every iteration is the same."""

FLAGS = "-Xclang -O3 -funroll-loops -mllvm -inline-threshold=1000 -mllvm -enable-dfa-jump-thread"
FLAGS += " -mllvm -unroll-runtime"


def rows() -> Iterator[Row]:
    """CoreMark, in simulated and in real time."""
    workload = f"CoreMark, {ITERATIONS} iterations, clang {FLAGS}"
    yield Row("cpu-coremark", workload, _coremark, "per MHz")
    workload = "Cycles per second in CoreMark, the SoC over a bare PicoRV32"
    yield Row("sim-speed", workload, _simulation_speed, "ratio", tolerance=0.3)


def _program(extra: Sequence[Path] = (), cpu: str = firmware.CPU) -> Path:
    suite = peers.folder("pythondata_cpu_ibex") / "vendor" / "eembc_coremark"
    files = [*suite.glob("core*.[ch]"), *(FIRMWARE / "peers" / "coremark").iterdir(), *extra]
    return firmware.cached(sorted(files), [*FLAGS.split(), f"-DITERATIONS={ITERATIONS}"], cpu)


def _checked(row: Row, run: peers.Run) -> peers.Run:
    row.check("Correct operation validated" in run.output, True)
    return run


def _run(row: Row) -> peers.Run:
    program, output = _program(), bytearray()
    soc_library(row.config)  # Built before the clock starts.
    began = time.process_time()
    ending = run_program(program, output.extend, row.config)
    return _checked(row, peers.Run(output.decode(), ending.cycles, time.process_time() - began))


def _coremark(_: Rig, row: Row) -> float:
    (ticks,) = re.findall(r"Total ticks\s*: (\d+)", _run(row).output)
    return round(ITERATIONS * 1e6 / int(ticks), 2)


def _simulation_speed(_: Rig, row: Row) -> float:
    program = _program([peers.PICORV32_START], peers.PICORV32_CPU)
    theirs, ours = _checked(row, peers.run_on_picorv32(program)), _run(row)
    return round((ours.cycles / ours.seconds) / (theirs.cycles / theirs.seconds), 3)
