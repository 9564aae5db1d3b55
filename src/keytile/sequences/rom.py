"""Every sequence, and the SystemVerilog package that holds them."""

from keytile.sequences import aes, keccak, multiply
from keytile.sequences.language import FIRST_SCRATCH_ROW, Step

SEQUENCES = {
    "aes128": aes.sequence(),
    "multiply": multiply.sequence(),
    "keccak": keccak.sequence(),
}


def package() -> str:
    """The text of `kt_csram_rom_pkg`."""
    outlines: list[str] = []
    steps: list[Step] = []
    for name, sequence in SEQUENCES.items():
        marks = [0, sequence.looped[0], sequence.looped[-1], len(sequence.steps) - 1]
        fields = [*(len(steps) + mark for mark in marks), sequence.turns, sequence.span]
        outlines.append(f"CsramSequence{name.title()}: return '{{{', '.join(map(str, fields))}}};")
        steps += sequence.steps
    cases = [f"{index}: return {_literal(step)};" for index, step in enumerate(steps)]
    return f"""\
package kt_csram_rom_pkg;
import kt_codes_pkg::*;
import kt_csram_pkg::*;
localparam int unsigned FirstScratchRow = {FIRST_SCRATCH_ROW};
{_function("outline_t outline_of(csram_sequence_e key)", outlines)}
{_function("step_t step_at(logic [7:0] key)", cases)}
endpackage
"""


def _literal(step: Step) -> str:
    control = f"2'd{step.at:d}, 2'd{step.source.stride}"
    return f"{{{control}, 8'h{step.kept:x}, 9'd{step.position}, 32'h{step.words.operation:x}}}"


def _function(signature: str, cases: list[str]) -> str:
    lines = [f"function automatic {signature};", "case (key)", *cases, "default: return '0;"]
    return "\n".join([*lines, "endcase", "endfunction"])
