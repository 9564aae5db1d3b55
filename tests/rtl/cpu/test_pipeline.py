"""Random programs on few registers, so that nearly every instruction depends on its neighbours."""

import random

import pytest

from rtl.cpu import bench, isa

pytestmark = pytest.mark.usefixtures("each_form")

REGISTERS = ["zero", "a0", "a1", "a2", "a3"]
SCRATCH, SCRATCH_BYTES = bench.MEMORY_END - 16, 16

# Interrupts at ever different distances, counted in s2.
START_TIMER = (
    "li s2, 0; li t0, MIP_MTIP; csrw mie, t0; csrsi mstatus, MSTATUS_MIE; sw s1, ALARM(zero)"
)
HANDLER = """
    sw zero, LINES(zero)
    addi s2, s2, 1
    andi t0, s2, 31
    addi t0, t0, 12
    sw t0, ALARM(zero)
    mret
"""


class Program:
    """Writes instructions at random, and follows what they do."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.x = dict.fromkeys(REGISTERS, 0)
        self.memory = bytearray(SCRATCH_BYTES)
        self.lines = [f"li s0, {SCRATCH}", *(f"li {name}, 0" for name in REGISTERS)]
        self.lines += [f"sw zero, {offset}(s0)" for offset in range(0, SCRATCH_BYTES, 4)]
        self.reports = []

    def step(self):
        steps = [self.constant, self.binary, self.binary, self.immediate, self.unary, self.load]
        steps += [self.load, self.chase, self.store, self.branch, self.csr, self.report]
        self.random.choice(steps)(*self.random.choices(REGISTERS, k=3))

    def emit(self, line, rd="zero", value=0):
        self.lines.append(line)
        self.x |= {rd: value & isa.MASK, "zero": 0}

    def pick(self, table):
        return self.random.choice(list(table.items()))

    def constant(self, rd, *_):
        value = self.random.choice([self.random.getrandbits(32), self.random.choice(isa.CORNERS)])
        self.emit(f"li {rd}, {value}", rd, value)

    def binary(self, rd, a, b):
        name, operation = self.pick(isa.BINARY)
        self.emit(f"{name} {rd}, {a}, {b}", rd, operation(self.x[a], self.x[b]))

    def immediate(self, rd, a, _):
        name, operation = self.pick(isa.IMMEDIATE | isa.SHIFT)
        n = self.random.randrange(32) if name in isa.SHIFT else self.random.randrange(-2048, 2048)
        self.emit(f"{name} {rd}, {a}, {n}", rd, operation(self.x[a], n & isa.MASK))

    def unary(self, rd, a, _):
        name, operation = self.pick(isa.UNARY)
        self.emit(f"{name} {rd}, {a}", rd, operation(self.x[a]))

    def load(self, rd, *_, base="s0"):
        name, size = self.pick(isa.LOAD_BYTES)
        at = self.random.randrange(0, SCRATCH_BYTES, size)
        value = int.from_bytes(self.memory[at : at + size], "little", signed="u" not in name)
        self.emit(f"{name} {rd}, {at}({base})", rd, value)

    def chase(self, rd, *_):
        """A load from an address that was just loaded."""
        self.emit("sw s0, -4(s0); lw s1, -4(s0)")
        self.load(rd, base="s1")

    def store(self, a, *_):
        name, size = self.pick(isa.STORE_BYTES)
        at = self.random.randrange(0, SCRATCH_BYTES, size)
        self.memory[at : at + size] = self.x[a].to_bytes(4, "little")[:size]
        self.emit(f"{name} {a}, {at}(s0)")

    def branch(self, rd, a, b):
        """Skips an increment, by a branch forwards or one backwards."""
        name, taken = self.pick(isa.BRANCH)
        forwards = f"{name} {a}, {b}, 1f; addi {rd}, {rd}, 1; 1:"
        backwards = f"j 2f; 1: j 3f; 2: {name} {a}, {b}, 1b; addi {rd}, {rd}, 1; 3:"
        line = self.random.choice([forwards, backwards])
        self.emit(line, rd, self.x[rd] + (not taken(self.x[a], self.x[b])))

    def csr(self, rd, a, b):
        line = f"csrw mscratch, {a}; csrc mscratch, {b}; csrr {rd}, mscratch"
        self.emit(line, rd, self.x[a] & ~self.x[b])

    def report(self, a, *_):
        self.emit(f"report({a})")
        self.reports.append(self.x[a])


def generate(seed):
    program = Program(seed)
    for _ in range(8000):
        program.step()
    return "\n".join(program.lines), program.reports


@pytest.mark.parametrize("seed", range(3))
def test_a_random_program_computes_what_the_manual_says(seed):
    code, reports = generate(seed)
    assert bench.run_with_stalls(bench.program(code)) == reports


@pytest.mark.parametrize("seed", range(3))
def test_interrupts_leave_no_mark_on_a_random_program(seed):
    code, reports = generate(seed)
    memory = bench.program(f"li s1, 20; {START_TIMER}\n{code}\nreport(s2)", HANDLER)
    for stalls in range(4):
        *results, interrupts = bench.run(memory, stalls)
        assert results == reports
        assert interrupts > 300
