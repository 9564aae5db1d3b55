"""Maps a design to standard cells one module at a time, so that equal modules are mapped once and
an edit maps only what it touched."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any

from keytile.build import cache, toolchain
from keytile.flows.blocks import Design, run_yosys
from keytile.flows.sky130 import Library

RAM = "kt_ram"
_BLACK_BOXES = (RAM, "kt_clock_gate")
_FULL_ADDER = Path(__file__).with_name("full_adder.v")
_USUAL_LOAD = 0.003  # In pF. ABC's mapper knows one delay for a pin, whatever the gate drives.


class Effort(IntEnum):
    """How much area a module spends on speed."""

    SMALL = 0
    BALANCED = 1
    FAST = 2


# Percentages by which the module may be slower than ABC's best.
_RELAXATION = {Effort.SMALL: 300, Effort.BALANCED: 20, Effort.FAST: 3}


@dataclass(frozen=True, eq=False)
class Instance:
    """One use of a module. `rtlil` is the same for every use that comes to the same logic."""

    path: str
    module: str
    rtlil: str
    children: dict[str, "Instance"]

    def walk(self) -> Iterator["Instance"]:
        """This instance, and then all that are inside it."""
        yield self
        for child in self.children.values():
            yield from child.walk()


def elaborate(design: Design, folder: Path) -> Instance:
    """The design's hierarchy, with constants and unused outputs carried across its ports."""
    boxes = (f"--blackboxed-module {name}" for name in _BLACK_BOXES)
    read = design.read(folder, "--keep-hierarchy", *boxes)
    run_yosys([read, "opt -hier -nodffe -nosdff -purge", "write_rtlil design.il"], folder)
    text = (folder / "design.il").read_text()
    bodies = dict(re.findall(r"^module \\(\S+)\n(.*?)^end$", text, re.MULTILINE | re.DOTALL))

    # The front end makes a module for each instance, and names it `module$path`.
    def instance(path: str, name: str) -> Instance:
        cells = re.findall(r"^  cell \\(\S+\$\S+) \\(\S+)$", bodies[name], re.MULTILINE)
        children = {cell: instance(f"{path}{cell}.", kind) for kind, cell in cells}
        return Instance(path, name.partition("$")[0], _anonymous(bodies[name]), children)

    return instance("", design.top)


def _anonymous(body: str) -> str:
    """A module without what tells one instance from another: positions, paths, serial numbers."""
    body = re.sub(r"^ *attribute \\(src|hdlname) .*\n", "", body, flags=re.MULTILINE)
    body = re.sub(r"^(  cell \\\S+?)\$\S+", r"\1", body, flags=re.MULTILINE)
    serials: dict[str, str] = {}
    body = re.sub(
        r'(?<=[ "])(?<! cell )\$[^\s"]+',  # A ROM's name comes again in quotes.
        lambda name: serials.setdefault(name[0], f"${len(serials)}"),
        body,
    )
    return f"module \\unit\n{body}end\n"


def map_module(rtlil: str, effort: Effort, library: Library) -> dict[str, Any]:
    """One module's cells and nets, in the form of Yosys's `write_json`."""
    genlib = _genlib(library)
    # Constants go down a tree of adders one level in each pass.
    adder_levels = 14 if re.search(r"cell \$(mul|add|sub) ", rtlil) else 0

    def build(folder: Path) -> None:
        (folder / "unit.il").write_text(rtlil)
        (folder / "cells.genlib").write_text(genlib)
        (folder / _FULL_ADDER.name).write_text(_FULL_ADDER.read_text())
        (folder / "map.abc").write_text(
            f"strash; &get -n; &dch; &nf -R {_RELAXATION[effort]}; &put\n"
        )
        commands = [
            "read_rtlil unit.il",
            "opt; wreduce; peepopt; opt_clean; alumacc; opt; memory -nordff; opt -full",
            "maccmap; simplemap t:$and",
            *[f"opt_expr; techmap -map {_FULL_ADDER.name}"] * adder_levels,
            "techmap -map +/techmap.v -map +/choices/sklansky.v",
            "opt -fast",
            "dfflegalize -cell $_DFF_P_ x -cell $_DFF_PN?_ x -cell $_DLATCH_P_ x",
            "abc -genlib cells.genlib -script map.abc",
            "opt_clean -purge",
            "write_json unit.json",
        ]
        run_yosys(commands, folder)

    recipe: list[cache.Ingredient] = [Path(__file__), _FULL_ADDER, toolchain.identity("yosys")]
    folder = cache.cached("modules", [rtlil, effort.name, genlib, *recipe], build)
    module: dict[str, Any] = json.loads((folder / "unit.json").read_text())["modules"]["unit"]
    return module


def _genlib(library: Library) -> str:
    """The logic cells for ABC, by family. From a Liberty file it would take every delay as one."""
    lines = ["GATE zero 0 Y=CONST0;", "GATE one 0 Y=CONST1;"]
    for family, (cell, *_) in library.families.items():
        if cell.clock or len(cell.outputs) > 1:
            continue
        [(output, function)] = cell.outputs.items()
        formula = function.translate(str.maketrans("&|", "*+", " "))
        lines.append(f"GATE {family} {cell.area} {output}={formula};")
        for pin in cell.inputs:
            arc = cell.arcs[output][pin]
            picoseconds = round(1000 * (arc.intrinsic + arc.resistance * _USUAL_LOAD))
            lines.append(f"  PIN {pin} UNKNOWN 1 999 {picoseconds} 0 {picoseconds} 0")
    return "\n".join([*lines, ""])
