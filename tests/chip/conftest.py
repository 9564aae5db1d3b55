import functools
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from filelock import FileLock

from keytile import keyfiles
from keytile.build import firmware
from keytile.chip.folder import Chip
from keytile.chip.image import ECDSA, ML_DSA, Image
from keytile.cli.main import main
from keytile.device.device import Device

PROGRAMS = Path(__file__).with_name("programs")


class Factory:
    """One provisioned chip for all tests to copy, and its signer."""

    def __init__(self, folder):
        self.folder, self.state = folder, Chip(folder).state()
        self.keys = [folder / "signer" / name for name in ("p384.pem", "ml-dsa-87.pem")]

    def sign(self, image):
        ecdsa, ml_dsa = (keyfiles.read_private(path.read_bytes(), "") for path in self.keys)
        with Device() as device:
            keys = (ECDSA, ecdsa.data), (ML_DSA, ml_dsa.seed)
            return image.signed(*(device.import_key(*key) for key in keys))

    @functools.cache  # noqa: B019
    def image(self, name, version=1):
        """A signed image of a file in `programs`."""
        program = firmware.cached([PROGRAMS / name], firmware.STRICT)
        with Device() as device:
            return self.sign(Image.build(device, program, version))

    def with_otp(self, offset, bits):
        otp = bytearray(self.state.otp)
        otp[offset] ^= bits
        return replace(self.state, otp=bytes(otp))


@pytest.fixture(scope="session")
def factory(tmp_path_factory, worker_id):
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "factory"
    with FileLock(f"{folder}.lock"):
        assert folder.exists() or main(["provision", str(folder)]) == 0
    return Factory(folder)


@pytest.fixture
def chip(factory, tmp_path):
    """A copy, named `chip` in the test's folder."""
    return shutil.copytree(factory.folder, tmp_path / "chip")
