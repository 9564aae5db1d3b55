"""Builds kt_aes_core with Verilator and starts cocotb on it."""

import os
import sys
import tempfile
from pathlib import Path

from cocotb_tools.runner import get_results, get_runner

from keytile.build import sources, toolchain

TOP = "kt_aes_core"


def run_under_cocotb(module: str) -> None:
    """Runs the cocotb test in `module`, and exits with status 1 if it fails."""
    os.environ.update(toolchain.environment())
    os.environ.update(COCOTB_LOG_LEVEL="WARNING", GPI_LOG_LEVEL="ERROR")
    # cocotb sets PYTHONPATH for this interpreter, so Verilator's scripts must use it too.
    os.environ["MAKEFLAGS"] = f"PYTHON3={sys.executable}"

    runner = get_runner("verilator")
    with tempfile.TemporaryDirectory() as folder:
        runner.build(
            sources=sources.file_list(TOP),
            hdl_toplevel=TOP,
            timescale=("1ns", "1ps"),
            build_dir=folder,
            log_file=Path(folder) / "build.log",
        )
        _, failed = get_results(runner.test(test_module=module, hdl_toplevel=TOP))
    if failed:
        sys.exit(1)
