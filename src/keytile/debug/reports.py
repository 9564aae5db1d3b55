"""The instruction trace and the profile, as text."""

import functools
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from keytile.debug.disassembly import REGISTERS, disassemble
from keytile.debug.symbols import Symbols
from keytile.device.monitor import Cost, Event

_INTERRUPT = 16


class Tracer:
    """Makes a line of each event: cycle, address, function, instruction, and what it wrote."""

    def __init__(self, symbols: Symbols) -> None:
        self._place = functools.cache(lambda pc: f"{pc:08x}  {symbols.label(pc):28}")
        self._disassemble = functools.cache(disassemble)

    def lines(self, events: Iterable[Event]) -> str:
        """Each ends in a newline."""
        return "".join(f"{e.cycle:10}  {self._place(e.pc)}  {self._deed(e)}\n" for e in events)

    def _deed(self, event: Event) -> str:
        if event.trapped:
            kind = "interrupt" if event.cause & _INTERRUPT else "exception"
            return f"-- {kind} {event.cause & ~_INTERRUPT}"
        text = self._disassemble(event.instruction, event.pc)
        return f"{text:32}  {REGISTERS[event.rd]}={event.value:08x}" if event.rd else text


@dataclass(frozen=True)
class Share:
    """What one function spent itself, without the functions that it called."""

    function: str
    cycles: int
    instructions: int


def profile(costs: Iterable[Cost], symbols: Symbols) -> list[Share]:
    """The dearest function comes first."""
    cycles, instructions = Counter[str](), Counter[str]()
    for cost in costs:
        function, _ = symbols.find(cost.pc)
        cycles[function] += cost.cycles
        instructions[function] += cost.instructions
    return [Share(name, spent, instructions[name]) for name, spent in cycles.most_common()]


def profile_table(shares: list[Share]) -> str:
    """Each line ends in a newline."""
    total = sum(share.cycles for share in shares)
    lines = [f"{'cycles':>12}  {'share':>6}  {'instructions':>12}  function\n"]
    for s in shares:
        lines.append(
            f"{s.cycles:12,}  {s.cycles / total:6.1%}  {s.instructions:12,}  {s.function}\n"
        )
    return "".join(lines)
