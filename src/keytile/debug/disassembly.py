"""Instructions as text. Capstone knows the standard ones, `CUSTOM` ours, and a table XCrypto's."""

import functools
from typing import Any, NamedTuple

from keytile.xcrypto.encodings import INSTRUCTIONS
from keytile.xcrypto.encodings import REGISTERS as REGISTERS

CUSTOM_0, CUSTOM_1, CUSTOM_2, CUSTOM_3 = 0x0B, 0x2B, 0x5B, 0x7B
OPCODE, FUNCT7 = 0x7F, 0x7F << 25


class Custom(NamedTuple):
    """An instruction whose bits under `mask` are `match`. Its text may use {rd}, {rs1}, {rs2}."""

    mask: int
    match: int
    text: str


def _command(opcode: int, funct7: int, text: str) -> Custom:
    return Custom(FUNCT7 | OPCODE, funct7 << 25 | opcode, text)


CUSTOM: tuple[Custom, ...] = (
    _command(CUSTOM_0, 0, "kt.loadkey {rd}, {rs1}, {rs2}"),
    _command(CUSTOM_0, 1, "kt.encrypt {rd}, {rs1}, {rs2}"),
    _command(CUSTOM_0, 2, "kt.decrypt {rd}, {rs1}, {rs2}"),
    _command(CUSTOM_0, 3, "kt.random {rd}"),
    _command(CUSTOM_0, 4, "kt.usekey {rd}, {rs1}"),
    _command(CUSTOM_0, 5, "kt.encrypt.n {rd}, {rs1}, {rs2}"),
    _command(CUSTOM_0, 6, "kt.decrypt.n {rd}, {rs1}, {rs2}"),
    _command(CUSTOM_2, 0, "kt.sha3.224 {rd}, {rs1}, {rs2}"),
    _command(CUSTOM_2, 1, "kt.sha3.256 {rd}, {rs1}, {rs2}"),
    _command(CUSTOM_2, 2, "kt.sha3.384 {rd}, {rs1}, {rs2}"),
    _command(CUSTOM_2, 3, "kt.sha3.512 {rd}, {rs1}, {rs2}"),
    # The first row that matches counts, so a new instruction goes above these.
    Custom(OPCODE, CUSTOM_0, "custom0.{funct7} {rd}, {rs1}, {rs2}"),
    Custom(OPCODE, CUSTOM_1, "custom1.{funct7} {rd}, {rs1}, {rs2}"),
    Custom(OPCODE, CUSTOM_2, "custom2.{funct7} {rd}, {rs1}, {rs2}"),
    Custom(OPCODE, CUSTOM_3, "custom3.{funct7} {rd}, {rs1}, {rs2}"),
)

_EXTENSIONS = ("ZBA", "ZBB", "ZBC", "ZBS", "ZBKB", "ZBKC", "ZBKX")


@functools.cache
def _capstone() -> Any:
    import capstone  # Slow to import, and a run without a trace never needs it.

    extensions = sum(getattr(capstone, f"CS_MODE_RISCV_{name}") for name in _EXTENSIONS)
    return capstone.Cs(capstone.CS_ARCH_RISCV, capstone.CS_MODE_RISCV32 | extensions)


def disassemble(instruction: int, address: int) -> str:
    """The text of a 32-bit instruction at that address."""
    for each in INSTRUCTIONS:
        if instruction & each.mask == each.match:
            return each.text(instruction)
    for row in CUSTOM:
        if instruction & row.mask == row.match:
            rd, rs1, rs2 = (REGISTERS[instruction >> shift & 31] for shift in (7, 15, 20))
            return row.text.format(rd=rd, rs1=rs1, rs2=rs2, funct7=instruction >> 25)
    for _, _, name, operands in _capstone().disasm_lite(instruction.to_bytes(4, "little"), address):
        return f"{name} {operands}".strip()
    return f".word {instruction:#010x}"
