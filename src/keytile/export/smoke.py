"""An export's smoke test: a bench in plain Verilog, put together from `sim/export`."""

import struct
from collections.abc import Iterator
from pathlib import Path

from keytile import codes
from keytile.build import firmware
from keytile.build.tree import SIM
from keytile.device.simulator import segments
from keytile.device.streams import chunks
from keytile.export import ports
from keytile.export.answers import ANSWERS, Job, Output
from keytile.export.choice import ENGINES, Choice

PARTS = SIM / "export"

_IN_CONTEXT, _OUT_CONTEXT, _INPUTS = 1, 2, 6


def bench(choice: Choice) -> str:
    """The module `smoke`. It prints PASS, or stops with an error."""
    signals = ports.listed(choice)
    lines = [f"// The smoke test of {choice.top}.", "module smoke;"]
    for port in signals:
        kind, start = ("wire", "") if port.is_output else ("reg", " = 0")
        lines.append(f"  {kind} {port.range}{port.name}{start};")
    connections = ",\n".join(f"      .{port.name}({port.name})" for port in signals)
    lines += [f"\n  {choice.top} dut (\n{connections}\n  );\n"]
    for part in ("bench", choice.bus, "tile" if choice.is_tile else choice.block):
        lines.append((PARTS / f"{part}.vh").read_text())
    if choice.is_tile:
        lines += ["  task check_engines;", "    begin"]
        lines += [f"      {step}" for engine in choice.engines for step in _engine(engine)]
        lines += ["    end", "  endtask"]
    return "\n".join([*lines, "endmodule\n"])


def program(choice: Choice) -> str:
    """What a domain's bench loads: the same jobs, for its core to run."""
    rows = [_row(name, job) for name in choice.engines for job in ANSWERS[name][1]]
    return image(firmware.built_in(["smoke"], [f"-DKT_SMOKE_JOBS={','.join(rows)}"]))


def image(elf: Path) -> str:
    """A program as lines of an address and a word."""
    return "".join(
        f"{address + 4 * i:08x} {word:08x}\n"
        for address, data in segments(elf)
        for i, (word,) in enumerate(struct.iter_unpack("<I", data + bytes(-len(data) % 4)))
    )


def _engine(name: str) -> Iterator[str]:
    source, jobs = ANSWERS[name]
    yield f"engine = 16'h{0x200 + 0x100 * ENGINES.index(name):x};"
    for job in jobs:
        yield from _job(job)
    yield f'$display("ok: {source}");'


def _job(job: Job) -> Iterator[str]:
    sizes = {index: len(data) for index, data in job.inputs.items()} | {_IN_CONTEXT: job.resumes}
    sizes |= {_INPUTS + index: output.size for index, output in job.outputs.items()}
    sizes[_INPUTS + _OUT_CONTEXT] = job.saves
    yield from (f"operand({index}, {size});" for index, size in sorted(sizes.items()) if size)
    yield f"start({codes.number('purpose', job.purpose)}, {job.option_bits});  // {job.purpose}"
    if job.resumes:
        yield f"resume({job.resumes});"
    for data in job.inputs.values():
        yield from (f"give({len(beat)}, {_literal(beat)});" for beat in chunks(data, 16))
    for output in job.outputs.values():
        yield from _output(output)
    if job.saves:
        yield f"take({job.saves});"
    yield f"outcome({codes.number('error', job.error)});  // {job.error}"


def _output(output: Output) -> Iterator[str]:
    yield from (f"check({_literal(beat)});" for beat in chunks(output.start, 16))
    if rest := output.size - len(output.start):
        yield f"take({rest});"


def _literal(beat: bytes) -> str:
    return f"128'h{beat.hex():0<32}"


def _row(engine: str, job: Job) -> str:
    """A job as `firmware/smoke/main.c` takes it."""

    def string(data: bytes) -> str:
        return '"' + "".join(f"\\x{byte:02x}" for byte in data) + '"'

    members: dict[str, int | str] = {
        "engine": ENGINES.index(engine),
        "purpose": codes.number("purpose", job.purpose),
        "options": job.option_bits,
        "error": codes.number("error", job.error),
        "resumes": job.resumes,
        "saves": job.saves,
        **{f"in[{i}]": f"{{{string(data)},{len(data)}}}" for i, data in job.inputs.items()},
    }
    for index, output in job.outputs.items():
        members |= {"output": index, "bytes": output.size}
        members["start"] = f"{{{string(output.start)},{len(output.start)}}}"
    return "{" + ",".join(f".{name}={value}" for name, value in members.items()) + "}"
