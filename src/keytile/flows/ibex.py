"""lowRISC's Ibex as a design, to measure beside the core with the same flow."""

from pathlib import Path

from keytile.bench import peers
from keytile.build import sources
from keytile.build.sources import Technology
from keytile.config import Config
from keytile.flows.blocks import Block, Design

_PARAMETERS: dict[str, int | str] = {
    "RV32M": "ibex_pkg::RV32MSingleCycle",
    "RV32B": "ibex_pkg::RV32BOTEarlGrey",
    "BranchTargetALU": 1,
    "WritebackStage": 1,
    "PMPEnable": 1,
    "PMPNumRegions": 8,
    "PMPGranularity": 3,
    "ICacheScramble": 1,  # It has no cache, but the front end refuses the other branch.
}
"""Its fastest pipeline, the bit manipulation that has carry-less products, and a PMP like ours."""


class Ibex(Block):
    """The copy in `pythondata-cpu-ibex`."""

    def design(self, config: Config, technology: Technology) -> Design:
        root = peers.folder("pythondata_cpu_ibex")
        vendor = root / "vendor" / "lowrisc_ip"
        primitives, macros = vendor / "ip" / "prim" / "rtl", vendor / "dv" / "sv" / "dv_utils"
        files = [primitives / f"prim_{name}_pkg.sv" for name in ("ram_1p", "secded", "mubi")]
        files += sorted(path for path in (root / "rtl").glob("*.sv") if "trac" not in path.name)
        files += sources.file_list("kt_clock_gate", technology)
        files.append(Path(__file__).with_name("ibex_cells.sv"))
        options = [f'-I "{primitives}"', f'-I "{macros}"']
        return Design(self.top, files, _PARAMETERS, options)


IBEX = Ibex("ibex_top", period=10)
