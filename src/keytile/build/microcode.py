"""The package that is assembled from the public-key engine's microcode."""

import functools
from pathlib import Path

from keytile.build import cache, registers


@functools.cache
def generated() -> Path:
    """The file with the program and the curves' constants."""
    name = "kt_pubkey_rom_pkg.sv"

    def build(folder: Path) -> None:
        # A warm command never needs these.
        from keytile.microcode import curves, rom
        from keytile.microcode.assembler.package import package

        (folder / name).write_text(package(rom.entries(), curves.CURVES))

    source = sorted((Path(__file__).parents[1] / "microcode").rglob("*.py"))
    return cache.cached("microcode", [*source, registers.generated() / "codes.json"], build) / name
