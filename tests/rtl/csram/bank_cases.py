import itertools
import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge, ReadOnly, RisingEdge, Timer
from rtl.csram.model import SOURCES, UNITS, Model, aes128, join, split

from keytile import codes
from keytile.sequences.language import FIRST_SCRATCH_ROW
from keytile.sequences.rom import SEQUENCES

STATUS, DETAIL, OPERATION, ARGUMENTS, START = range(0, 20, 4)
BUSY = 1 << 31
SPARE_ROWS = range(40, 48)


def error(name):
    return codes.number("error", name)


def operation(target=0, a=0, b=0, source="row", unit="none", lookup=0):
    source, unit = codes.number("csram_source", source), codes.number("csram_unit", unit)
    return join([target, a, b, source | lookup << 3 | unit << 4], 8)


class Bank:
    """The bank with random rows, and a model of it."""

    @classmethod
    async def start(cls, dut):
        self = cls()
        self.dut, self.random = dut, random.Random(1)
        self.model = Model(self.random.getrandbits(512) for _ in range(128))
        dut.read_i.value = dut.write_i.value = dut.held_req_i.value = dut.rst_ni.value = 0
        Clock(dut.clk_i, 10, "ns").start()
        await Timer(25, "ns")
        dut.rst_ni.value = 1
        await RisingEdge(dut.clk_i)
        for row, value in enumerate(self.model.rows):
            await self.put(row, value)
        return self

    async def access(self, read=None, write=None, strobe=0xFFFF, data=0):
        """One cycle, with a read and a write of 16 bytes at most."""
        dut = self.dut
        dut.read_i.value = 0 if read is None else 512 | read
        dut.write_i.value = 0 if write is None else 512 | write
        dut.write_strobe_i.value, dut.write_data_i.value = strobe, data
        await RisingEdge(dut.clk_i)
        dut.read_i.value = dut.write_i.value = 0
        await Timer(1, "ns")
        return int(dut.read_data_o.value)

    async def put(self, row, value):
        self.model.rows[row] = value
        for quarter, data in enumerate(split(value, 128)):
            await self.access(write=4 * row + quarter, data=data)

    async def get(self, row):
        return join([await self.access(read=4 * row + quarter) for quarter in range(4)], 128)

    async def check(self):
        for row, value in enumerate(self.model.rows):
            assert await self.get(row) == value, f"row {row}"

    async def register(self, address, data=None, strobe=15):
        """Returns the data, or None for a bus error."""
        dut, write = self.dut, data is not None
        dut.held_req_i.value = join([data or 0, address, 0x50 | write << 5 | strobe], 32)
        while True:
            await FallingEdge(dut.clk_i)
            await ReadOnly()
            response = int(dut.held_rsp_o.value)
            await RisingEdge(dut.clk_i)
            if response >> 33:
                dut.held_req_i.value = 0
                return None if response >> 32 & 1 else response % 2**32

    async def do(self, detail, word):
        if detail:
            await self.register(DETAIL, detail)
        await self.register(OPERATION, word)
        return await self.register(STATUS)

    async def begin(self, name, arguments, degree=0):
        await self.register(ARGUMENTS, join(arguments, 8))
        await self.register(START, codes.number("csram_sequence", name) | degree << 16)
        return await self.register(STATUS) & ~BUSY

    async def finish(self):
        cycles = 0
        while not self.dut.irq_o.value:
            await RisingEdge(self.dut.clk_i)
            cycles += 1
        assert not await self.register(STATUS) & BUSY
        return cycles

    async def disturb(self, stop):
        """Reads and writes rows that nothing else uses, in about half of the cycles."""
        rng, rows = random.Random(2), self.model.rows
        while not stop:
            read, write = (4 * rng.choice(SPARE_ROWS) + rng.randrange(4) for _ in range(2))
            strobe, data = rng.getrandbits(16), rng.getrandbits(128)
            expected = split(rows[read // 4], 128)[read % 4]
            reads, writes = rng.random() < 0.3, rng.random() < 0.3
            got = await self.access(
                read if reads else None, write if writes else None, strobe, data
            )
            assert not reads or got == expected
            mask = join([0xFF * bit for bit in split(strobe * writes, 1, 16)], 8)
            shift = 128 * (write % 4)
            rows[write // 4] ^= ((rows[write // 4] >> shift ^ data) & mask) << shift

    def random_operation(self, source, unit):
        rng = self.random
        lookup = source in ("and", "or", "xor") and rng.random() < 0.3
        b = rng.randrange({"fill": 256, "iota": 24, "rcon": 10}.get(source, 4))
        target, a = rng.choice([0, 1, 2, 127]), rng.randrange(8)
        detail = rng.choice([0, rng.randrange(512), rng.randrange(512) | rng.getrandbits(8) << 16])
        return detail, operation(target, a, 112 if lookup else b, source, unit, lookup)


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def every_operation_agrees_with_the_model_among_ordinary_accesses(dut):
    bank = await Bank.start(dut)
    for source, unit, _ in itertools.product(SOURCES, UNITS, range(3)):
        detail, word = bank.random_operation(source, unit)
        stop = []
        noise = cocotb.start_soon(bank.disturb(stop))
        assert await bank.do(detail, word) == 0
        stop.append(True)
        await noise
        bank.model.do(detail, word)
        assert await bank.get(word & 127) == bank.model.rows[word & 127], f"{source} {unit}"
        await bank.put(word & 127, bank.random.getrandbits(512))
    await bank.check()


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def sequences_and_ordinary_accesses_leave_each_other_right(dut):
    bank = await Bank.start(dut)
    for name, arguments, degree in [
        ("aes128", [3, 3, 93, 0], 0),
        ("multiply", [5, 5, 6, 7], 233),
        ("multiply", [9, 5, 5, 7], 4),
        ("multiply", [9, 6, 5, 7], 508),
        ("keccak", [89, 0, 0, 0], 0),
    ]:
        before, stop = list(bank.model.rows), []
        noise = cocotb.start_soon(bank.disturb(stop))
        assert await bank.begin(name, arguments, degree) == 0
        await bank.finish()
        stop.append(True)
        await noise
        for words in SEQUENCES[name].unrolled(arguments, degree):
            bank.model.do(*words)
        await bank.check()
        if name == "aes128":
            assert bank.model.rows[3] == before[3] >> 128 << 128 | aes128(before[93], before[3])


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def a_sequence_takes_a_cycle_for_each_step_whatever_the_rows_hold(dut):
    bank = await Bank.start(dut)
    for name, sequence in SEQUENCES.items():
        steps = len(list(sequence.unrolled([0] * 4, 163)))
        for value in (0, 2**512 - 1, bank.random.getrandbits(512)):
            for row in range(5):
                await bank.put(row, value)
            await bank.begin(name, [0, 1, 2, 3], 163)
            assert await bank.finish() == steps


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def what_is_refused_changes_nothing(dut):
    bank = await Bank.start(dut)
    for word, cause in [
        (operation(target=128), "range"),
        (operation(a=255), "range"),
        (operation(b=128, source="xor"), "range"),
        (operation(b=120, source="xor", lookup=1), "range"),
        (operation(b=24, source="iota"), "range"),
        (operation(b=10, source="rcon"), "range"),
        (operation(source="fill", lookup=1), "unsupported"),
        (15 << 28, "unsupported"),
    ]:
        assert await bank.do(0, word) == error(cause)
    for name, arguments, degree in [
        ("aes128", [0, 0, FIRST_SCRATCH_ROW, 0], 0),
        ("aes128", [128, 0, 0, 0], 0),
        ("keccak", [FIRST_SCRATCH_ROW - 4, 0, 0, 0], 0),
        *(("multiply", [0, 1, 2, 3], degree) for degree in (0, 3, 125, 512, 512 + 163)),
    ]:
        assert await bank.begin(name, arguments, degree) == error("range")
    for number in (3, 4):
        await bank.register(START, number)
        assert await bank.register(STATUS) == error("unsupported")
    assert await bank.register(OPERATION, operation(a=1), strobe=3) is None
    assert await bank.register(OPERATION + 0x10000, operation(a=1)) is None
    assert await bank.register(OPERATION) is None
    await bank.check()

    assert await bank.begin("aes128", [0, 1, 2, 0]) == 0
    assert await bank.do(0, operation(target=9)) == BUSY | error("busy")
    assert await bank.begin("keccak", [10, 0, 0, 0]) == error("busy")
    await bank.finish()
    for words in SEQUENCES["aes128"].unrolled([0, 1, 2, 0]):
        bank.model.do(*words)
    await bank.check()
