"""The packages that are assembled from the engines' microcode."""

import functools
from pathlib import Path

from keytile.build import cache, registers


@functools.cache
def generated() -> Path:
    """The folder with the public-key engine's ROM and the lattice engine's."""

    def build(folder: Path) -> None:
        # A warm command never needs these.
        from keytile.microcode import curves, rom
        from keytile.microcode.assembler import package as pubkey
        from keytile.microcode.lattice import package as lattice

        (folder / "kt_pubkey_rom_pkg.sv").write_text(pubkey.package(rom.entries(), curves.CURVES))
        (folder / "kt_lattice_rom_pkg.sv").write_text(lattice.package())

    library = Path(__file__).parents[1]
    source = [*sorted((library / "microcode").rglob("*.py")), library / "lattices.py"]
    return cache.cached("microcode", [*source, registers.generated() / "codes.json"], build)
