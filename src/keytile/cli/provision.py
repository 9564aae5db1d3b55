"""`keytile provision`."""

import argparse
from pathlib import Path

from keytile import curves, keyfiles, lattice_files, lattices
from keytile.build import firmware
from keytile.chip import folder
from keytile.chip.folder import Chip
from keytile.chip.image import ECDSA, ML_DSA, Image, Signer
from keytile.chip.subsystem import State, Subsystem, confirm_image
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command
from keytile.config import Config
from keytile.device import lattice, pubkey
from keytile.device.device import Device
from keytile.errors import InputError

_ML_DSA_SET = lattices.SETS[ML_DSA]


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "provision", "Make a new chip, in a folder", _provision)
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument(
        "--signer",
        nargs=2,
        metavar=("P384_PUB", "ML_DSA_87_PUB"),
        help="whose images it boots (default: new keys in DIR, with the service installed)",
    )
    parser.add_argument(
        "--life-cycle",
        choices=["production", "development"],
        default="production",
        help="development opens debugging and test seeds (default: production)",
    )


def _provision(arguments: argparse.Namespace) -> Outcome:
    with folder.new_folder(arguments.folder) as made:
        image = None if arguments.signer else _service_by_new_signer(made, arguments.config)
        state = State().programmed(bytes(image)) if image else State()
        with Subsystem(state, arguments.config) as subsystem:
            subsystem.order(
                image.signer if image else _read_signer(*arguments.signer), arguments.life_cycle
            )
            boot = subsystem.boot()
            if image or boot.refusals != ("empty", "empty"):
                boot.check()
                confirm_image(subsystem.device())
            folder.save(subsystem.state, made)
            if image:
                Chip(made).attest(subsystem.device())
    name = arguments.folder
    text = f"Its images are signed by the two keys in {name / 'signer'}; keep those safe."
    if not image:
        text = f"Its flash is empty: keytile image install IMAGE --chip {name} --programmer"
    return Outcome(f"{name} is a new chip. {text}", {"cycles": boot.cycles})


def _read_signer(ecdsa: str, ml_dsa: str) -> Signer:
    first, second = (keyfiles.read_public(*common.read_key_file(name)) for name in (ecdsa, ml_dsa))
    is_p384 = isinstance(first, keyfiles.KeyBytes) and first.curve == curves.P384
    if not is_p384 or not isinstance(second, lattice_files.Public) or second.set != _ML_DSA_SET:
        raise InputError("--signer takes a P-384 key and then an ML-DSA-87 key")
    return Signer(first.data, second.data)


def _service_by_new_signer(chip: Path, config: Config) -> Image:
    (keys := chip / "signer").mkdir()
    with Device(config) as device:
        ecdsa = pubkey.generate(device, ECDSA, exportable=True)
        ml_dsa = lattice.generate(device, ML_DSA, exportable=True)
        folder.write(keys / "p384.pem", keyfiles.private_pem(curves.P384, ecdsa.export()), True)
        folder.write(
            keys / "ml-dsa-87.pem", lattice_files.private_pem(_ML_DSA_SET, ml_dsa.export()), True
        )
        return Image.build(device, firmware.built_in(["service"]), 1).signed(ecdsa, ml_dsa)
