"""`keytile boot` and `keytile serve`."""

import argparse
import json
import sys
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import asdict
from pathlib import Path

from keytile import files
from keytile.build import firmware
from keytile.chip.folder import Chip
from keytile.chip.subsystem import Subsystem
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command
from keytile.cli.image import read_image
from keytile.config import MOST_DOMAINS
from keytile.device import lines
from keytile.device.program import MAX_CYCLES
from keytile.device.simulator import Simulator
from keytile.errors import CheckError, DeviceError, InputError


def register(commands: Commands) -> None:
    """Adds the commands."""
    boot = add_command(commands, "boot", "Boot a chip, and check its signed report", _boot)
    boot.add_argument("chip", metavar="DIR", type=Path)
    boot.add_argument("--domains", type=int, choices=range(1, MOST_DOMAINS + 1), default=1)
    boot.add_argument(
        "--image", metavar="FILE", help="boot a copy of the chip, with only this image"
    )
    boot.add_argument(
        "--nonce",
        metavar="HEX",
        type=common.hex_argument("--nonce"),
        help="(default: a random one)",
    )
    boot.add_argument("--report", metavar="FILE", help="gets the report's bytes")
    boot.add_argument(
        "--run", action="store_true", help="the image is not the service: run it to its end instead"
    )

    serve = add_command(commands, "serve", "Put a simulated device on a pseudo-terminal", _serve)
    serve.add_argument("--chip", metavar="DIR", type=Path, help="boot this chip (default: a SoC)")


def _boot(arguments: argparse.Namespace) -> Outcome:
    common.refuse_json_with_output(arguments, arguments.report)
    if arguments.nonce is not None and not 1 <= len(arguments.nonce) <= 64:
        raise InputError("a nonce has 1 to 64 bytes")
    if arguments.run and (arguments.report or arguments.nonce):
        raise InputError("with --run there is no report, so it takes no --report or --nonce")
    chip = Chip(arguments.chip, arguments.config)
    powered: AbstractContextManager[Subsystem] = chip.powered(arguments.domains)
    if arguments.image:
        copy = chip.state().programmed(read_image(arguments.image))
        powered = Subsystem(copy, arguments.config, arguments.domains)
    with powered as subsystem:
        boot = subsystem.boot()
        facts = asdict(boot)
        try:
            boot.check()
        except CheckError as error:
            return Outcome(data=facts, exit_status=error.exit_status, error=str(error))
        if arguments.run:
            return _run(subsystem, facts)
        report, content = chip.attest(subsystem.device(), arguments.nonce or b"")
        facts["domains"] = len(subsystem.running())
    if arguments.report:
        with files.open_output(arguments.report) as output:
            output.write(content)
    facts |= {k: v.hex() if isinstance(v, bytes) else v for k, v in asdict(report).items()}
    return Outcome("" if arguments.report == "-" else common.table(facts), facts)


def _run(subsystem: Subsystem, facts: dict[str, object]) -> Outcome:
    """A domain is fenced off when its program ends."""
    simulator = subsystem.simulator
    simulator.send(b"")
    deadline = simulator.run(0).cycles + MAX_CYCLES
    while 0 in subsystem.running():
        if simulator.run().cycles > deadline:
            raise DeviceError(f"the program had not ended after {MAX_CYCLES:,} cycles")
    output, trap = (simulator.text(trapped).decode(errors="replace") for trapped in (False, True))
    status = simulator.run(0).status
    return Outcome(output.removesuffix("\n"), facts | {"output": output}, status, trap.strip())


def _serve(arguments: argparse.Namespace) -> Outcome:
    with ExitStack() as stack:
        if arguments.chip:
            subsystem = stack.enter_context(Chip(arguments.chip, arguments.config).powered())
            subsystem.boot().check()
            simulator = subsystem.simulator
        else:
            simulator = stack.enter_context(closing(Simulator(arguments.config)))
            simulator.load(firmware.built_in(["service"]))
        descriptor, path = stack.enter_context(lines.pseudo_terminal())
        print(json.dumps({"port": path}) if arguments.json else path, flush=True)
        print(f"Serving until Ctrl-C. Give other commands --port {path}", file=sys.stderr)
        lines.relay(simulator, descriptor)
