"""The package that is built from the computing bank's sequences."""

import functools
from pathlib import Path

from keytile.build import cache, registers


@functools.cache
def generated() -> Path:
    """The file with the ROM."""
    name = "kt_csram_rom_pkg.sv"

    def build(folder: Path) -> None:
        from keytile.sequences import rom  # A warm command never needs it.

        (folder / name).write_text(rom.package())

    source = sorted((Path(__file__).parents[1] / "sequences").glob("*.py"))
    return cache.cached("sequences", [*source, registers.generated() / "codes.json"], build) / name
