"""Which RTL files a top module needs."""

import re
from collections.abc import Collection, Iterable
from enum import StrEnum
from pathlib import Path

from keytile.build import boot, microcode, registers, sequences, xcrypto
from keytile.build.tree import RTL


class Technology(StrEnum):
    """Picks a folder of `rtl/tech`. A cell with no form there has the one in `generic`."""

    SIMULATION = "simulation"
    FPGA = "fpga"
    ASIC = "asic"


def file_list(
    top: str,
    technology: Technology = Technology.SIMULATION,
    extra: Iterable[Path] = (),
    without: Collection[str] = (),
) -> list[Path]:
    """The files that `top` needs, each after the ones that it uses.

    A file is named for the one module or package in it, so the names in its text are its
    dependencies. `extra` adds files from outside `rtl`, such as a test bench. `without` are
    modules that an `ifdef` or a parameter leaves out.
    """
    tech = RTL / "tech"
    candidates = [
        *(path for path in RTL.rglob("*.sv") if tech not in path.parents),
        *(tech / "generic").glob("*.sv"),
        *(tech / technology).glob("*.sv"),
        *registers.generated().glob("*.sv"),
        *microcode.generated().glob("*.sv"),
        sequences.generated(),
        *xcrypto.generated().glob("*.sv"),
        *extra,
    ]
    unvisited = {path.stem: path for path in candidates if path.stem not in without}
    ordered: list[Path] = []

    def visit(path: Path) -> None:
        code = re.sub(r"//.*", "", path.read_text(encoding="utf-8"))
        for name in re.findall(r"\w+", code):
            if name == boot.ROM_PACKAGE:  # Only a design that has the ROM waits for its compiler.
                ordered.append(boot.rom_package())
            elif name in unvisited:
                visit(unvisited.pop(name))
        ordered.append(path)

    visit(unvisited.pop(top))
    return ordered
