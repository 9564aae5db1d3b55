"""Runs cocotb tests on one block of the RTL, under Verilator."""

import os
import shutil
import sys
import uuid
from pathlib import Path
from unittest import mock

import cocotb
from cocotb_tools.runner import get_results, get_runner

from keytile.build import cache, sources, toolchain
from keytile.build.simulator import COVERAGE, FOR_COVERAGE
from keytile.build.sources import Technology
from keytile.build.tree import RTL

TESTS = Path(__file__).resolve().parents[1]
FORMAL = TESTS.parent / "formal"
BENCHES = [*TESTS.rglob("*.sv"), *FORMAL.glob("xcrypto/*.sv"), FORMAL / "models" / "kt_reset.sv"]

# cocotb sets PYTHONPATH for this interpreter, so Verilator's scripts must not run under another.
MAKE_FLAGS = f"OPT_FAST=-O1 PYTHON3={sys.executable}"

# A model in several files gets precompiled headers, which cost a small one thrice its own build.
IN_ONE_FILE = ("--output-split", "400000", "--output-split-cfuncs", "20000")


def simulate(
    top, module, folder, parameters=None, technology=Technology.SIMULATION, only=None, timing=False
):
    """Runs the cocotb tests in `module` (such as "rtl.aes.engine_cases") and fails if one does.

    `top` is a module in rtl/ or a bench in tests/, `folder` is for scratch files, and `only` is a
    regular expression for the tests' names. With `timing`, delays in the RTL's models take effect.
    """
    parameters = parameters or {}
    files = [RTL / "waivers.vlt", *sources.file_list(top, technology, BENCHES)]
    tools = toolchain.environment()
    with mock.patch.dict(os.environ, tools, MAKEFLAGS=f"{tools.get('MAKEFLAGS', '')} {MAKE_FLAGS}"):
        runner = get_runner("verilator")

        def build(model):
            runner.build(
                sources=files,
                hdl_toplevel=top,
                parameters=parameters,
                build_args=[
                    "-Wno-fatal",
                    "--assert",
                    *IN_ONE_FILE,
                    *["--timing"] * timing,
                    *FOR_COVERAGE,
                ],
                timescale=("1ns", "1ps"),
                build_dir=model,
            )

        ingredients = [*files, repr(parameters), toolchain.identity("verilator"), Path(__file__)]
        ingredients += FOR_COVERAGE
        ingredients.append(f"{cocotb.__file__} {cocotb.__version__}")  # A model links to it there.
        results = runner.test(
            test_module=module,
            hdl_toplevel=top,
            hdl_toplevel_lang="verilog",
            build_dir=cache.cached("blocks", ingredients, build),
            test_dir=folder,
            test_filter=only,
            seed=1,
            plusargs=["+noise_seed=1"],
        )
    if COVERAGE:
        shutil.move(folder / "coverage.dat", Path(COVERAGE, f"{uuid.uuid4()}.dat"))
    ran, failed = get_results(results)
    assert ran > 0
    assert failed == 0
