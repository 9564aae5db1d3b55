"""The files that are generated from the SystemRDL descriptions."""

import functools
from pathlib import Path

from keytile.build import cache
from keytile.build.tree import FIRMWARE, RTL


@functools.cache
def generated() -> Path:
    """The folder with the register blocks, the C headers and the reference."""
    hardware, firmware = sorted(RTL.rglob("*.rdl")), sorted(FIRMWARE.rglob("*.rdl"))

    def build(folder: Path) -> None:
        from keytile.build import register_export  # PeakRDL takes half a second to import.

        register_export.export(hardware, firmware, folder)

    exporter = Path(__file__).with_name("register_export.py")
    return cache.cached("registers", [*hardware, *firmware, exporter], build)
