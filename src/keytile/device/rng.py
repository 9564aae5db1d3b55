"""Random bytes from the device's DRBG, and its entropy source. `Device.generate_key` makes keys."""

import struct
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from enum import IntEnum

from keytile.device.device import Device
from keytile.device.streams import sizes
from keytile.errors import InputError

_STATE_BYTES = 128
_SETTINGS, _STATUS = struct.Struct("<3H"), struct.Struct("<4HI")
_FAILURES = {2: "repetition count", 4: "adaptive proportion"}


class _Seeding(IntEnum):
    AS_SEEDED = 0
    RESEED = 1
    INSTANTIATE = 2


def random_bytes(
    device: Device, size: int, *, additional: bytes = b"", prediction_resistance: bool = False
) -> bytes:
    """Bytes from the instance that the entropy source seeds."""
    seeding = _Seeding.RESEED if prediction_resistance else _Seeding.AS_SEEDED
    return b"".join(
        _fetch(device, "random", each, [seeding], additional)
        for each in sizes(size, device.memory.chunk)
    )


def instantiate(device: Device, personalisation: bytes = b"") -> None:
    """Replaces that instance with a new one."""
    _fetch(device, "random", 0, [_Seeding.INSTANTIATE], personalisation)


class Drbg:
    """An instance that the caller seeds. The same seed gives the same bytes; it makes no keys."""

    def __init__(
        self, device: Device, entropy: bytes, nonce: bytes, personalisation: bytes = b""
    ) -> None:
        self._device, self._state = device, bytes(_STATE_BYTES)
        self._call("drbg_instantiate", entropy + nonce, personalisation)

    def reseed(self, entropy: bytes, additional: bytes = b"") -> None:
        """Mixes in 32 bytes of entropy or more."""
        self._call("drbg_reseed", entropy, additional)

    def generate(self, size: int, additional: bytes = b"") -> bytes:
        """One request, of 64 KiB at most."""
        return self._call("drbg_generate", bytes(size), additional)

    def _call(self, operation: str, data: bytes, extra: bytes) -> bytes:
        with self._device.memory as memory:
            buffers = [memory.put(self._state), memory.put(data), memory.put(extra)]
            self._device.service.call(operation, [self._device.path_code], buffers)
            self._state = memory.get(buffers[0])
            return memory.get(buffers[1])


@dataclass(frozen=True)
class Settings:
    """The health tests' cutoffs, and the clock cycles per sample."""

    repetition_cutoff: int
    proportion_cutoff: int
    period: int


@dataclass(frozen=True)
class Status:
    """The source's condition. The reseed counter is zero while the DRBG has no instance."""

    settings: Settings
    simulated: bool
    failures: tuple[str, ...]
    reseed_counter: int


def status(device: Device) -> Status:
    """Works after a failure too."""
    *settings, flags, counter = _STATUS.unpack(_fetch(device, "entropy_status", _STATUS.size))
    failures = tuple(name for bit, name in _FAILURES.items() if flags & bit)
    return Status(Settings(*settings), bool(flags & 1), failures, counter)


def restart(device: Device, settings: Settings | None = None) -> None:
    """Takes a failure back and runs the start-up test, with new settings if there are any."""
    try:
        packed = _SETTINGS.pack(*astuple(settings)) if settings else b""
    except struct.error:
        raise InputError("a setting must fit in 16 bits") from None
    with device.memory as memory:
        device.service.call("entropy_restart", [device.path_code], [memory.put(packed)])


def raw_samples(device: Device, size: int) -> bytes:
    """The source's samples, eight to a byte, the first in bit 0. They never seed anything."""
    return b"".join(
        _fetch(device, "entropy_read", each) for each in sizes(size, device.memory.chunk)
    )


def _fetch(
    device: Device, operation: str, size: int, values: Sequence[int] = (), extra: bytes = b""
) -> bytes:
    with device.memory as memory:
        output = memory.reserve(size)
        device.service.call(operation, [device.path_code, *values], [output, memory.put(extra)])
        return memory.get(output)
