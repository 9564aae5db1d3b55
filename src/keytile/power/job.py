"""A job for an engine's ports, with the answer that it must give."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from keytile import codes

BEAT = 16

_INPUTS, _OUTPUTS, _LENGTH_BITS = 6, 3, 28


@dataclass(frozen=True)
class Job:
    """Operands go by their index in kt_engine_pkg. An output that is a length is not checked."""

    purpose: str
    options: int
    inputs: Mapping[int, bytes]
    outputs: Mapping[int, bytes | int] = field(default_factory=dict)
    check: Callable[[bytes], bool] | None = None
    """Judges the output beats, where `outputs` cannot say what they must be."""

    def command(self) -> int:
        """A `command_t`."""
        lengths = [_length(self.outputs.get(index, 0)) for index in range(_OUTPUTS)]
        lengths += [len(self.inputs.get(index, b"")) for index in range(_INPUTS)]
        packed = codes.number("purpose", self.purpose) << 16 | self.options
        for length in reversed(lengths):
            packed = packed << _LENGTH_BITS | length
        return packed

    def beats(self) -> Iterator[int]:
        """Each `beat_t`."""
        for index, operand in sorted(self.inputs.items()):
            for offset in range(0, len(operand), BEAT):
                left = len(operand) - offset
                header = index << 9 | (left <= BEAT) << 8 | min(left, 255)
                yield header << 128 | int.from_bytes(operand[offset : offset + BEAT], "little")

    def is_answered_by(self, stream: bytes) -> bool:
        """Whether these beats are the outputs, and nothing else."""
        if self.check:
            return self.check(stream)
        at = 0
        for _, output in sorted(self.outputs.items()):
            if isinstance(output, bytes) and not stream.startswith(output, at):
                return False
            at += _length(output) + -_length(output) % BEAT
        return at == len(stream)


def _length(output: bytes | int) -> int:
    return output if isinstance(output, int) else len(output)
