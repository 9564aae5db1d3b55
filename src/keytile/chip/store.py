"""A chip's persistent keys: files that only that chip can unwrap."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from keytile import codes, files
from keytile.device import vault
from keytile.device.device import Device, Key
from keytile.errors import CheckError, InputError

_HEADER = struct.Struct("<4sBBH")
_EXPORTABLE = 4
_NAME = re.compile(r"\w[\w.-]{0,63}")


@dataclass(frozen=True)
class StoredKey:
    """A wrapped key, and what it says of itself. Only `load` shows that to be true."""

    name: str
    purpose: str
    size: int
    exportable: bool
    wrapped: bytes = field(repr=False)

    def __len__(self) -> int:
        return self.size

    def load(self, device: Device, purpose: str) -> Key:
        """Puts it in a slot, if that is its purpose."""
        if purpose != self.purpose:
            raise InputError(f"the stored key {self.name} is for {self.purpose}, not for {purpose}")
        try:
            return vault.unwrap(vault.storage_key(device), self.wrapped)
        except CheckError:
            raise CheckError(f"the stored key {self.name} is damaged, or another chip's") from None


class Store:
    """The folder `keys` of a chip. A key pair has its public half there too, in PEM."""

    def __init__(self, chip: Path) -> None:
        if not (chip / "otp.bin").is_file():
            raise InputError(f"{chip} is not a chip's folder; `keytile provision` makes one")
        self._folder = chip / "keys"

    def __iter__(self) -> Iterator[str]:
        """The names. A file that no name stands for, such as macOS's `._disk.key`, is no key."""
        return filter(_NAME.fullmatch, sorted(path.stem for path in self._folder.glob("*.key")))

    def __getitem__(self, name: str) -> StoredKey:
        path = self._existing(name)
        with path.open("rb") as file:
            wrapped = file.read(1024)
        magic, purpose, flags, size = _HEADER.unpack_from(wrapped.ljust(_HEADER.size))
        purposes = {number: text for text, (number, _) in codes.enums()["purpose"].items()}
        if magic != b"KTW\1" or purpose not in purposes:
            raise InputError(f"{path} is not a wrapped key of a version that is known")
        return StoredKey(name, purposes[purpose], size, bool(flags & _EXPORTABLE), wrapped)

    def public_file(self, name: str) -> Path:
        """Where a key pair's public half is."""
        return self._path(name).with_suffix(".pub")

    def check_free(self, name: str) -> None:
        """Raises `InputError` if `put` would replace a key."""
        if self._path(name).exists():
            raise InputError(f"the chip has a key named {name}; `keytile keys delete` removes it")

    def put(self, name: str, key: Key, public: bytes = b"") -> None:
        """Stores a key under a new name."""
        wrapped = vault.wrap(vault.storage_key(key.device), key)
        self._folder.mkdir(exist_ok=True)
        with self._lock():
            self.check_free(name)
            self.public_file(name).unlink(missing_ok=True)
            if public:
                with files.open_output(str(self.public_file(name))) as file:
                    file.write(public)
            with files.open_output(str(self._path(name)), private=True) as file:
                file.write(wrapped)

    def delete(self, name: str) -> None:
        """Removes its files. A copy of them would still unwrap."""
        self._existing(name).unlink()
        self.public_file(name).unlink(missing_ok=True)

    def _lock(self) -> FileLock:
        return FileLock(self._folder / ".lock")

    def _path(self, name: str) -> Path:
        if not _NAME.fullmatch(name):
            raise InputError(
                "a key's name has up to 64 letters, digits, dots, dashes and underscores"
            )
        return self._folder / f"{name}.key"

    def _existing(self, name: str) -> Path:
        if not self._path(name).is_file():
            raise InputError(f"the chip has no key named {name}")
        return self._path(name)
