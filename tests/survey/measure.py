"""What a job costs through one interface, if its result is right."""

import multiprocessing
import os
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from survey import in_c, in_python, in_shell

from keytile.errors import InputError

INTERFACES = {
    "driver": in_c.by_driver,
    "psa": in_c.by_psa,
    "mailbox": in_python.by_mailbox,
    "python": in_python.by_python,
    "command": in_shell.by_command,
}


class Cost(NamedTuple):
    """The times include starting the simulator, and for a command, Python."""

    cycles: int | None = None
    wall_seconds: float | None = None
    processor_seconds: float | None = None
    peak_mib: int | None = None
    refusal: str = ""


def measure(job, config, interface):
    """Uses a process of its own, so that the peak of memory is the job's."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(_measure, job, config, interface).result()


def _measure(job, config, interface):
    _ = job.message, job.given  # Made before the clocks start.
    wall, processor = time.perf_counter(), sum(os.times()[:4])
    try:
        result, cycles, *peak = INTERFACES[interface](job, config)
    except InputError as error:
        return Cost(refusal=str(error))
    wall, processor = time.perf_counter() - wall, sum(os.times()[:4]) - processor
    (kib,) = peak or [resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]
    assert job.accepts(result), f"{job} gave a wrong result through {interface} on {config}"
    return Cost(cycles, round(wall, 2), round(processor, 2), kib // 1024)
