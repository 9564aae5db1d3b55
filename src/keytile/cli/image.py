"""`keytile image`: build, sign, inspect and install firmware images."""

import argparse
import tempfile
from pathlib import Path

from keytile import curves, files, lattices
from keytile.build import firmware
from keytile.chip.folder import Chip
from keytile.chip.image import ECDSA, ML_DSA, SLOT_BYTES, Image
from keytile.chip.subsystem import confirm_image, write_image
from keytile.cli import arguments as common
from keytile.cli import keyrefs
from keytile.cli.command import Commands, Outcome, add_command, add_group
from keytile.cli.devices import open_device
from keytile.device import hashes
from keytile.errors import InputError


def register(commands: Commands) -> None:
    """Adds the command."""
    actions = add_group(commands, "image", "Build, sign, inspect or install a firmware image")
    build = add_command(actions, "build", "Make an unsigned image", _build, device=True)
    sign = add_command(actions, "sign", "Sign an image, in place", _sign, device=True)
    inspect = add_command(actions, "inspect", "Describe and check an image", _inspect, device=True)
    install = add_command(actions, "install", "Update a chip", _install, device=True)
    for parser in (build, sign, inspect, install):
        parser.add_argument("image", metavar="IMAGE")
    build.add_argument(
        "sources",
        metavar="PROGRAM",
        type=Path,
        nargs="*",
        help="C, assembly or ELF (default: the service)",
    )
    build.add_argument("--version", type=common.count, default=1, help="1 to 2016 (default: 1)")
    sign.add_argument("ecdsa", metavar="P384_KEY")
    sign.add_argument("ml_dsa", metavar="ML_DSA_87_KEY")
    install.add_argument(
        "--programmer", action="store_true", help="write the flash from outside, for any program"
    )
    summary = "Tell a device on a port that its new image works"
    add_command(actions, "confirm", summary, _confirm, device=True)


def read_image(name: str) -> bytes:
    """No more than a slot could hold."""
    with files.open_source(name) as source:
        return source.read(SLOT_BYTES)


def _build(arguments: argparse.Namespace) -> Outcome:
    common.refuse_json_with_output(arguments, arguments.image)
    sources: list[Path] = arguments.sources
    if Path(arguments.image).suffix in (*common.SOURCE_SUFFIXES, ".elf"):
        raise InputError(f"IMAGE comes first, and would replace {arguments.image}")
    for source in sources:
        source.stat()
    with tempfile.TemporaryDirectory() as scratch, files.open_output(arguments.image) as output:
        program = Path(scratch, "program.elf")
        if not sources:
            program = firmware.built_in(["service"])
        elif len(sources) == 1 and sources[0].suffix not in common.SOURCE_SUFFIXES:
            program = sources[0]
        else:
            firmware.link(sources, [], program)
        with open_device(arguments) as device:
            size = output.write(bytes(Image.build(device, program, arguments.version)))
    return Outcome(data={"bytes": size, "cycles": device.cycles})


def _sign(arguments: argparse.Namespace) -> Outcome:
    common.refuse_json_with_output(arguments, arguments.image)
    image = Image.parse(read_image(arguments.image), arguments.image)
    ecdsa, ml_dsa = (
        keyrefs.read_private(arguments, key) for key in (arguments.ecdsa, arguments.ml_dsa)
    )
    if (ecdsa.kind, ml_dsa.kind) != (curves.P384, lattices.SETS[ML_DSA]):
        raise InputError("an image takes a P-384 key and then an ML-DSA-87 key")
    with files.open_output(arguments.image) as output, open_device(arguments) as device:
        keys = common.load(device, ECDSA, ecdsa.secret), ml_dsa.load_lattice(device)
        output.write(bytes(image.signed(*keys)))
    return Outcome(data={"cycles": device.cycles})


def _inspect(arguments: argparse.Namespace) -> Outcome:
    image = Image.parse(read_image(arguments.image), arguments.image)
    facts: dict[str, object] = {"version": image.version, "signed": image.is_signed}
    facts |= {"code_bytes": len(image.code), "data_bytes": len(image.data)}
    with open_device(arguments) as device:
        if image.is_signed:
            image.verify(device)
            facts["signer"] = hashes.digest(device, "sha512", bytes(image.signer)).hex()
            facts["measurement"] = hashes.digest(device, "sha512", image.signed_part).hex()
    return Outcome(common.table(facts), facts | {"cycles": device.cycles})


def _install(arguments: argparse.Namespace) -> Outcome:
    image = Image.parse(read_image(arguments.image), arguments.image)
    if not image.is_signed:
        raise InputError(f"{arguments.image} is not signed; `keytile image sign` does that")
    if arguments.port is not None and not arguments.programmer:
        with open_device(arguments) as device:
            write_image(device, bytes(image))
        return Outcome("Written. Reset the device, and then run `keytile image confirm`.")
    if arguments.chip is None:
        raise InputError("installing needs --chip DIR")
    chip = Chip(arguments.chip, arguments.config)
    (chip.program if arguments.programmer else chip.update)(image)
    return Outcome(data={"version": image.version})


def _confirm(arguments: argparse.Namespace) -> Outcome:
    if arguments.port is None and arguments.chip is None:
        raise InputError("confirming needs --port or --chip")
    with open_device(arguments) as device:
        confirm_image(device)
    return Outcome(data={"cycles": device.cycles})
