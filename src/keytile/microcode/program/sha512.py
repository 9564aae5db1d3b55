"""SHA-512 messages of 32-byte numbers and an operand. kt_pubkey_hash compresses; this pads."""

from dataclasses import dataclass

from keytile.microcode.assembler.language import (
    Value,
    Variable,
    emit,
    length,
    loop,
    number,
    receive,
    select,
    send,
)
from keytile.microcode.assembler.machine import Mode, Op
from keytile.microcode.program.field import join, reduced
from keytile.microcode.program.operands import read
from keytile.microcode.program.x25519 import BYTES

_BLOCK_BYTES, _LENGTH_BYTES, _WORD_BYTES = 128, 16, 8


@dataclass
class Message:
    lane: Mode
    bytes: Value

    def absorb(self, value: Value | int, count: Value | int) -> None:
        send(Op.ABSORB, value, count, self.lane | Mode.LITTLE_ENDIAN)

    def finish(self) -> None:
        """FIPS 180-4, 5.1.2."""
        self.absorb(0x80, 1)
        zeros = number(_BLOCK_BYTES - _LENGTH_BYTES - 1) - self.bytes
        self.absorb(0, zeros & number(_BLOCK_BYTES - 1))
        bits = self.bytes
        for _ in range(3):
            bits += bits
        send(Op.ABSORB, bits, _LENGTH_BYTES, self.lane)

    def half_of_digest(self) -> Value:
        return receive(Op.SQUEEZE, BYTES, self.lane | Mode.LITTLE_ENDIAN)

    def scalar(self) -> Value:
        """The digest modulo the order, which must be in use."""
        low = self.half_of_digest()
        return reduced(join(self.half_of_digest(), low))


def begin(*numbers: Value, lane: Mode = Mode.PLAIN) -> Message:
    """Starts a message with these numbers."""
    emit(Op.BEGIN, literal=lane)
    message = Message(lane, number(BYTES * len(numbers)))
    for value in numbers:
        message.absorb(value, BYTES)
    return message


def finish_with(operand: int, *messages: Message) -> None:
    """Ends each message with an input operand, which is read only once: whole blocks by words."""
    left = Variable(length(operand), bound=0)
    lanes = Mode.BOTH_LANES if len(messages) > 1 else messages[0].lane
    block, steps = number(_BLOCK_BYTES), number(_BLOCK_BYTES // _WORD_BYTES * len(messages))
    with loop() as leave_if:
        leave_if(left < block)
        left.set(left - block)
        send(Op.STREAM, 0, steps, lanes)
    most = number(2 * BYTES)
    with loop() as leave_if:
        leave_if(left < 1)
        count = select(left < most, left, most)
        chunk = read(count, Mode.LITTLE_ENDIAN)
        for message in messages:
            message.absorb(chunk, count)
        left.set(left - count)
    for message in messages:
        message.bytes += length(operand)
        message.finish()
