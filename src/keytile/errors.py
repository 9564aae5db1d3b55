"""The errors that users see. A message is one line, names the cause and never holds a key."""


class KeytileError(Exception):
    """The base of every error that Keytile raises on purpose."""

    exit_status = 3


class CheckError(KeytileError):
    """A tag, a vector or a recorded figure did not check out."""

    exit_status = 1


class InputError(KeytileError):
    """The caller's arguments or files cannot be used."""

    exit_status = 2


class DeviceError(KeytileError):
    """The device faulted or did not answer."""


class ToolError(KeytileError):
    """A compiler or another outside tool is missing or failed."""


class BuildError(KeytileError):
    """A program did not compile or link."""
