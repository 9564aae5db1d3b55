"""Runs a job through the command line."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from survey.in_python import decoded, encoded

from keytile import keyfiles, lattice_files
from keytile.errors import InputError

PEAK = "import resource, subprocess, sys; status = subprocess.call(sys.argv[1:]); " + (
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss); sys.exit(status)"
)
"""A child counts its parent's memory until it executes, so a small parent has to start it."""


def by_command(job, config):
    """The result, the cycles in the drivers with the key's import, and the peak memory in KiB."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, content in _inputs(job).items():
            (folder / file).write_bytes(content)
        keytile = Path(sys.executable).with_name("keytile")
        command = [keytile, *_arguments(job), "--config", config, "--json"]
        process = subprocess.run(
            [sys.executable, "-c", PEAK, *command], cwd=folder, capture_output=True, text=True
        )
        answer, peak = map(json.loads, process.stdout.splitlines())
        if process.returncode == InputError.exit_status:
            raise InputError(answer["error"])
        process.check_returncode()
        return (
            _result(job, answer, lambda file: (folder / file).read_bytes()),
            answer["cycles"],
            peak,
        )


def _inputs(job):
    if job.action in ("encrypt", "decrypt", "mac", "hash", "random", "keygen"):
        return {"in": job.given or job.message}
    files, kind = (lattice_files, job.lattice) if job.lattice else (keyfiles, job.curve)
    return {
        "in": job.message,
        "given": encoded(job, job.given) if job.action == "verify" else job.given,
        "key": files.private_pem(kind, job.secret),
        "pub": files.public_pem(kind, job.public),
    }


def _arguments(job):
    key = ["--key", job.secret.hex()]
    cipher = [f"aes-{128 if job.mode == 'xts' else 256}-{job.mode}", "in", "out", *key]
    kind = job.algorithm.removeprefix("ecdsa_").replace("_", "-")
    return [
        job.action,
        *{
            "encrypt": [*cipher, "--no-pad"],
            "decrypt": [*cipher, "--iv", job.iv.hex()],
            "mac": ["hmac-sha256" if job.algorithm == "hmac" else "cmac-aes", "in", *key],
            "hash": [job.algorithm, "in"],
            "random": [str(job.size), "out"],
            "sign": ["key", "in", "out"],
            "verify": ["pub", "in", "given"],
            "keygen": [kind, "key", "pub"],
            "derive": ["key", "pub", "out"],
            "encapsulate": ["pub", "given", "out"],
            "decapsulate": ["key", "given", "out"],
        }[job.action],
    ]


def _result(job, answer, read):
    match job.action:
        case "mac":
            return bytes.fromhex(answer["mac"])
        case "hash":
            return bytes.fromhex(answer["digests"]["in"])
        case "sign":
            return decoded(job, read("out"))
        case "verify":
            return b""
        case "keygen":
            private = keyfiles.read_private(read("key"), "key")
            public = keyfiles.read_public(read("pub"), "pub")
            return (private.seed if job.lattice else private.data) + public.data
        case "encapsulate":
            return read("given") + read("out")
    return read("out")
