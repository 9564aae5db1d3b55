"""Proves the assertions of a module in formal/, with Yosys and ABC.

A proof holds for all time, not up to a depth. Clock gates are left open, as on an FPGA.
"""

import re
import shutil
from pathlib import Path

from keytile.build import cache, sources, toolchain
from keytile.build.sources import Technology

FORMAL = Path(__file__).parents[2] / "formal"
SECONDS = 900
INDUCTION_DEPTH = 2

_ASSERTIONS = "delete -output o:*"
_PROVED = "Networks are equivalent"
_REACHED = "was asserted in frame"
_LOWER = "memory_map; formalff -clk2ff -ff2anyinit; opt -fast -keepdc; techmap; opt -fast -keepdc"
_WRITE = "dffunmap; setundef -undriven -anyseq; aigmap; opt_clean; write_aiger -zinit model.aig"


def _files(top, folder, mutant):
    extra = [*FORMAL.glob("*.sv"), *FORMAL.glob("models/*.sv"), *FORMAL.glob("xcrypto/*.sv")]
    if "kt_any_row" in next(FORMAL.rglob(f"{top}.sv")).read_text():
        extra.append(FORMAL / "one_row" / "kt_ram.sv")
    files = sources.file_list(top, Technology.FPGA, extra)
    if mutant:
        name, old, new = mutant
        (index,) = (i for i, path in enumerate(files) if path.stem == name)
        text = files[index].read_text()
        assert text.count(old) == 1
        files[index] = folder / files[index].name
        files[index].write_text(text.replace(old, new))
    return files


def _write(top, folder, keep, mutant):
    (folder / "files.f").write_text("".join(f'"{path}"\n' for path in _files(top, folder, mutant)))
    read = f"read_slang --top {top} -f files.f; prep -top {top}; async2sync; chformal -lower"
    script = "; ".join([read, keep, _LOWER, _WRITE])
    toolchain.run(["yosys", "-p", script], folder=folder, log="yosys.log")


def _model(top, folder, keep, mutant=None):
    """Writes the design with one output, for what `keep` leaves. Returns a way to run ABC on it."""
    _write(top, folder, keep, mutant)
    prepare = "read model.aig; fold; strash; scleanup; orpos"
    return lambda check: toolchain.run(
        ["yosys-abc", "-c", f"{prepare}; {check}"], folder=folder, log="abc.log"
    )


def holds(top, folder):
    """Whether no assertion can ever fail. The ways to show it are tried cheapest first."""
    abc = _model(top, folder, _ASSERTIONS)
    if _REACHED in abc(f"bmc3 -F {INDUCTION_DEPTH + 1}"):
        return False
    induction = f"ind -F {INDUCTION_DEPTH}"
    ways = [f"{induction} -C 100000", f"lcorr -C 100000; {induction}", f"dprove -T {SECONDS}"]
    return any(_PROVED in abc(way) for way in ways)


def catches(top, folder, mutant):
    """Whether an assertion fails on a mutant: a module's name, some of its text, and new text."""
    return _REACHED in _model(top, folder, _ASSERTIONS, mutant)(f"bmc3 -T {SECONDS}")


def is_covered(top, folder):
    """Whether `covered_o` can rise under the proof's assumptions."""
    return _REACHED in _model(top, folder, "chformal -assert -remove")(f"bmc3 -T {SECONDS}")


def _output(top, bit, folder, check, mutant):
    """Runs ABC on one output of a module that has no assertions. Yosys reads it only once."""
    ingredients = [*_files(top, folder, mutant), _LOWER, _WRITE, toolchain.identity("yosys")]
    built = cache.cached("proofs", ingredients, lambda into: _write(top, into, "", mutant))
    shutil.copy(built / "model.aig", folder)
    script = f"&r model.aig; &cone -O {bit}; {check}"
    return toolchain.run(["yosys-abc", "-c", script], folder=folder, log="abc.log")


def is_low(top, bit, folder, cycle=0, mutant=None):
    """Whether an output is always low, this many cycles after any state at all."""
    unrolled = f"&frames -F {cycle + 1}; &cone -c -O {cycle}; &kissat"
    log = _output(top, bit, folder, unrolled if cycle else "&put; iprove", mutant)
    (verdict,) = re.findall(r"\b(?:UN)?SATISFIABLE", log.upper())
    return verdict == "UNSATISFIABLE"


def rises(top, bit, folder, cycles, mutant=None):
    """Whether an output can rise within the first cycles."""
    log = _output(top, bit, folder, f"&put; bmc3 -F {cycles}", mutant)
    (verdict,) = re.findall(f"{_REACHED}|No output asserted in {cycles} frames", log)
    return verdict == _REACHED
