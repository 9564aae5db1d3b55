"""Writes a linked program and its constants as `kt_pubkey_rom_pkg`."""

from collections.abc import Iterable, Sequence

from keytile.microcode import systemverilog as sv
from keytile.microcode.assembler import machine
from keytile.microcode.assembler.language import Routine
from keytile.microcode.assembler.link import Image, link
from keytile.microcode.assembler.machine import Op
from keytile.microcode.curves import Curve


def package(entries: Sequence[Routine], curves: Sequence[Curve]) -> str:
    """The SystemVerilog source, which is also the program's listing."""
    image = link(entries)
    largest_literal = max(len(image.words) - 1, *(word.literal for word in image.words))
    sizes = {
        "Width": machine.WIDTH,
        "FastDigit": machine.FAST_DIGIT,
        "CompactDigit": machine.COMPACT_DIGIT,
        "Window": machine.WINDOW,
        "Rows": image.rows,
        "CallDepth": image.call_depth,
    }
    lines = [
        "// Assembled from keytile.microcode.",
        "package kt_pubkey_rom_pkg;",
        *(f"localparam int unsigned {name} = {value};" for name, value in sizes.items()),
        "typedef logic [Width-1:0] number_t;",
        "typedef logic [$clog2(Rows)-1:0] row_t;",
        f"typedef logic [{largest_literal.bit_length() - 1}:0] literal_t;",
        f"typedef logic [{sv.bits(len(image.constants)) - 1}:0] constant_t;",
        sv.enum("op", [op.name for op in Op]),
        sv.enum("curve", [curve.name for curve in curves]),
        "typedef struct packed {op_e op; row_t d, a, b; literal_t literal;} instruction_t;",
        *(
            f"localparam literal_t Entry{sv.camel(entry.name)} = {image.addresses[entry]};"
            for entry in entries
        ),
        sv.array("logic [7:0] FieldBytes", [f"{curve.bytes}" for curve in curves]),
        sv.array("int unsigned RadixBits", [f"{curve.radix_bits}" for curve in curves]),
        sv.array("logic [$bits(instruction_t)-1:0] Program", _program(image, largest_literal)),
        sv.array("number_t Constants", _constants(image, curves)),
        "endpackage",
    ]
    return "".join(f"{line}\n" for line in lines)


def _program(image: Image, largest_literal: int) -> list[str]:
    names = {address: f"// {routine.name}\n  " for routine, address in image.addresses.items()}
    row, literal = f"{sv.bits(image.rows)}'d", f"{largest_literal.bit_length()}'d"
    return [
        f"{names.get(address, '')}/* {address} */ {{Op{sv.camel(word.op.name)}, "
        f"{row}{word.d}, {row}{word.a}, {row}{word.b}, {literal}{word.literal}}}"
        for address, word in enumerate(image.words)
    ]


def _constants(image: Image, curves: Iterable[Curve]) -> list[str]:
    """By curve, then by number. A constant that a curve does not have is zero."""
    padding = [("unused", 0)] * (2 ** sv.bits(len(image.constants)) - len(image.constants))
    items = []
    for curve in curves:
        constants = curve.constants()
        for name, entry in image.constants + padding:
            value = constants.get(name, 0)
            bits = (value[entry] if isinstance(value, list) else value) % 2**machine.WIDTH
            items.append(f"/* {curve.name} {name} */ {machine.WIDTH}'h{bits:x}")
    return items
