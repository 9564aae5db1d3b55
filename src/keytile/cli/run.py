"""`keytile run`: a user's program on the SoC."""

import argparse
import io
import shlex
import sys
import tempfile
from contextlib import ExitStack, closing
from dataclasses import asdict
from pathlib import Path

from keytile import files
from keytile.build import firmware
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command
from keytile.debug import gdb, reports
from keytile.debug.symbols import Symbols
from keytile.device.monitor import Monitor
from keytile.device.program import MAX_CYCLES, Run
from keytile.device.simulator import Simulator
from keytile.errors import BuildError, InputError

OUT_OF_CYCLES, FAULT = 124, 125


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "run", "Compile a program and run it on the SoC", _run)
    parser.add_argument(
        "files", metavar="PROGRAM", nargs="+", type=Path, help="C or assembly, or one ELF file"
    )
    parser.add_argument("-I", metavar="DIR", action="append", default=[], help="find headers here")
    parser.add_argument("-D", metavar="NAME[=VALUE]", action="append", default=[], help="a macro")
    parser.add_argument("-O", choices=list("0123szg"), default="2", help="(default: 2)")
    parser.add_argument(
        "--layout",
        type=firmware.Layout,
        choices=list(firmware.Layout),
        default=firmware.Layout.SRAM,
        help="flash: code in flash, and data in 4 KiB (default: sram)",
    )
    parser.add_argument(
        "--flash", metavar="FILE", type=Path, help="load the flash from here, and save it here"
    )
    parser.add_argument(
        "--instructions", metavar="FILE", type=Path, help="list every instruction that runs"
    )
    parser.add_argument("--profile", action="store_true", help="count cycles by function")
    parser.add_argument(
        "--gdb", metavar="PORT", type=_port, help="wait for GDB on 127.0.0.1 (0: any free port)"
    )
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


def _port(text: str) -> int:
    if (port := common.count(text)) > 0xFFFF:
        raise argparse.ArgumentTypeError(f"{text} is not a port from 0 to 65535")
    return port


def _run(arguments: argparse.Namespace) -> Outcome:
    _check_outputs(arguments)
    with ExitStack() as cleanup:
        try:
            program = _program(
                arguments, Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
            )
        except BuildError as error:
            return Outcome(error=str(error), exit_status=FAULT)
        simulator = Simulator(arguments.config, arguments.trace, arguments.seed)
        cleanup.enter_context(closing(simulator))
        if arguments.flash:
            _load_flash(simulator, arguments.flash, cleanup)
        simulator.load(program)
        return _simulate(arguments, program, simulator, cleanup)


def _check_outputs(arguments: argparse.Namespace) -> None:
    outputs = [arguments.trace, arguments.instructions, arguments.flash]
    paths = [path.resolve() for path in outputs if path]
    if len(set(paths)) < len(paths) or set(paths) & {path.resolve() for path in arguments.files}:
        raise InputError("an output would replace the program or another output")
    if arguments.instructions:
        common.refuse_json_with_output(arguments, str(arguments.instructions))
    if arguments.trace:
        if arguments.trace.suffix != ".fst":
            raise InputError("--trace writes the FST format, so its file must end in .fst")
        arguments.trace.touch()  # The simulator would not say why it cannot.


def _load_flash(simulator: Simulator, path: Path, cleanup: ExitStack) -> None:
    """However the run ends, the file then gets the flash's contents if they have changed."""
    flash = simulator.flash()
    if str(path) == "-" or (path.exists() and not path.is_file()):
        raise InputError("--flash is read and then written, so it must be a plain file")
    if path.exists():
        if path.stat().st_size > len(flash):
            raise InputError(f"{path} is longer than the flash, which has {len(flash):,} bytes")
        image = path.read_bytes()
        flash[: len(image)] = image
    elif not path.resolve().parent.is_dir():
        raise InputError(f"cannot write {path}: its folder does not exist")
    before = bytes(flash)

    def save() -> None:
        if (after := bytes(simulator.flash())) != before:
            with files.open_output(str(path)) as file:
                file.write(after)

    cleanup.callback(save)


def _simulate(
    arguments: argparse.Namespace, program: Path, simulator: Simulator, cleanup: ExitStack
) -> Outcome:
    monitor = Monitor(simulator, trace=bool(arguments.instructions), profile=arguments.profile)
    output = io.BytesIO() if arguments.json else sys.stdout.buffer
    tracer = None
    if arguments.instructions:
        name = str(arguments.instructions)
        listing = output if name == "-" else cleanup.enter_context(Path(name).open("wb"))  # noqa: SIM115
        tracer = reports.Tracer(Symbols(program))

    def write(text: bytes) -> None:
        if tracer:
            listing.write(tracer.lines(monitor.events()).encode())
            listing.flush()
        output.write(text)
        output.flush()

    run = Run(simulator, write, arguments.max_cycles, sys.stdin.fileno() if sys.stdin else None)
    if arguments.gdb is None or _debug(arguments.gdb, program, run, monitor):
        run.finish()

    ending = run.ending()
    status, problem = ending.status, ending.trap or ""
    if status is None and run.over:
        status = OUT_OF_CYCLES
        problem = f"the program had not ended after {ending.cycles:,} cycles; see --max-cycles"
    elif status is None:
        status, problem = FAULT, "the debugger ended the program"
    data: dict[str, object] = {"status": status, "cycles": ending.cycles}
    if isinstance(output, io.BytesIO):
        data["output"] = output.getvalue().decode(errors="replace")
    if arguments.profile:
        shares = reports.profile(monitor.costs(), Symbols(program))
        data["profile"] = [asdict(share) for share in shares]
        if not arguments.json:
            print(reports.profile_table(shares), end="", file=sys.stderr)
    return Outcome(data=data, exit_status=status, error=problem)


def _debug(port: int, program: Path, run: Run, monitor: Monitor) -> bool:
    server = gdb.listen(port)
    host, port = server.getsockname()
    command = shlex.join(["gdb-multiarch", str(program), "-ex", f"target remote {host}:{port}"])
    print(f"Waiting for: {command}", file=sys.stderr, flush=True)
    return gdb.serve(server, run, monitor)


def _program(arguments: argparse.Namespace, folder: Path) -> Path:
    paths: list[Path] = arguments.files
    for path in paths:
        with path.open("rb") as file:
            is_elf = file.read(4) == b"\x7fELF"
        if path.suffix not in common.SOURCE_SUFFIXES:
            if is_elf and len(paths) == 1:
                return path
            suffixes = ", ".join(common.SOURCE_SUFFIXES)
            raise InputError(f"{path} is neither a source ({suffixes}) nor one ELF file")
    options = [f"-O{arguments.O}", "-UNDEBUG"]
    options += [f"-I{path}" for path in arguments.I] + [f"-D{macro}" for macro in arguments.D]
    program = folder / "program.elf"
    print(firmware.link(paths, options, program, layout=arguments.layout), end="", file=sys.stderr)
    return program
