"""The encodings as a SystemVerilog package, and as macros for a stock assembler."""

from keytile.xcrypto.encodings import INSTRUCTIONS, NAMES, Instruction, Operand

_NOTICE = "// Generated from keytile.xcrypto.encodings."


def package(name: str) -> str:
    """A pattern for each instruction, such as `AesmixEnc`, and a function that tries them all."""
    constants = [each.mnemonic[3:].title().replace(".", "") for each in INSTRUCTIONS]
    lines = [_NOTICE, f"package {name};", f"  localparam int Instructions = {len(constants)};"]
    for constant, each in zip(constants, INSTRUCTIONS, strict=True):
        bits = zip(f"{each.match:032b}", f"{each.mask:032b}", strict=True)
        pattern = "".join(bit if fixed == "1" else "?" for bit, fixed in bits)
        lines.append(f"  localparam logic [31:0] {constant} = 32'b{pattern};")
    tests = ", ".join(f"word ==? {constant}" for constant in reversed(constants))
    lines += [
        "  function automatic logic [Instructions-1:0] recognize(logic [31:0] word);",
        f"    return {{{tests}}};",
        "  endfunction",
        "endpackage",
    ]
    return "".join(f"{line}\n" for line in lines)


def header() -> str:
    """A macro for each instruction, for assembly files and for C's inline assembly."""
    lines = [
        f".set .Lxc_{kind}_{name}, {value}"
        for kind, names in NAMES.items()
        for value, name in names.items()
    ]
    lines += [f".set .Lxc_gpr_x{n}, {n}" for n in range(32)] + [".set .Lxc_gpr_fp, 8"]
    lines += [line for each in INSTRUCTIONS for line in _macro(each)]
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"') for line in lines)
    in_c = ["__asm__(", *(f'"{line}\\n"' for line in escaped), ");"]
    parts = [_NOTICE, "#pragma once", "#ifdef __ASSEMBLER__", *lines, "#else", *in_c, "#endif"]
    return "".join(f"{line}\n" for line in parts)


def _macro(instruction: Instruction) -> list[str]:
    parameters = ", ".join(f"{operand.name}:req" for operand in instruction.operands)
    lines = [f".macro {instruction.mnemonic} {parameters}", f".set .Lxc, {instruction.match:#x}"]
    for operand in instruction.operands:
        lines += _placing(instruction, operand)
    return [*lines, ".insn 4, .Lxc", ".endm"]


def _placing(instruction: Instruction, operand: Operand) -> list[str]:
    """Checks an operand, and adds it to the word in `.Lxc`."""
    value, first, last = f"(\\{operand.name})", operand.values[0], operand.values[-1]
    if operand.kind:
        value = f".Lxc_{operand.kind}_\\{operand.name}"
        names = list(NAMES[operand.kind].values())
        wrong, allowed = f".ifndef {value}", f"{names[0]}, {names[1]} ... {names[-1]}"
    else:
        wrong, allowed = f".if {value} < {first} || {value} > {last}", f"{first} to {last}"
    lines = [wrong, f'.error "{instruction.mnemonic}: {operand.name} must be {allowed}"', ".else"]
    below = len(operand.bits)
    for high, low in operand.spans:
        below -= high - low + 1
        field = f"(({value} - {operand.bias}) >> {below}) & {2 ** (high - low + 1) - 1}"
        lines.append(f".set .Lxc, .Lxc | (({field}) << {low})")
    return [*lines, ".endif"]
