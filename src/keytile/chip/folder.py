"""The folder that holds a chip's state. Every file in it is replaced whole, or not at all."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from keytile import curves, files, keyfiles
from keytile.chip import report
from keytile.chip.image import Image
from keytile.chip.report import Report
from keytile.chip.store import Store
from keytile.chip.subsystem import (
    FLASH_BYTES,
    OTP_BYTES,
    PUF_BYTES,
    SECTOR_BYTES,
    State,
    Subsystem,
    confirm_image,
    write_image,
)
from keytile.config import Config
from keytile.device.device import Device
from keytile.errors import CheckError, InputError

_SIZES = {"puf": PUF_BYTES, "otp": OTP_BYTES, "flash": FLASH_BYTES}


class Chip:
    """A provisioned chip. Several programs may use it at once."""

    def __init__(self, folder: Path, config: Config = Config.FAST) -> None:
        self.folder, self.keys, self._config = folder, Store(folder), config
        self._lock = FileLock(folder / ".lock")

    def state(self) -> State:
        """What the folder holds now."""
        with self._lock:
            parts = {name: (self.folder / f"{name}.bin").read_bytes() for name in _SIZES}
        for name, size in _SIZES.items():
            if len(parts[name]) != size:
                raise InputError(f"{self.folder / name}.bin must have {size:,} bytes")
        return State(**parts)

    @contextmanager
    def powered(self, domains: int = 1) -> Iterator[Subsystem]:
        """The chip in reset. What it writes is kept, however the block ends."""
        before = self.state()
        with Subsystem(before, self._config, domains) as subsystem:
            try:
                yield subsystem
            finally:
                self._keep(before, subsystem.state)

    @contextmanager
    def device(self) -> Iterator[Device]:
        """Its master domain, once it has booted."""
        with self.powered() as subsystem:
            subsystem.boot().check()
            yield subsystem.device()

    def attest(self, device: Device, nonce: bytes = b"") -> tuple[Report, bytes]:
        """A checked report and its bytes. The first says who the chip is, in `identity.pem`."""
        path, nonce = self.folder / "identity.pem", nonce or secrets.token_bytes(32)
        known = keyfiles.read_public(path.read_bytes(), str(path)).data if path.exists() else None
        content = report.ask(device, nonce)
        checked = Report.check(content, nonce, known)
        if not known:
            write(path, keyfiles.public_pem(curves.P384, checked.identity))
        return checked, content

    def update(self, image: Image) -> None:
        """Installs an image of the service through the one that runs, boots it and confirms it."""
        with self._lock:
            with self.device() as device:
                running, _ = self.attest(device)
                if image.version <= running.version:
                    raise InputError(
                        f"the chip runs version {running.version}; an update must be newer"
                    )
                write_image(device, bytes(image))
            with self.powered() as subsystem:
                boot, device = subsystem.boot(), subsystem.device()
                boot.check()
                if self.attest(device)[0].version != image.version:
                    raise CheckError(f"the chip keeps version {running.version}: {boot.causes}")
                confirm_image(device)

    def program(self, image: Image) -> None:
        """Writes the flash from outside, once a copy of the chip has started that image."""
        with self._lock:
            before = self.state()
            after = before.programmed(bytes(image))
            with Subsystem(after, self._config) as trial:
                trial.boot().check()
            self._keep(before, after)

    def _keep(self, before: State, after: State) -> None:
        """The flash comes first, since the OTP may then rule the older image out."""
        if after == before:
            return
        with self._lock:
            now = self.state()
            sectors = (slice(at, at + SECTOR_BYTES) for at in range(0, FLASH_BYTES, SECTOR_BYTES))
            flash = [
                (now if before.flash[s] == after.flash[s] else after).flash[s] for s in sectors
            ]
            write(self.folder / "flash.bin", b"".join(flash))
            write(self.folder / "otp.bin", bytes(map(int.__or__, now.otp, after.otp)))


def write(path: Path, content: bytes, private: bool = False) -> None:
    """Replaces a file whole."""
    with files.open_output(str(path), private=private) as file:
        file.write(content)


def save(state: State, folder: Path) -> None:
    """Fills a new chip's folder."""
    for name in _SIZES:
        write(folder / f"{name}.bin", getattr(state, name), private=name == "puf")


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """A place to fill, whose content moves into an empty folder if the block succeeds."""
    existed = folder.exists()
    if existed and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is not empty; a new chip needs a folder of its own")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=".keytile-", dir=folder) as scratch:
            yield Path(scratch)
            # The OTP comes last, since it is what makes the folder a chip.
            for path in sorted(Path(scratch).iterdir(), key=lambda path: path.name == "otp.bin"):
                path.replace(folder / path.name)
    finally:
        if not existed and not any(folder.iterdir()):
            folder.rmdir()
