"""Orders a routine's instructions so that the multiplier is rarely idle.

The engine stalls on any hazard by itself, so an order can be slow but never wrong. The order is
chosen for the shortest product, whose latency is hardest to hide.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from keytile.microcode.assembler.language import ZERO, Global, Instruction, Label, Value
from keytile.microcode.assembler.machine import Op

_STEPS = 6  # Of a 256-bit product.
_TRIES, _REACH = 300, 12  # Of the search in a loop: its moves, and how far one goes.
_FLAGS = Value()  # Stands for the flags in dependencies.
_SET_FLAGS = (Op.LESS, Op.BIT)
_NEED_FLAGS_AT_ISSUE = (Op.LOOK_UP, Op.JUMP_IF, Op.JUMP_UNLESS, Op.FAIL_IF, Op.FAIL_UNLESS)
_USE_FLAGS = (*_SET_FLAGS, *_NEED_FLAGS_AT_ISSUE, Op.SELECT, Op.PICK)

Body = list[Instruction | Label]
Dependencies = dict[Instruction, set[Instruction]]


@dataclass
class Pipeline:
    """When kt_pubkey_sequencer issues each instruction."""

    steps: int = _STEPS
    now: int = 0
    multiplier_free: int = 0
    ready: Counter[Value] = field(default_factory=Counter)
    port_taken: set[int] = field(default_factory=set)  # A sum would be written with a product.

    def latency(self, instruction: Instruction) -> int:
        return self.steps + 4 if instruction.op is Op.MULTIPLY else 2

    def earliest(self, instruction: Instruction) -> int:
        ready = self.ready
        cycle = max(self.now, ready[instruction.a], ready[instruction.b], ready[instruction.d])
        if instruction.op in _NEED_FLAGS_AT_ISSUE:
            cycle = max(cycle, ready[_FLAGS])
        if instruction.op is Op.MULTIPLY:
            return max(cycle, self.multiplier_free)
        return cycle + (instruction.d is not ZERO and cycle in self.port_taken)

    def issue(self, instruction: Instruction) -> None:
        cycle = self.earliest(instruction)
        self.now = cycle + 1
        result = _FLAGS if instruction.op in _SET_FLAGS else instruction.d
        if result is not ZERO:
            self.ready[result] = cycle + self.latency(instruction)
        if instruction.op is Op.MULTIPLY:
            self.now += 1  # Its operand stays at the RAM's output.
            self.multiplier_free = cycle + self.steps
            self.port_taken.add(cycle + self.steps + 2)


def optimize(body: Body) -> Body:
    """The same computation without needless instructions, in a better order."""
    body = _without_dead_code(body)
    uses = Counter(v for item in body if isinstance(item, Instruction) for v in _reads(item))
    result: Body = []
    for block, end in _blocks(body):
        block = _without_moves(block, uses)
        if result and isinstance(end, Instruction) and end.literal is result[-1]:
            result += _ordered_as_loop(block, end)
        else:
            result += _ordered(block, _dependencies(block))
        result.append(end)
    return result


def _reads(instruction: Instruction) -> list[Value]:
    flags = [_FLAGS] if instruction.op in _USE_FLAGS else []
    return [value for value in (instruction.a, instruction.b, *flags) if value is not ZERO]


def _writes(instruction: Instruction) -> list[Value]:
    flags = [_FLAGS] if instruction.op in _SET_FLAGS else []
    return [value for value in (instruction.d, *flags) if value is not ZERO]


def _blocks(body: Body) -> Iterator[tuple[list[Instruction], Instruction | Label]]:
    """Each run of pure instructions, and what ends it."""
    block: list[Instruction] = []
    for item in body:
        if isinstance(item, Instruction) and item.op.is_pure:
            block.append(item)
        else:
            yield block, item
            block = []


def _without_dead_code(body: Body) -> Body:
    instructions = [item for item in body if isinstance(item, Instruction)]
    used = {value for instruction in instructions for value in _reads(instruction)}
    dead = {
        instruction
        for instruction in instructions
        if instruction.op.is_pure
        and instruction.d not in used
        and not isinstance(instruction.d, Global)
    }
    return _without_dead_code([item for item in body if item not in dead]) if dead else body


def _without_moves(block: list[Instruction], uses: Counter[Value]) -> list[Instruction]:
    """Computes a value straight into the variable that it is moved to, where that is free."""
    kept: list[Instruction] = []
    for move in block:
        source, target = move.a, move.d
        made = next((n for n, earlier in enumerate(kept) if earlier.d is source), None)
        if move.op is Op.ADD and move.b is ZERO and type(source) is Value and made is not None:
            between = kept[made + 1 :]
            local_uses = sum(_reads(other).count(source) for other in between) + 1
            if local_uses == uses[source] and all(target not in (i.d, i.a, i.b) for i in between):
                kept[made].d = target
                uses[target] += local_uses - 1
                for other in between:
                    other.a, other.b = (target if v is source else v for v in (other.a, other.b))
                continue
        kept.append(move)
    return kept


def _dependencies(block: list[Instruction]) -> Dependencies:
    """For each instruction, the earlier ones that it must follow."""
    reads, writes = ({i: set(of(i)) for i in block} for of in (_reads, _writes))
    return {
        later: {
            earlier
            for earlier in block[:n]
            if writes[earlier] & (reads[later] | writes[later]) or reads[earlier] & writes[later]
        }
        for n, later in enumerate(block)
    }


def _ordered(block: list[Instruction], follows: Dependencies) -> list[Instruction]:
    """List scheduling: of those that can issue first, the one with the longest chain after it."""
    pipeline = Pipeline()
    chain = {instruction: pipeline.latency(instruction) for instruction in block}
    for later in reversed(block):
        for earlier in follows[later]:
            chain[earlier] = max(chain[earlier], pipeline.latency(earlier) + chain[later])

    order: list[Instruction] = []
    while len(order) < len(block):
        done = set(order)
        free = (i for i in block if i not in done and follows[i] <= done)
        best = min(free, key=lambda i: (pipeline.earliest(i), i.op is not Op.MULTIPLY, -chain[i]))
        pipeline.issue(best)
        order.append(best)
    return order


def _ordered_as_loop(block: list[Instruction], jump: Instruction) -> list[Instruction]:
    """Most cycles are spent in loops, where one round's end overlaps the next one's start. So this
    goes on to move instructions at random, and keeps each move that does not lengthen a round."""

    def period(order: list[Instruction]) -> int:
        pipeline, ends = Pipeline(), []
        for _ in range(2):
            for instruction in (*order, jump):
                pipeline.issue(instruction)
            ends.append(pipeline.now)
        return ends[1] - ends[0]

    follows = _dependencies(block)
    best = _ordered(block, follows)
    shortest, chance = period(best), random.Random(0)
    for _ in range(_TRIES):
        # An instruction moves up, and takes along those on its way that it needs.
        end = 1 + int(chance.random() * len(best))
        start = max(0, end - 2 - int(chance.random() * _REACH))
        moved = {best[end - 1]}
        for instruction in reversed(best[start:end]):
            if instruction in moved:
                moved |= follows[instruction]
        order = best[:start] + sorted(best[start:end], key=lambda i: i not in moved) + best[end:]
        if order != best and (cycles := period(order)) <= shortest:
            best, shortest = order, cycles
    return best
