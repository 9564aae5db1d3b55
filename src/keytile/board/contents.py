"""Puts a program into block RAMs that are already mapped, or even routed.

Synthesis fills each bank with a pattern of its own. Every column of the pattern then shows where
that column of the bank has gone.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from keytile.errors import BuildError, ToolError

Block = tuple[int, ...]
"""What a block RAM holds: 2,048 words of 9 bits. A port of up to 4 bits never sees the ninth."""

_BLOCK_BITS = 8 * 2048


@dataclass(frozen=True)
class Bank:
    """A `kt_ram` that is 4,096, 8,192 or 16,384 rows deep, by its path and its address."""

    path: str
    address: int
    rows: int
    row_bytes: int

    @property
    def pattern(self) -> bytes:
        """What synthesis puts in it."""
        return hashlib.shake_128(self.path.encode()).digest(self.rows * self.row_bytes)

    def columns(self, data: bytes) -> list[str]:
        """Each bit of a row, through all the rows."""
        return _dealt(_bits(data), 8 * self.row_bytes)


def images(banks: Sequence[Bank], segments: Iterable[tuple[int, bytes]]) -> dict[Bank, bytes]:
    """What each bank holds once a program's segments are in it."""
    held = {bank: bytearray(bank.rows * bank.row_bytes) for bank in banks}
    for address, data in segments:
        for bank, image in held.items():
            if 0 <= (start := address - bank.address) <= len(image) - len(data):
                image[start : start + len(data)] = data
                break
        else:
            raise BuildError(f"the board has no room for {len(data):,} bytes at {address:#x}")
    return {bank: bytes(image) for bank, image in held.items()}


def filled(blocks: Iterable[Block], contents: Mapping[Bank, bytes]) -> list[Block]:
    """The blocks, with `contents` in place of the banks' patterns."""
    missing = {
        old: new
        for bank, data in contents.items()
        for old, new in zip(bank.columns(bank.pattern), bank.columns(data), strict=True)
    }

    def fill(block: Block) -> Block:
        bits = _bits(bytes(word & 0xFF for word in block))
        for width in {_BLOCK_BITS // bank.rows for bank in contents}:
            if all(column in missing for column in _dealt(bits, width)):
                rows = zip(*map(missing.pop, _dealt(bits, width)), strict=True)
                number = int("".join(map("".join, rows))[::-1], 2)
                return tuple(number.to_bytes(len(block), "little"))
        return block

    result = [fill(block) for block in blocks]
    if missing:
        raise ToolError(f"{len(missing)} columns of the banks are in no block RAM")
    return result


def _bits(data: bytes) -> str:
    """From the lowest bit of the first byte on."""
    return f"{int.from_bytes(data, 'little'):0{8 * len(data)}b}"[::-1]


def _dealt(bits: str, columns: int) -> list[str]:
    return [bits[column::columns] for column in range(columns)]
