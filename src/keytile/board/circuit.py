"""Turns an ECP5 netlist into the tables that sim/board/fabric.h runs."""

import functools
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from itertools import accumulate, chain
from typing import Any

from keytile.board import contents
from keytile.errors import ToolError

LOW, HIGH = 0, 1
"""Two nets. Yosys numbers the others from 2."""


class _Cell:
    def __init__(self, fields: Mapping[str, Any]) -> None:
        self.kind, self.is_ring = fields["type"], "ring" in fields["attributes"]
        self._pins, self._parameters = fields["connections"], fields["parameters"]

    def nets(self, *pins: str) -> list[int]:
        bits = chain.from_iterable(self._pins.get(pin) or ["0"] for pin in pins)
        return [bit if isinstance(bit, int) else int(bit == "1") for bit in bits]

    def net(self, pin: str) -> int:
        return self.nets(pin)[0]

    def bus(self, name: str, width: int) -> list[int]:
        return self.nets(*(f"{name}{i}" for i in range(width)))

    def number(self, parameter: str) -> int:
        return int(self._parameters[parameter].replace("x", "0"), 2)

    def option(self, parameter: str, default: str) -> str:
        return str(self._parameters.get(parameter, default)).strip()

    @property
    def block(self) -> contents.Block:
        rows = (self.number(f"INITVAL_{row:02X}") for row in range(64))
        return tuple(r >> 20 * i + j & 0x1FF for r in rows for i in range(16) for j in (0, 9))


class Circuit:
    """A flat module of Yosys's JSON, with one clock. Its banks get `images`."""

    def __init__(self, module: Mapping[str, Any], images: Mapping[contents.Bank, bytes]) -> None:
        cells = [_Cell(c) for c in module["cells"].values() if c["type"] != "$scopeinfo"]
        named = chain.from_iterable(net["bits"] for net in module["netnames"].values())
        self._nets = 1 + max(bit for bit in named if isinstance(bit, int))
        self._gates: list[tuple[list[int], list[int], list[int]]] = []  # Reads, drives, record.
        self._multipliers: list[list[int]] = []
        self._flops: list[list[int]] = []
        self._rams: list[tuple[list[int], list[int]]] = []  # Reads, record.
        self._rings: list[list[int]] = []
        self._clocks: set[int] = set()

        rams = [cell for cell in cells if cell.kind == "DP16KD"]
        blocks = dict(zip(rams, contents.filled((ram.block for ram in rams), images), strict=True))
        adders: dict[str, Callable[[_Cell], None]] = {
            "LUT4": self._lut,
            "PFUMX": self._multiplexer,
            "CCU2C": self._carry,
            "TRELLIS_FF": self._flip_flop,
            "TRELLIS_DPR16X4": self._small_ram,
            "DP16KD": lambda cell: self._block_ram(cell, blocks[cell]),
            "MULT18X18D": self._multiplier,
            "EHXPLLL": self._pll,
        }
        for cell in cells:
            if cell.kind not in adders:
                raise ToolError(f"the simulation has no model of {cell.kind}")
            adders[cell.kind](cell)
        if len(self._clocks - {LOW}) > 1:
            raise ToolError("the netlist has more than one clock")

    def encode(self) -> "array[int]":
        """The words that a `Fabric` reads."""
        driver = {net: i for i, (_, drives, _) in enumerate(self._gates) for net in drives}
        feeding = [{driver[net] for net in reads if net in driver} for reads, _, _ in self._gates]
        gates = [self._gates[i] for i in TopologicalSorter(dict(enumerate(feeding))).static_order()]

        readers: list[list[int]] = [[] for _ in range(self._nets)]
        first = 0
        flop_reads = [[d] for _, d, _ in self._flops]
        for kind in ([gate[0] for gate in gates], flop_reads, [ram[0] for ram in self._rams]):
            for number, reads in enumerate(kind, first):
                for net in set(reads) - {LOW, HIGH}:
                    readers[net].append(number)
            first += -(-len(kind) // 64) * 64

        starts = [list(accumulate(map(len, readers), initial=0))]
        gate_records, ram_records = [gate[2] for gate in gates], [ram[1] for ram in self._rams]
        words = array("I", [self._nets])
        for table in (gate_records, self._multipliers, self._flops, ram_records, self._rings):
            words.extend(_listed(table))
        words.extend(chain(_listed(starts), _listed(readers)))
        return words

    def _gate(self, table: int, inputs: Sequence[int], out: int = LOW) -> int:
        """Adds a look-up table, and returns its output. That is a new net unless one is given."""
        out = out or self._new_net()
        self._gates.append((list(inputs), [out], [out, table, *_padded(inputs, 5)]))
        return out

    def _new_net(self) -> int:
        self._nets += 1
        return self._nets - 1

    def _register(self, q: int, d: int, enable: int, reset: int = LOW, level: int = 0) -> None:
        table = _SETTING if level else _CLEARING
        self._flops.append([q, self._gate(table, [q, d, enable, reset]), level])

    def _lut(self, cell: _Cell) -> None:
        if cell.is_ring:
            self._rings.append(cell.nets("Z", "C"))
        else:
            self._gate(cell.number("INIT"), cell.nets(*"ABCD"), cell.net("Z"))

    def _multiplexer(self, cell: _Cell) -> None:
        self._gate(_SELECT, cell.nets("BLUT", "ALUT", "C0"), cell.net("Z"))

    def _carry(self, cell: _Cell) -> None:
        carry = cell.net("CIN")
        for half, out in enumerate([LOW, cell.net("COUT")]):
            inputs = [*cell.nets(*(f"{pin}{half}" for pin in "ABCD")), carry]
            injects = cell.option(f"INJECT1_{half}", "YES") == "YES"
            sums, carries = _carry_tables(cell.number(f"INIT{half}"), injects)
            self._gate(sums, inputs, cell.net(f"S{half}"))
            carry = self._gate(carries, inputs, out)

    def _flip_flop(self, cell: _Cell) -> None:
        """An asynchronous reset waits for the clock's edge here."""
        q, d, enable, reset, clock = cell.nets("Q", "DI", "CE", "LSR", "CLK")
        self._clocks.add(clock)
        if (choice := cell.option("CEMUX", "1")) != "CE":
            enable = self._gate(_NOT, [enable]) if choice == "INV" else int(choice)
        if cell.option("LSRMUX", "LSR") == "INV":
            reset = self._gate(_NOT, [reset])
        self._register(q, d, enable, reset, int(cell.option("REGSET", "RESET") == "SET"))

    def _small_ram(self, cell: _Cell) -> None:
        self._clocks.add(cell.net("WCK"))
        writes = [self._gate(1 << 16 + row, cell.nets("WAD", "WRE")) for row in range(16)]
        for d, out in zip(cell.nets("DI"), cell.nets("DO"), strict=True):
            bits = [self._new_net() for _ in writes]
            for q, write in zip(bits, writes, strict=True):
                self._register(q, d, write)
            for select in cell.nets("RAD"):
                pairs = zip(bits[::2], bits[1::2], strict=True)
                bits = [self._gate(_SELECT, [*pair, select]) for pair in pairs]
            self._gate(_SAME, bits, out)

    def _block_ram(self, cell: _Cell, block: contents.Block) -> None:
        # A port of 36 bits borrows the other's data pins. Port A then writes, and B reads.
        reads, record = [], []
        for side in "AB":
            self._clocks.add(cell.net(f"CLK{side}"))
            width, address = cell.number(f"DATA_WIDTH_{side}"), cell.bus(f"AD{side}", 14)
            sides = "AB" if width == 36 else side
            data_in, data_out = (
                _padded([net for each in sides for net in cell.bus(pins + each, 18)], 36)
                for pins in ("DI", "DO")
            )
            strobes = address[:4] if width >= 18 else [HIGH] * 4
            inputs = [*cell.nets(f"CE{side}", f"WE{side}", f"RST{side}"), *address]
            inputs += strobes + data_in
            reads += inputs
            record += [width, *inputs, *data_out]
        self._rams.append((reads, [*record, *block]))

    def _multiplier(self, cell: _Cell) -> None:
        inputs = [*cell.bus("A", 18), *cell.bus("B", 18), *cell.nets("SIGNEDA", "SIGNEDB")]
        product = [net or self._new_net() for net in cell.bus("P", 36)]
        self._gates.append((inputs, product, _padded([LOW, len(self._multipliers)], 7)))
        self._multipliers.append(inputs + product)

    def _pll(self, cell: _Cell) -> None:
        """It locks after a cycle."""
        self._register(cell.net("LOCK"), HIGH, HIGH)


def _table(inputs: int, function: Callable[..., int]) -> int:
    rows = ([row >> i & 1 for i in range(inputs)] for row in range(1 << inputs))
    return sum((function(*bits) & 1) << row for row, bits in enumerate(rows))


_SAME, _NOT = _table(1, lambda a: a), _table(1, lambda a: not a)
_SELECT = _table(3, lambda a, b, select: b if select else a)
_CLEARING = _table(4, lambda q, d, enable, reset: not reset and (d if enable else q))
_SETTING = _table(4, lambda q, d, enable, reset: reset or (d if enable else q))


@functools.cache
def _carry_tables(init: int, injects: bool) -> tuple[int, int]:
    """Half a CCU2C's sum and carry, from its four inputs and then the carry in."""
    sums = carries = 0
    for row in range(32):
        carry, propagate, generate = row >> 4, init >> row % 16 & 1, init >> row % 4 & 1
        sums |= (propagate ^ (carry and not injects)) << row
        carries |= (carry if propagate else generate and not injects) << row
    return sums, carries


def _padded(nets: Sequence[int], length: int) -> list[int]:
    return [*nets, *[LOW] * (length - len(nets))]


def _listed(records: Iterable[Sequence[int]]) -> Iterator[int]:
    words = list(chain.from_iterable(records))
    return chain([len(words)], words)
