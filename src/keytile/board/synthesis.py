"""Maps a design to the ECP5's cells, in fewer LUTs than Yosys's own script takes."""

import json
from collections.abc import Sequence
from pathlib import Path

from keytile.board import muxes
from keytile.board.contents import Bank
from keytile.build import cache, toolchain
from keytile.flows.blocks import Design, run_yosys

_RULES = Path(__file__).with_name("cells.v")
_NETLIST = "netlist.json"
_SYNTH = "synth_lattice -family ecp5"
_DSP = "-D DSP_A_MAXWIDTH=18 -D DSP_B_MAXWIDTH=18 -D DSP_A_MINWIDTH=2 -D DSP_B_MINWIDTH=2"
_SHORT_SUM = 10  # Bits. Up to here, plain LUTs are no larger than a carry chain, and faster.
_WIRE_PS = 800


def synthesize(design: Design, banks: Sequence[Bank]) -> Path:
    """The netlist, in Yosys's JSON. Each of `banks` holds its pattern."""

    def build(folder: Path) -> None:
        toolchain.announce(f"Synthesizing {design.top}")
        (folder / _RULES.name).write_text(_RULES.read_text())
        read = design.read(folder, "--blackboxed-module kt_ring_gate")
        run_yosys([read, *_words(design.top), *map(_preload, banks), *_cells()], folder)
        netlist = json.loads((folder / _NETLIST).read_text())
        muxes.use_muxes(netlist["modules"][design.top])
        (folder / _NETLIST).write_text(json.dumps(netlist))

    ingredients: list[cache.Ingredient] = [*design.ingredients, *(bank.pattern for bank in banks)]
    ingredients += [_RULES, Path(muxes.__file__), Path(__file__)]
    return cache.cached("board", ingredients, build) / _NETLIST


def _words(top: str) -> list[str]:
    """Finds the multipliers, the adders and the memories."""
    return [
        f"{_SYNTH} -top {top} -run :coarse",
        "proc; opt -nodffe -nosdff -fast; opt -fast; wreduce; peepopt; opt_clean",
        "techmap -map +/cmp2lut.v -D LUT_WIDTH=4",
        f"techmap -map +/mul2dsp.v -map +/lattice/dsp_map_18x18.v {_DSP} -D DSP_NAME=$__MUL18X18",
        "chtype -set $mul t:$__soft_mul",
        "opt_expr -fine; wreduce; opt_clean",
        f"techmap -map {_RULES.name} t:$add t:$sub",
        "alumacc; opt",
        "memory -nomap -no-rw-check; opt_clean",
    ]


def _preload(bank: Bank) -> str:
    pattern = bank.pattern
    return f"setparam -set INIT {8 * len(pattern)}'h{pattern[::-1].hex()} c:{bank.path}.rows"


def _cells() -> list[str]:
    return [
        f"{_SYNTH} -run map_ram:map_gates",
        f"techmap t:$alu r:Y_WIDTH<={_SHORT_SUM} %i",
        f"{_SYNTH} -run map_gates:map_luts",
        f"scratchpad -set abc9.script +&synch2;&if,-W,{_WIRE_PS},-v;&mfs",
        "abc9 -maxlut 4",
        f"techmap -map {_RULES.name} t:kt_ring_gate",
        "techmap -map +/lattice/cells_map_trellis.v t:$lut",
        "opt_clean; attrmap -remove src -remove hdlname; hierarchy -check -purge_lib",
        "blackbox =A:whitebox",
        f"write_json {_NETLIST}",
    ]
