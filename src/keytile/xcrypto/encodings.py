"""The encodings of XCrypto 0.15.1. The decoder, the assembler and the traces all come from here."""

from collections.abc import Mapping
from dataclasses import dataclass

REGISTERS = (
    *("zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1"),
    *(f"a{n}" for n in range(8)),
    *(f"s{n}" for n in range(2, 12)),
    *(f"t{n}" for n in range(3, 7)),
)

NAMES: Mapping[str, Mapping[int, str]] = {
    "gpr": dict(enumerate(REGISTERS)),
    "xcr": {n: f"c{n}" for n in range(16)},
    "pair": {n: f"c{2 * n}" for n in range(8)},
    "width": dict(enumerate("cnbhw", start=1)),
}
"""What stands for each value of an operand that is not written as a number."""


@dataclass(frozen=True)
class Operand:
    """A value in the bits of `spans`, which are (highest, lowest) and start with its top."""

    name: str
    spans: tuple[tuple[int, int], ...]
    kind: str = ""
    """A key of `NAMES`, or nothing for a number."""
    signed: bool = False
    bias: int = 0
    """The field holds the value less this."""

    @property
    def bits(self) -> list[int]:
        """Where each bit of the value goes, from the lowest."""
        return [bit for high, low in reversed(self.spans) for bit in range(low, high + 1)]

    @property
    def values(self) -> range:
        """Every value that fits."""
        count = 2 ** len(self.bits)
        first = -count // 2 if self.signed else self.bias
        return range(first, first + count)

    def text(self, word: int) -> str:
        """The operand of an instruction, as the assembler takes it."""
        value = sum((word >> bit & 1) << i for i, bit in enumerate(self.bits)) + self.bias
        if value not in self.values:
            value -= len(self.values)
        return NAMES[self.kind].get(value, "?") if self.kind else str(value)


_OPERANDS = (
    Operand("rd", ((11, 7),), "gpr"),
    Operand("rs1", ((19, 15),), "gpr"),
    Operand("rs2", ((24, 20),), "gpr"),
    Operand("crd", ((10, 7),), "xcr"),
    Operand("crs1", ((18, 15),), "xcr"),
    Operand("crs2", ((23, 20),), "xcr"),
    Operand("crs3", ((27, 24),), "xcr"),
    Operand("crdm", ((9, 7),), "pair"),
    Operand("pw", ((31, 29),), "width"),
    Operand("load_offset", ((31, 21),), signed=True),
    Operand("store_offset", ((31, 25), (10, 7)), signed=True),
    Operand("half", ((11, 11),)),
    Operand("load_byte", ((20, 20),)),
    Operand("store_byte", ((24, 24),)),
    Operand("imm16", ((31, 21), (19, 15))),
    Operand("lut8", ((31, 24),)),
    Operand("cshamt", ((24, 20),)),
    Operand("cmshamt", ((29, 24),)),
    Operand("cs", ((31, 27),)),
    Operand("cl", ((26, 22),)),
    Operand("length", ((26, 22),), bias=1),
    *(Operand(f"b{n}", ((31 - 2 * n, 30 - 2 * n),)) for n in range(4)),
)


@dataclass(frozen=True)
class Instruction:
    """Every bit that is no operand's must be as in `match`."""

    mnemonic: str
    match: int
    operands: tuple[Operand, ...]

    @property
    def mask(self) -> int:
        """The bits that are fixed."""
        return 0xFFFF_FFFF - sum(1 << bit for operand in self.operands for bit in operand.bits)

    def text(self, word: int) -> str:
        """The instruction `word`, as the assembler takes it."""
        return f"{self.mnemonic} {', '.join(each.text(word) for each in self.operands)}".strip()


def _row(name: str, match: int, operands: str) -> Instruction:
    by_name = {operand.name: operand for operand in _OPERANDS}
    return Instruction(f"xc.{name}", match, tuple(by_name[each] for each in operands.split()))


CLASSES = {
    "BASE": (
        _row("init", 0x1110_082B, ""),
        _row("xcr2gpr", 0x1000_002B, "rd crs1"),
        _row("gpr2xcr", 0x1100_002B, "crd rs1"),
        _row("cmov.t", 0x1800_082B, "crd crs1 crs2"),
        _row("cmov.f", 0x1800_002B, "crd crs1 crs2"),
        _row("ld.bu", 0x0000_102B, "crd half load_byte load_offset rs1"),
        _row("ld.hu", 0x0000_202B, "crd half load_offset rs1"),
        _row("ld.w", 0x0000_302B, "crd load_offset rs1"),
        _row("ldr.bu", 0x0200_002B, "crd b0 rs1 rs2"),
        _row("ldr.hu", 0x1200_002B, "crd b0 rs1 rs2"),
        _row("ldr.w", 0x2200_002B, "crd rs1 rs2"),
        _row("st.b", 0x0000_402B, "crs2 half store_byte store_offset rs1"),
        _row("st.h", 0x0000_502B, "crs2 half store_offset rs1"),
        _row("st.w", 0x0000_602B, "crs2 store_offset rs1"),
        _row("str.b", 0x0200_082B, "crd b0 rs1 rs2"),
        _row("str.h", 0x1200_082B, "crd b0 rs1 rs2"),
        _row("str.w", 0x2200_082B, "crd rs1 rs2"),
    ),
    "RND": (
        _row("rngtest", 0x0820_002B, "rd"),
        _row("rngseed", 0x0800_002B, "crs1"),
        _row("rngsamp", 0x0810_082B, "crd"),
    ),
    "MEM": (
        _row("scatter.b", 0x0A00_082B, "crd crs2 rs1"),
        _row("scatter.h", 0x0B00_082B, "crd crs2 rs1"),
        _row("gather.b", 0x0A00_002B, "crd crs2 rs1"),
        _row("gather.h", 0x0B00_002B, "crd crs2 rs1"),
    ),
    "BIT": (
        _row("ld.liu", 0x0010_382B, "crd imm16"),
        _row("ld.hiu", 0x0010_302B, "crd imm16"),
        _row("bop", 0x0000_682B, "crd crs1 crs2 lut8"),
        _row("lut", 0x3008_702B, "crd crs1 crs2 crs3"),
        _row("ext", 0x0038_282B, "crd crs1 cs length"),
        _row("ins", 0x0030_282B, "crd crs1 cs length"),
        _row("bmv", 0x0038_202B, "crd crs1 cs cl"),
        _row("pbit", 0x0010_282B, "crd crs1 cs"),
        _row("ipbit", 0x0010_202B, "crd crs1 cs"),
        _row("pbyte", 0x0030_202B, "crd crs1 b0 b1 b2 b3"),
    ),
    "PACK": (
        _row("padd", 0x0600_002B, "pw crd crs1 crs2"),
        _row("psub", 0x0600_082B, "pw crd crs1 crs2"),
        _row("pmul.l", 0x0E00_002B, "pw crd crs1 crs2"),
        _row("pmul.h", 0x0E00_082B, "pw crd crs1 crs2"),
        _row("pclmul.l", 0x0E08_002B, "pw crd crs1 crs2"),
        _row("pclmul.h", 0x0E08_082B, "pw crd crs1 crs2"),
        _row("psll", 0x1600_002B, "pw crd crs1 crs2"),
        _row("psrl", 0x1600_082B, "pw crd crs1 crs2"),
        _row("prot", 0x1608_082B, "pw crd crs1 crs2"),
        _row("psll.i", 0x1E00_002B, "pw crd crs1 cshamt"),
        _row("psrl.i", 0x1E00_082B, "pw crd crs1 cshamt"),
        _row("prot.i", 0x1E08_082B, "pw crd crs1 cshamt"),
    ),
    "MP": (
        _row("madd.2", 0x5000_702B, "crdm crs1 crs2"),
        _row("msub.2", 0x5100_702B, "crdm crs1 crs2"),
        _row("madd.3", 0x4000_702B, "crdm crs1 crs2 crs3"),
        _row("msub.3", 0x6000_702B, "crdm crs1 crs2 crs3"),
        _row("macc.1", 0x5F00_702B, "crdm crs1"),
        _row("macc.2", 0x5200_702B, "crdm crs1 crs2"),
        _row("mmul.3", 0x9000_782B, "crdm crs1 crs2 crs3"),
        _row("mclmul.3", 0xA000_782B, "crdm crs1 crs2 crs3"),
        _row("msll", 0x7000_782B, "crdm crs1 crs2 crs3"),
        _row("msrl", 0x8000_782B, "crdm crs1 crs2 crs3"),
        _row("msll.i", 0xC000_742B, "crdm crs1 crs2 cmshamt"),
        _row("msrl.i", 0x8000_742B, "crdm crs1 crs2 cmshamt"),
        _row("mequ", 0x0000_702B, "rd rs1 crs2 crs3"),
        _row("mlte", 0x1000_702B, "rd rs1 crs2 crs3"),
        _row("mgte", 0x2000_702B, "rd rs1 crs2 crs3"),
    ),
    "AES": (
        _row("aessub.enc", 0x0400_002B, "crd crs1 crs2"),
        _row("aessub.encrot", 0x0400_082B, "crd crs1 crs2"),
        _row("aessub.dec", 0x0408_002B, "crd crs1 crs2"),
        _row("aessub.decrot", 0x0408_082B, "crd crs1 crs2"),
        _row("aesmix.enc", 0x0500_002B, "crd crs1 crs2"),
        _row("aesmix.dec", 0x0508_002B, "crd crs1 crs2"),
    ),
    "SHA3": (
        _row("sha3.xy", 0x0C00_002B, "rd rs1 rs2 b0"),
        _row("sha3.x1", 0x1400_002B, "rd rs1 rs2 b0"),
        _row("sha3.x2", 0x2400_002B, "rd rs1 rs2 b0"),
        _row("sha3.x4", 0x1C00_002B, "rd rs1 rs2 b0"),
        _row("sha3.yx", 0x3400_002B, "rd rs1 rs2 b0"),
    ),
}
"""The specification's feature classes."""

INSTRUCTIONS = tuple(instruction for members in CLASSES.values() for instruction in members)
