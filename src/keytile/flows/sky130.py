"""The SkyWater high-density library: where it is, and which of its cells the flow uses."""

import gzip
import os
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from keytile.errors import InputError
from keytile.flows.liberty import Cell, read_cells

GATE_EQUIVALENT = 3.7536
"""The area of a two-input NAND, in square micrometres."""

PRIMITIVES = {
    "$_DFF_P_": ("dfxtp", {"C": "CLK"}),
    "$_DFF_PN0_": ("dfrtp", {"C": "CLK", "R": "RESET_B"}),
    "$_DFF_PN1_": ("dfstp", {"C": "CLK", "R": "SET_B"}),
    "$_DLATCH_P_": ("dlxtp", {"E": "GATE"}),
    "full_adder": ("fa", {}),
    "kt_clock_gate": ("dlclkp", {"clk_i": "CLK", "enable_i": "GATE", "clk_o": "GCLK"}),
}
"""What ABC does not map: the family of cells for each, and the pins that it names otherwise."""

# No delay, clock-tree or low-power cells, and no xor3, which two xor2 beat in area and in time.
_LOGIC = r"buf|inv|n?(and|or)\d\w*|xn?or2|mux\w+|maj3|[ao]\d\w+"
_FAMILIES = "|".join([_LOGIC, *(family for family, _ in PRIMITIVES.values())])

_FILE = "sky130A/libs.ref/sky130_fd_sc_hd/lib/sky130_fd_sc_hd__tt_025C_1v80.lib"
_INSTALL = (
    "pip install ciel && "
    "ciel enable --pdk-family sky130 $(ciel ls-remote --pdk-family sky130 | head -1)"
)


@dataclass(frozen=True)
class Library:
    """A Liberty file's text, and its usable cells by family, each family from its smallest up."""

    text: str
    families: dict[str, list[Cell]]

    def smallest(self, family: str) -> Cell:
        """The cell that a gate of `family` starts as."""
        if family not in self.families:
            raise InputError(f"the library has no {family} cell; is it sky130_fd_sc_hd?")
        return self.families[family][0]


def locate() -> Path:
    """The typical corner's Liberty file under `PDK_ROOT`, which is `~/.ciel` by default."""
    root = Path(os.environ.get("PDK_ROOT") or Path.home() / ".ciel")
    for path in (root / _FILE, root / f"{_FILE}.gz"):
        if path.is_file():
            return path
    raise InputError(
        f"sky130 is not under {root}; give --liberty, set PDK_ROOT or run `{_INSTALL}`"
    )


def load(path: Path) -> Library:
    """Reads a Liberty file, which may be gzipped."""
    try:
        data = path.read_bytes()
        text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode()
        cells = read_cells(text, wanted=re.compile(rf"__({_FAMILIES})_[1-9]\d*$"))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    except (ValueError, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a Liberty file: {error}") from error
    if not cells:
        raise InputError(f"{path} has none of the cells of sky130_fd_sc_hd")

    families: dict[str, list[Cell]] = {}
    for cell in sorted(cells, key=lambda cell: (cell.area, sum(cell.inputs.values()))):
        families.setdefault(cell.family, []).append(cell)
    return Library(text, families)
