"""Synthesis for sky130: area and clock period, from one netlist."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from keytile.build import cache, toolchain
from keytile.flows import mapping, report, sky130, timing
from keytile.flows.blocks import Design
from keytile.flows.mapping import Effort, Instance
from keytile.flows.netlist import Netlist, flatten
from keytile.flows.sizing import Sizer

# The sizer's steps: bold ones show if a mapping can meet the period, and the rest get there.
_EXPLORE = (1.0, 1.0, 0.8, 0.6, 0.5)
_SETTLE = (0.4, 0.3, 0.3, 0.2, 0.2, 0.15, 0.1)
_WITHIN_REACH = 0.07  # Lateness at which to try: the sizer's estimates are some 4% too long.


@dataclass(frozen=True)
class AsicResult:
    """A design's cost. `folder` holds netlist.v, report.txt and the tools' scripts and logs."""

    kge: float
    ns: float
    ram_bits: int
    folder: Path

    @property
    def report(self) -> str:
        """Area by module, and the critical path by RTL names."""
        return (self.folder / "report.txt").read_text()


def synthesize(design: Design, period: float, liberty: Path | None = None) -> AsicResult:
    """Makes the smallest netlist that it can for a clock of `period` ns, and measures it."""
    library = sky130.load(liberty or sky130.locate())
    timing.require_opensta()

    def build(folder: Path) -> None:
        toolchain.announce(f"Synthesizing {design.top}")
        top = mapping.elaborate(design, folder)
        netlist, efforts, path = _optimize(top, library, period, folder)
        tables = [report.area_table(netlist, efforts), report.path_table(path)]
        (folder / "report.txt").write_text("\n\n".join(tables) + "\n")
        figures = {
            "kge": round(netlist.area / sky130.GATE_EQUIVALENT / 1000, 3),
            "ns": round(path.ns, 3),
            "ram_bits": netlist.ram_bits,
        }
        (folder / "result.json").write_text(json.dumps(figures))

    flow = sorted(path for path in Path(__file__).parent.iterdir() if path.is_file())
    folder = cache.cached("asic", [*design.ingredients, repr(period), library.text, *flow], build)
    return AsicResult(**json.loads((folder / "result.json").read_text()), folder=folder)


def _optimize(
    top: Instance, library: sky130.Library, period: float, folder: Path
) -> tuple[Netlist, dict[Instance, Effort], timing.CriticalPath]:
    """Maps every module for area, then again for speed where sizing alone is not enough."""
    efforts = dict.fromkeys(top.walk(), Effort.SMALL)
    while True:
        netlist = _map(top, efforts, library)
        sizer = Sizer(netlist, library, period)
        sizer.size(_EXPLORE)
        slow = [instance for instance in sizer.slow_instances() if efforts[instance] < Effort.FAST]
        if sizer.lateness < _WITHIN_REACH or not slow:
            sizer.size(_SETTLE)
            sizer.insert_buffers()
            path = timing.analyse(netlist, library, period, folder)
            # The sizer shares one budget between all late paths, and can overlook the latest.
            on_path = {step.gate.instance for step in path.steps if step.gate}
            slow = slow or [instance for instance in on_path if efforts[instance] < Effort.FAST]
            if path.ns <= period or not slow:
                return netlist, efforts, path
        efforts |= {instance: Effort(efforts[instance] + 1) for instance in slow}


def _map(top: Instance, efforts: dict[Instance, Effort], library: sky130.Library) -> Netlist:
    jobs = list({(instance.rtlil, effort): None for instance, effort in efforts.items()})
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda job: mapping.map_module(job[0], job[1], library), jobs)
        mapped = dict(zip(jobs, results, strict=True))
    return flatten(top, {i: mapped[i.rtlil, effort] for i, effort in efforts.items()}, library)
