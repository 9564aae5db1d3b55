"""Drives any engine under cocotb as kt_engine_pkg prescribes, and checks the engine's side."""

import random
from dataclasses import dataclass, field
from enum import IntEnum, IntFlag

from cocotb.clock import Clock
from cocotb.handle import ArrayObject, HierarchyArrayObject, HierarchyObject
from cocotb.simtime import get_sim_time
from cocotb.triggers import FallingEdge, First, RisingEdge, Timer
from systemrdl import RDLCompiler

from keytile import engine_ports
from keytile.build.tree import RTL
from keytile.engine_ports import BEAT

IN_KEY, IN_CONTEXT, IN_NONCE = 0, 1, 2
OUT_SECRET, OUT_CONTEXT = 0, 2
QUIET = 100  # Cycles without a beat, after which the simulator runs the clock by itself.


def codes(name, path="common/kt_codes.rdl"):
    """An enum of a SystemRDL file in rtl/."""
    compiler = RDLCompiler()
    compiler.compile_file(RTL / path)
    members = compiler.namespace.lookup_type(name)
    return IntEnum(name.title(), {member.name.upper(): member.value for member in members})


Purpose = codes("purpose")
Error = codes("error")


class Facts(IntFlag):
    NONE = 0
    SEALED_OUTPUT = 1
    FRESH_NONCE = 2
    PROTECTED_KEY = 4


@dataclass
class Job:
    """A command with its input operands and the lengths of its outputs, both by index."""

    purpose: int
    options: int = 0
    inputs: dict = field(default_factory=dict)
    output_bytes: dict = field(default_factory=dict)
    facts: Facts = Facts.NONE

    def command(self):
        return engine_ports.command(
            self.purpose, self.options, self.inputs, self.output_bytes, self.facts
        )

    def beats(self):
        return engine_ports.beats(self.inputs)

    def split(self, stream):
        """Cuts the output stream into operands."""
        outputs = {}
        for index, length in sorted(self.output_bytes.items()):
            padded = length + -length % BEAT
            assert len(stream) >= padded, f"output {index} is short"
            outputs[index], stream = stream[:length], stream[padded:]
        assert not stream, "the engine wrote too many beats"
        return outputs


@dataclass
class Outcome:
    error: Error
    stream: bytes
    """Every beat that the engine wrote."""
    outputs: dict
    """By index. Empty after an error."""
    cycles: int
    """From `start_i` to `done_o`."""


class Engine:
    """The wrapper's side of the contract. The clock runs only during a job."""

    def __init__(self, dut, patience=200):
        """`patience` is how many cycles without a beat count as a hang."""
        self.dut = dut
        self.patience = patience
        self._half_cycle = Timer(1, "ns")

    @classmethod
    async def reset(cls, dut, **settings):
        engine = cls(dut, **settings)
        engine._drive()
        dut.clk_i.value = 0
        for level in (1, 0, 1):
            dut.rst_ni.value = level
            await engine._half_cycle
        await engine._wind_down()
        return engine

    async def run(self, job, stall=0.0, abort_at=None):
        """Runs a job. In each cycle, each stream starts a pause with probability `stall`.

        With `abort_at`, aborts in that cycle unless the job is done before; the error is ABORTED.
        """
        dut = self.dut
        beats = job.beats()
        beat, offered = next(beats, None), False
        in_pauses, out_pauses = _pauses(stall), _pauses(stall)
        stream, error = b"", None
        cycle = last_beat = 0
        assert not dut.busy_o.value
        dut.command_i.value = job.command()

        while error is None:
            offered = beat is not None and (offered or not next(in_pauses))
            ready = not next(out_pauses)
            aborting = cycle == abort_at
            self._drive(cycle == 0, aborting, beat if offered else None, ready)
            await self._half_cycle
            assert dut.busy_o.value == (cycle > 0)
            if offered and dut.in_ready_o.value:
                beat, offered, last_beat = next(beats, None), False, cycle
            if ready and dut.out_valid_o.value:
                stream += int(dut.out_o.value).to_bytes(BEAT, "little")
                last_beat = cycle
            if dut.done_o.value:
                assert not aborting
                error = Error(int(dut.error_o.value))
            elif aborting:
                error = Error.ABORTED
            assert cycle - last_beat < self.patience, "the engine hangs"
            waits = error is None and (offered or beat is None) and not dut.out_valid_o.value
            if waits and cycle - last_beat > QUIET:
                limit = last_beat + self.patience if abort_at is None else abort_at
                cycle += await self._coast(limit - cycle)
            else:
                await self._edge()
                cycle += 1

        await self._wind_down()
        if error:
            return Outcome(error, stream, {}, cycle - 1)
        assert beat is None, "the engine left input unread"
        return Outcome(error, stream, job.split(stream), cycle - 1)

    async def outputs(self, job, stall=0.0):
        """Those of a job that must succeed, by index."""
        outcome = await self.run(job, stall)
        assert outcome.error == Error.NONE, job
        return outcome.outputs

    async def refuses(self, job, error):
        """Checks that a job ends with this error, and gives no output."""
        outcome = await self.run(job, stall=0.1)
        assert (outcome.error, outcome.stream) == (error, b""), job

    async def abort_while_idle(self):
        self._drive(abort=True)
        await self._half_cycle
        await self._edge()
        await self._wind_down()

    def signals(self):
        """The value of every signal inside the engine, by path."""
        return dict(_walk(self.dut))

    async def _wind_down(self):
        self._drive()
        self.dut.command_i.value = 0
        for _ in range(self.patience):
            await self._half_cycle
            assert not self.dut.done_o.value
            assert not self.dut.out_valid_o.value
            if not self.dut.busy_o.value:
                return
            await self._edge()
        raise AssertionError("the engine stays busy")

    def _drive(self, start=False, abort=False, beat=None, ready=False):
        self.dut.start_i.value = start
        self.dut.abort_i.value = abort
        self.dut.in_valid_i.value = beat is not None
        self.dut.in_i.value = beat or 0
        self.dut.out_ready_i.value = ready

    async def _edge(self):
        self.dut.clk_i.value = 1
        await self._half_cycle
        self.dut.clk_i.value = 0

    async def _coast(self, most):
        """Runs until the engine asks for something, or for `most` cycles. Returns how many."""
        dut, began = self.dut, get_sim_time("ns")
        clock = Clock(dut.clk_i, 2, "ns", impl="gpi")
        clock.start()
        requests = map(RisingEdge, (dut.in_ready_o, dut.out_valid_o, dut.done_o))
        await First(*requests, Timer(2000 * most - 1500, "ps"))
        await FallingEdge(dut.clk_i)
        clock.stop()
        return round(get_sim_time("ns") - began + 1) // 2


def _pauses(probability):
    """Whether a stream pauses, cycle by cycle. Some pauses outlast a pipeline."""
    while True:
        if random.random() < probability:
            yield from [True] * random.choice([1, 1, 1, 2, 3, 7, 20])
        yield False


def _walk(handle):
    if isinstance(handle, HierarchyObject | HierarchyArrayObject | ArrayObject):
        for child in handle:
            yield from _walk(child)
    else:
        yield handle._path, str(handle.value)
