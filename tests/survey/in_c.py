"""Runs a job through the C drivers or through PSA, with in_c.c."""

import struct
from contextlib import closing
from pathlib import Path

from keytile import codes
from keytile.build import firmware
from keytile.device.hashes import FUNCTIONS
from keytile.device.program import Run
from keytile.device.simulator import HOST_BASE, Simulator
from keytile.errors import InputError

_ACTIONS = "encrypt decrypt mac hash random sign verify keygen derive encapsulate decapsulate"
_JOB = struct.Struct("<9I64s16s2592s4627s")
_INPUT = HOST_BASE + 0x2003


def by_driver(job, config, psa=False):
    """One call at odd addresses, which are in SRAM if the message has up to 4 KiB."""
    if psa and job.lattice:
        raise InputError("PSA 1.1 has no lattices")
    message, given = (job.given, b"") if job.action == "decrypt" else (job.message, job.given)
    public = job.public if job.action in ("verify", "derive", "encapsulate") else b""
    code = _code(job)
    sizes = map(len, (job.secret, job.iv, public, given, message))
    action = _ACTIONS.split().index(job.action)
    with closing(Simulator(config, seed=1)) as simulator:
        simulator.load(firmware.cached([Path(__file__).with_suffix(".c")], firmware.STRICT))
        result = _output(job, len(simulator.memory(HOST_BASE)))
        packed = _JOB.pack(psa, action, code, result, *sizes, job.secret, job.iv, public, given)
        simulator.memory(HOST_BASE, len(packed))[:] = packed
        simulator.memory(_INPUT, len(message))[:] = message
        output = bytearray()
        run = Run(simulator, output.extend, max_cycles=10**9)
        run.finish()
        assert run.ending().status == 0, output
        size, cycles = map(int, output.split())
        return bytes(simulator.memory(result, size)), cycles


def by_psa(job, config):
    """Likewise."""
    return by_driver(job, config, psa=True)


def _output(job, memory_bytes):
    """After the input, or on top of it if both do not fit. An IV leads a ciphertext."""
    if job.action in ("encrypt", "decrypt", "random") and 3 * job.size > memory_bytes:
        return _INPUT - (len(job.iv) if job.action == "encrypt" else 0)
    return _INPUT + job.size // 16 * 16 + 34


def _code(job):
    if job.action == "hash":
        return FUNCTIONS[job.algorithm].code
    return 0 if job.action == "random" else codes.number("purpose", job.algorithm)
