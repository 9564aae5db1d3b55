"""A design as one file of Verilog-2005, for tools that have no SystemVerilog."""

import re
from collections import Counter
from pathlib import Path

from keytile.build import cache, toolchain
from keytile.flows.blocks import Design, run_yosys

_GATE = "kt_ring_gate"
_KEEP = '(* keep_hierarchy = "yes", dont_touch = "yes" *)\n'

# Nothing is mapped to gates: sums, products and memories stay for the next tool to infer.
_TIDY = ("proc", "opt -keepdc", "memory -nomap", "bwmuxmap", "opt -keepdc", "opt_clean -purge")


def verilog(design: Design) -> str:
    """Each instance becomes a module of its own, with the parameters worked in."""

    def build(folder: Path) -> None:
        toolchain.announce(f"Writing {design.top} as plain Verilog")
        # The front end would give every gate of every ring a module, without its attributes.
        (gate,) = (path for path in design.files if path.stem == _GATE)
        read = design.read(folder, "--keep-hierarchy", "--blackboxed-module", _GATE)
        commands = [read, f'read_verilog -sv -overwrite "{gate}"', *_TIDY]
        run_yosys([*commands, "write_verilog -noattr plain.v"], folder)

    folder = cache.cached("plain", [*design.ingredients, Path(__file__)], build)
    text = _with_plain_names((folder / "plain.v").read_text(), design.top)
    # Synthesis ignores the delay. Without it, a ring would stop a simulator's time.
    gate = rf"(module {_GATE}\(.*?assign) out_o"
    return re.sub(gate, rf"{_KEEP}\1 #1 out_o", text, count=1, flags=re.DOTALL)


def _with_plain_names(text: str, top: str) -> str:
    """Yosys names a module `kt_ram$path.of[0].instance`, which many tools stumble on."""
    uses: Counter[str] = Counter()
    names: dict[str, str] = {}

    def rename(match: re.Match[str]) -> str:
        if match[0] not in names:
            uses[match[1]] += 1
            names[match[0]] = f"{top}_{match[1]}_{uses[match[1]]}"
        return names[match[0]]

    return re.sub(rf"\\kt_(\w+)\${top}\.\S+ ", rename, text)
