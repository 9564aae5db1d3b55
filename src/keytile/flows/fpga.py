"""Synthesis for FPGAs, with Yosys's own scripts."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from keytile.build import cache, toolchain
from keytile.flows.blocks import Design, run_yosys


@dataclass(frozen=True)
class Family:
    """A Yosys command, and patterns for the cells that take up each resource, with how many."""

    command: str
    luts: dict[str, float]
    flip_flops: dict[str, float]
    block_rams: dict[str, float]
    dsps: dict[str, float]


FAMILIES = {
    # LUT4s, 18-kbit RAMs and 18 x 18 multipliers.
    "ecp5": Family(
        "synth_lattice -family ecp5",
        luts={"LUT4": 1, "CCU2C": 2, "TRELLIS_DPR16X4": 6},
        flip_flops={"TRELLIS_FF": 1},
        block_rams={"P?DPW?16KD": 1},
        dsps={"MULT18X18D": 1},
    ),
    # The 7 series: LUT6s, 36-kbit RAMs and DSP48E1s.
    "xilinx": Family(
        "synth_xilinx -family xc7 -flatten -noiopad -noclkbuf",
        luts={
            r"LUT\d|INV|SRLC?\d+E|RAM(32|64)X1S": 1,
            "RAM(32|64)X1D|RAM128X1S": 2,
            "RAM(32|64)M|RAM128X1D|RAM256X1S": 4,
        },
        flip_flops={"[FL]D[A-Z]+(_1)?": 1},
        block_rams={"RAMB18E1": 0.5, "RAMB36E1": 1},
        dsps={"DSP48E1": 1},
    ),
}


@dataclass(frozen=True)
class FpgaResult:
    """What a design takes up before place and route. Carry chains and small RAMs count as LUTs."""

    luts: int
    flip_flops: int
    block_rams: float
    dsps: int


def script(design: Design, family: Family, folder: Path) -> list[str]:
    """The commands that map a design, for a Yosys that runs in `folder`."""
    # Otherwise the front end dissolves every module, even a ring's gates, which must stay.
    return [design.read(folder, "--keep-hierarchy"), family.command]


def synthesize(design: Design, family: Family) -> FpgaResult:
    """Maps `design` to the cells of `family` and counts them."""

    def build(folder: Path) -> None:
        toolchain.announce(f"Synthesizing {design.top}")
        run_yosys([*script(design, family, folder), "tee -o cells.json stat -json"], folder)

    folder = cache.cached("fpga", [*design.ingredients, family.command, Path(__file__)], build)
    cells = json.loads((folder / "cells.json").read_text())["design"]["num_cells_by_type"]

    def total(costs: dict[str, float]) -> float:
        return sum(
            cost * int(count)
            for pattern, cost in costs.items()
            for name, count in cells.items()
            if re.fullmatch(pattern, name)
        )

    return FpgaResult(
        luts=int(total(family.luts)),
        flip_flops=int(total(family.flip_flops)),
        block_rams=total(family.block_rams),
        dsps=int(total(family.dsps)),
    )
