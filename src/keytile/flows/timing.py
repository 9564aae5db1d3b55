"""The longest path of a netlist, by OpenSTA."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from keytile.build import toolchain
from keytile.errors import ToolError
from keytile.flows.netlist import Gate, Netlist
from keytile.flows.sizing import PORT_DRIVER, PORT_LOAD
from keytile.flows.sky130 import Library


@dataclass(frozen=True)
class Step:
    """A point on a path: a gate's output, or a port."""

    arrival: float
    name: str | None
    """In the RTL, if the net has one."""
    gate: Gate | None


@dataclass(frozen=True)
class CriticalPath:
    """The path that sets the clock period, which is `ns`."""

    ns: float
    steps: list[Step]


def require_opensta() -> None:
    """Fails now rather than after the synthesis."""
    if not shutil.which("sta"):
        raise ToolError("OpenSTA's `sta` is not on PATH; `sudo apt install opensta` installs it")


def analyse(netlist: Netlist, library: Library, period: float, folder: Path) -> CriticalPath:
    """Times the netlist, and leaves it in `folder` with the script and OpenSTA's own report."""
    (folder / "netlist.v").write_text(netlist.verilog())
    (folder / "timing.tcl").write_text(_script(netlist, library, period))
    (folder / "cells.lib").write_text(library.text)
    command = ["sta", "-no_init", "-no_splash", "-exit", "timing.tcl"]
    report = toolchain.run(command, folder=folder, log="timing.log")
    (folder / "cells.lib").unlink()

    # There is one path for each kind of check: setup, clock gating, and recovery from reset.
    paths = re.findall(r"^Startpoint(.*?)data arrival time.*?(\S+) +slack", report, re.M | re.S)
    if not paths or re.search(r"^Error", report, re.M):
        raise ToolError(f"OpenSTA timed no path; its output is in {folder / 'timing.log'}")
    table, slack = min(paths, key=lambda path: float(path[1]))
    points = re.findall(r"(\S+) [v^] (\S+) \(\w+\)$", table, re.M)
    steps = [_step(netlist, float(time), at) for time, at in points if not at.endswith("/CLK")]
    return CriticalPath(period - float(slack), steps)


def _script(netlist: Netlist, library: Library, period: float) -> str:
    clocks = " ".join(f"{port.name}*" for port in netlist.inputs if port.name.startswith("clk"))
    lines = [
        "read_liberty cells.lib",
        "read_verilog netlist.v",
        f"link_design {netlist.top.module}",
        f"create_clock -name clock -period {period} [get_ports {{{clocks}}}]",
        f"set_load {PORT_LOAD} [all_outputs]",
        "set_output_delay -clock clock 0 [all_outputs]",
    ]
    for port in netlist.inputs:
        if not port.name.startswith("clk"):
            bits = f"[get_ports {{{port.identifier}}}]"
            lines.append(f"set_input_delay -clock clock {port.arrival} {bits}")
            lines.append(f"set_driving_cell -lib_cell {library.smallest(PORT_DRIVER).name} {bits}")
    lines += [
        f"set_disable_timing [get_cells g{i}]"
        for i, gate in enumerate(netlist.gates)
        if gate.in_ring
    ]
    return "\n".join([*lines, "report_checks -digits 3", ""])


def _step(netlist: Netlist, arrival: float, point: str) -> Step:
    match = re.fullmatch(r"g(\d+)/(\w+)", point)
    if not match:
        return Step(arrival, point, None)
    gate = netlist.gates[int(match[1])]
    # A path ends at a register's input, but a register is known by its output.
    output = match[2] if match[2] in gate.cell.outputs else next(iter(gate.cell.outputs))
    return Step(arrival, netlist.names.get(gate.pins[output]), gate)
