"""The words that an engine takes at its ports, as kt_engine_pkg lays them out."""

from collections.abc import Iterator, Mapping

BEAT = 16

_INPUTS, _OUTPUTS, _LENGTH_BITS = 6, 3, 28


def command(
    purpose: int,
    options: int,
    inputs: Mapping[int, bytes],
    output_bytes: Mapping[int, int],
    facts: int = 0,
) -> int:
    """A `command_t`. Operands go by their index."""
    lengths = [output_bytes.get(index, 0) for index in range(_OUTPUTS)]
    lengths += [len(inputs.get(index, b"")) for index in range(_INPUTS)]
    packed = facts << 22 | purpose << 16 | options
    for length in reversed(lengths):
        packed = packed << _LENGTH_BITS | length
    return packed


def beats(inputs: Mapping[int, bytes]) -> Iterator[int]:
    """Each `beat_t`."""
    for index, operand in sorted(inputs.items()):
        for offset in range(0, len(operand), BEAT):
            left = len(operand) - offset
            header = index << 9 | (left <= BEAT) << 8 | min(left, 255)
            yield header << 128 | int.from_bytes(operand[offset : offset + BEAT], "little")
