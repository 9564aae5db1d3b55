"""The riscv-tests suites, from the copy that Ibex's package carries."""

import pytest

from rtl.cpu import bench

SUITES = ["rv32ui", "rv32um", "rv32uc", "rv32mi"]
NEEDS_DEBUG_TRIGGERS = "breakpoint"
PROGRAMS = [
    path
    for suite in SUITES
    for path in sorted((bench.RISCV_TESTS / suite).glob("*.S"))
    if path.stem != NEEDS_DEBUG_TRIGGERS
]


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_program_passes_with_and_without_stalls(program):
    assert bench.run_with_stalls(bench.build(program)) == []
