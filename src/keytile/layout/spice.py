"""Writes the netlist that the layout must match."""

import re
from pathlib import Path

from keytile.layout import pdk
from keytile.layout.circuit import Circuit

_MODELS = r"sky130_fd_pr__(?:special_)?"


def write(circuit: Circuit, path: Path) -> None:
    """The circuit down to its transistors, with the library's own netlist for each cell."""
    cells = {cell: _cell(cell) for cell in sorted({i.cell for i in circuit.instances})}
    pins = {cell: text.partition("\n")[0].split()[2:] for cell, text in cells.items()}
    lines = [f"* {circuit.top}", *cells.values()]
    lines.append(f".subckt {circuit.top} {' '.join([*circuit.ports, pdk.POWER, pdk.GROUND])}")
    for instance in circuit.instances:
        connected = instance.pins | pdk.SUPPLIES
        nets = (connected.get(pin, f"{instance.name}_{pin}") for pin in pins[instance.cell])
        lines.append(f"X{instance.name} {' '.join(nets)} {pdk.PREFIX}{instance.cell}")
    path.write_text("\n".join([*lines, ".ends", ""]))


def _cell(cell: str) -> str:
    """The library calls its devices as subcircuits, and gives their sizes a million times over."""
    text = pdk.view(cell, "spice").read_text(encoding="utf-8")
    text = re.sub(r"^X(.*) " + _MODELS, r"M\1 ", text[text.index(".subckt") :], flags=re.M)
    text = re.sub(r"^(R.*) " + _MODELS + r"(\w+).*", r"\1 0 \2", text, flags=re.M)
    return re.sub(r"\b([wl]=\S+)u", r"\1p", text).strip()
