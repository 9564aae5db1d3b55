"""Names for the addresses in a program's code."""

import bisect
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.sections import SymbolTableSection

from keytile.device.simulator import open_program

UNKNOWN = "?"


class Symbols:
    """The functions of an ELF file. A label in assembly counts as one, up to the next."""

    def __init__(self, program: Path) -> None:
        found: dict[int, tuple[str, int]] = {}
        with open_program(program) as elf:
            sections = list(elf.iter_sections())
            tables = [table for table in sections if isinstance(table, SymbolTableSection)]
            for symbol in (symbol for table in tables for symbol in table.iter_symbols()):
                index, start = symbol["st_shndx"], symbol["st_value"]
                if not isinstance(index, int) or symbol.name[:1] in ("", "$", "."):
                    continue
                section = sections[index]
                if section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR:
                    size = symbol["st_size"] or section["sh_addr"] + section["sh_size"] - start
                    found.setdefault(start, (symbol.name, size))
        self._found, self._starts = found, sorted(found)

    def find(self, address: int) -> tuple[str, int]:
        """The function that has this address, and the offset into it."""
        if index := bisect.bisect(self._starts, address):
            start = self._starts[index - 1]
            name, size = self._found[start]
            if address - start < size:
                return name, address - start
        return UNKNOWN, 0

    def label(self, address: int) -> str:
        """Such as `main+0x1c`."""
        name, offset = self.find(address)
        return f"{name}+{offset:#x}" if offset else name
