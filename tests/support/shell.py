"""Runs commands as a user would, who has the tools on their PATH."""

import os
import subprocess
import sys
from pathlib import Path

from keytile.build import toolchain
from keytile.build.tree import ROOT


def shell(script, folder, seconds=3600):
    """Returns what the script printed. Each of its commands must succeed."""
    variables = os.environ | toolchain.environment() | {"KEYTILE": str(ROOT)}
    variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{variables['PATH']}"
    # A ring that oscillates without a delay would hang a simulator.
    command = ["timeout", str(seconds), "bash", "-e", "-o", "pipefail", "-c", script]
    process = subprocess.run(
        command, cwd=folder, env=variables, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert process.returncode == 0, process.stdout[-2000:] + process.stderr[-2000:]
    return process.stdout
