"""A job for an engine's ports, with the answer that it must give."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from keytile import codes, engine_ports
from keytile.engine_ports import BEAT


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
        lengths = {index: _length(output) for index, output in self.outputs.items()}
        purpose = codes.number("purpose", self.purpose)
        return engine_ports.command(purpose, self.options, self.inputs, lengths)

    def beats(self) -> Iterator[int]:
        """Each `beat_t`."""
        return engine_ports.beats(self.inputs)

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
