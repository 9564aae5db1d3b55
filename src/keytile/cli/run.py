"""`keytile run`: a user's program on the SoC."""

import argparse
import io
import sys
import tempfile
from pathlib import Path

from keytile.build import firmware
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command
from keytile.device.program import MAX_CYCLES, run_program
from keytile.errors import BuildError, InputError

OUT_OF_CYCLES, FAULT = 124, 125

_SOURCES = (".c", ".S", ".s", ".o", ".a")


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "run", "Compile a program and run it on the SoC", _run)
    parser.add_argument(
        "files", metavar="PROGRAM", nargs="+", type=Path, help="C or assembly, or one ELF file"
    )
    parser.add_argument("-I", metavar="DIR", action="append", default=[], help="find headers here")
    parser.add_argument("-D", metavar="NAME[=VALUE]", action="append", default=[], help="a macro")
    parser.add_argument("-O", choices=list("0123szg"), default="2", help="(default: 2)")
    parser.add_argument("--trace", metavar="FILE.fst", type=Path, help="write every waveform")
    parser.add_argument(
        "--seed", metavar="N", type=common.count, help="make the random numbers repeat: tests only"
    )
    parser.add_argument(
        "--max-cycles",
        metavar="N",
        type=common.count,
        default=MAX_CYCLES,
        help=f"stop with status {OUT_OF_CYCLES} after this many (default: {MAX_CYCLES:,})",
    )


def _run(arguments: argparse.Namespace) -> Outcome:
    if arguments.trace:
        if arguments.trace.suffix != ".fst":
            raise InputError("--trace writes the FST format, so its file must end in .fst")
        arguments.trace.touch()  # The simulator would not say why it cannot.

    output = io.BytesIO() if arguments.json else sys.stdout.buffer

    def write(text: bytes) -> None:
        output.write(text)
        output.flush()

    with tempfile.TemporaryDirectory() as folder:
        try:
            program = _program(arguments, Path(folder))
        except BuildError as error:
            return Outcome(error=str(error), exit_status=FAULT)
        ending = run_program(
            program, write, arguments.config, arguments.max_cycles, arguments.trace, arguments.seed
        )

    status, problem = ending.status, ending.trap or ""
    if status is None:
        status = OUT_OF_CYCLES
        problem = f"the program had not ended after {ending.cycles:,} cycles; see --max-cycles"
    data: dict[str, object] = {"status": status, "cycles": ending.cycles}
    if isinstance(output, io.BytesIO):
        data["output"] = output.getvalue().decode(errors="replace")
    return Outcome(data=data, exit_status=status, error=problem)


def _program(arguments: argparse.Namespace, folder: Path) -> Path:
    paths: list[Path] = arguments.files
    for path in paths:
        with path.open("rb") as file:
            is_elf = file.read(4) == b"\x7fELF"
        if path.suffix not in _SOURCES:
            if is_elf and len(paths) == 1:
                return path
            raise InputError(f"{path} is neither a source ({', '.join(_SOURCES)}) nor one ELF file")
    options = [f"-O{arguments.O}", "-UNDEBUG"]
    options += [f"-I{path}" for path in arguments.I] + [f"-D{macro}" for macro in arguments.D]
    print(firmware.link(paths, options, folder / "program.elf"), end="", file=sys.stderr)
    return folder / "program.elf"
