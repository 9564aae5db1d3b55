"""The files that commands read and write. `-` is standard input or output."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from keytile.errors import InputError

STANDARD_OUTPUT = ("-", "/dev/stdout")


class Source:
    """Bytes to read once, in order."""

    def __init__(self, name: str, file: IO[bytes], cleanup: ExitStack) -> None:
        self.name, self._file, self._cleanup = name, file, cleanup
        self.on_read: Callable[[int], object] = lambda size: None

    @property
    def is_file(self) -> bool:
        """Whether the length is known without reading. Files in /proc claim to be empty."""
        status = os.fstat(self._file.fileno())
        return stat.S_ISREG(status.st_mode) and status.st_size > 0

    def remaining(self) -> int:
        """The bytes left. To count them, a pipe is copied to a private temporary file."""
        if not self.is_file:
            copy = self._cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            shutil.copyfileobj(self._file, copy)
            copy.seek(0)
            self._file = copy
        return os.fstat(self._file.fileno()).st_size - self._file.tell()

    def read(self, size: int) -> bytes:
        """Fewer than `size` bytes only at the end."""
        data = self._file.read(size)
        self.on_read(len(data))
        return data

    def chunks(self, size: int) -> Iterator[bytes]:
        """All that is left."""
        return iter(lambda: self.read(size), b"")


@contextmanager
def open_source(name: str, progress: bool = False) -> Iterator[Source]:
    """Opens an input. With `progress`, a terminal shows a bar if reading it takes long."""
    with ExitStack() as cleanup:
        if name == "-":
            if sys.stdin is None:
                raise InputError("standard input is closed")
            source = Source("standard input", sys.stdin.buffer, cleanup)
        else:
            source = Source(name, cleanup.enter_context(Path(name).open("rb")), cleanup)
        if progress and sys.stderr.isatty():
            from tqdm import tqdm  # Slow to import, and scripts never need it.

            total = source.remaining() if source.is_file else None
            bar = tqdm(total=total, unit="B", unit_scale=True, delay=1, leave=False)
            source.on_read = cleanup.enter_context(bar).update
        yield source


@contextmanager
def source_of(data: bytes, name: str) -> Iterator[Source]:
    """Bytes that are already in memory, as an input."""
    with ExitStack() as cleanup:
        file = cleanup.enter_context(tempfile.TemporaryFile())
        file.write(data)
        file.seek(0)
        yield Source(name, file, cleanup)


@contextmanager
def open_output(name: str, *, private: bool = False, replace: bool = True) -> Iterator[IO[bytes]]:
    """Collects an output, which appears only if the block succeeds.

    A file is renamed into place. A `private` one has mode 0600, and nothing of a private output
    reaches a pipe or a device before the end either.
    """
    # Renaming onto /dev/stdout's file would lose what a shell's `>>` meant to keep.
    name = "-" if name in STANDARD_OUTPUT else name
    path = Path(name)
    if name == "-" or (path.exists() and not path.is_file()):
        with ExitStack() as cleanup:
            stream = sys.stdout.buffer if name == "-" else cleanup.enter_context(path.open("wb"))
            spool = cleanup.enter_context(tempfile.TemporaryFile()) if private else stream
            yield spool
            if private:
                spool.seek(0)
                shutil.copyfileobj(spool, stream)
            stream.flush()
        return

    path = path.resolve()
    if path.exists() and not replace:
        raise InputError(f"{name} exists; --force replaces it")
    try:
        descriptor, temporary = tempfile.mkstemp(prefix=".keytile-", dir=path.parent)
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror}") from error
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
            if not private:
                os.fchmod(descriptor, _public_mode(path))
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)


def _public_mode(path: Path) -> int:
    """The mode that a shell's `>` would leave."""
    if path.exists():
        return stat.S_IMODE(path.stat().st_mode)
    umask = os.umask(0o077)
    os.umask(umask)
    return 0o666 & ~umask
