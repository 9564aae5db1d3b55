"""Random programs for XCrypto, which store every register between `record` and `record_end`."""

import random

from keytile.xcrypto.encodings import CLASSES, INSTRUCTIONS, NAMES

GPRS = ["a0", "a1", "a2", "a3"]
SCRATCH_BYTES, RUN = 2048, 12
CORNERS = [0, 1, 2, 7, 15, 31, 32, 63, 64, 0xFFFF, 0x8000_0000, 0xFFFF_FFFF]


def set_register(name, value):
    return f"xc.ld.liu {name}, {value & 0xFFFF}; xc.ld.hiu {name}, {value >> 16}"


def _operand(rng, operand):
    if operand.kind:
        return rng.choice(GPRS if operand.kind == "gpr" else list(NAMES[operand.kind].values()))
    return rng.choice(operand.values)


def _instruction(rng, instruction):
    """A legal use of an instruction. t0 is the middle of the scratch memory."""
    name, before = instruction.mnemonic, ""
    values = {operand.name: _operand(rng, operand) for operand in instruction.operands}
    _, family, form, *_ = *name.split("."), ""
    if "length" in values:
        values["length"] = rng.randint(1, 32 - values["cs"])
    if family in ("ld", "st", "ldr", "str", "gather", "scatter") and "rs1" in values:
        size = {"b": 1, "h": 2, "w": 4}[form[0]]
        values["rs1"], offset = "t0", rng.randrange(-1024, 1024, size)
        for key in {"load_offset", "store_offset"} & values.keys():
            values[key] = offset
        if "rs2" in values:
            values["rs2"], before = "t1", f"li t1, {offset};"
        if size == 2 and "b0" in values:
            values["b0"] %= 3
        if size == 2 and family in ("gather", "scatter"):
            offsets = f"h, {values['crs2']}, {values['crs2']}"
            before = f"xc.psrl.i {offsets}, 7; xc.psll.i {offsets}, 1;"
    return f"{before} {name} {', '.join(map(str, values.values()))}"


def random_program(seed, repeats):
    """Code that uses every instruction but the random ones so many times, and its data."""
    rng = random.Random(seed)
    chosen = [each for each in INSTRUCTIONS if each not in CLASSES["RND"]] * repeats
    rng.shuffle(chosen)
    lines = [f"la t0, record + {SCRATCH_BYTES // 2}; la t2, record + {SCRATCH_BYTES}"]
    lines += [f"li {name}, {rng.getrandbits(32)}" for name in GPRS]
    runs = range(0, len(chosen), RUN)
    for first in runs:
        for n in range(16):
            value = rng.choice(CORNERS) if rng.random() < 0.3 else rng.getrandbits(32)
            lines.append(set_register(f"c{n}", value))
        lines += [_instruction(rng, each) for each in chosen[first : first + RUN]]
        lines += [f"xc.st.w c{n}, {4 * n}, t2" for n in rng.sample(range(16), 16)]
        lines += [f"sw {name}, {64 + 4 * n}(t2)" for n, name in enumerate(GPRS)]
        lines.append("addi t2, t2, 80")
    scratch = ", ".join(str(rng.getrandbits(32)) for _ in range(SCRATCH_BYTES // 4))
    data = ".globl record, record_end; .balign 4;"
    data += f"record: .word {scratch}; .zero {80 * len(runs)}; record_end:"
    return "\n".join(['#include "kt_xcrypto.h"', *lines, f".pushsection .data; {data} .popsection"])
