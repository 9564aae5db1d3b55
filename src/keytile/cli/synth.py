"""`keytile synth`: what a block costs."""

import argparse
from dataclasses import asdict
from pathlib import Path

from keytile.build.sources import Technology
from keytile.cli.arguments import between
from keytile.cli.command import Commands, Outcome, add_command
from keytile.errors import InputError
from keytile.flows import asic, fpga
from keytile.flows.blocks import BLOCKS
from keytile.flows.ibex import IBEX
from keytile.power import record
from keytile.report import AREAS

_BLOCKS = BLOCKS | {"ibex": IBEX}


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "synth", "Synthesize a block and report its cost", _synth)
    parser.add_argument("block", choices=_BLOCKS)
    parser.add_argument(
        "--target", choices=[*fpga.FAMILIES, "sky130"], default="ecp5", help="(default: ecp5)"
    )
    parser.add_argument(
        "--liberty", type=Path, metavar="FILE", help="sky130's cells (default: under PDK_ROOT)"
    )
    parser.add_argument(
        "--period",
        type=between(0.1, 1000),
        metavar="NS",
        help="the clock period to aim for on sky130 (default: the block's own)",
    )
    parser.add_argument("--record", action="store_true", help="keep sky130's figures for `report`")


def _synth(arguments: argparse.Namespace) -> Outcome:
    return _for_sky130(arguments) if arguments.target == "sky130" else _for_fpga(arguments)


def _for_sky130(arguments: argparse.Namespace) -> Outcome:
    if arguments.record and arguments.period:
        raise InputError("the record has no figures for another --period")
    block = _BLOCKS[arguments.block]
    period = arguments.period or block.period
    design = block.design(arguments.config, Technology.ASIC)
    result = asic.synthesize(design, period, arguments.liberty)
    if arguments.record:
        record.update(
            AREAS, arguments.config, {arguments.block: {"kge": result.kge, "ns": result.ns}}
        )
    text = (
        f"{result.report}\n"
        f"{arguments.block} on sky130: {result.kge:.1f} kGE, {result.ns:.2f} ns "
        f"(aiming for {period:g}), {result.ram_bits:,} bits of RAM\n"
        f"The netlist and logs are in {result.folder}"
    )
    return Outcome(text, asdict(result) | {"folder": str(result.folder)})


def _for_fpga(arguments: argparse.Namespace) -> Outcome:
    if arguments.liberty or arguments.period or arguments.record:
        raise InputError("--liberty, --period and --record need --target sky130")
    design = _BLOCKS[arguments.block].design(arguments.config, Technology.FPGA)
    result = fpga.synthesize(design, fpga.FAMILIES[arguments.target])
    text = (
        f"{arguments.block} on {arguments.target}: {result.luts:,} LUTs, "
        f"{result.flip_flops:,} flip-flops, {result.block_rams:g} block RAMs, {result.dsps} DSPs"
    )
    return Outcome(text, asdict(result))
