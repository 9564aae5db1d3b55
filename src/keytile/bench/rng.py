"""The benchmarks of the DRBG."""

from collections.abc import Iterator

from keytile.bench.rig import PATHS, Rig, Row
from keytile.device import rng
from keytile.device.device import Device

_PIECE = 16


def _seeded(rig: Rig, row: Row) -> Device:
    """Like a key in its slot, the instance is there before the clock starts."""
    device = rig.device(row)
    rng.instantiate(device)
    return device


def _generate(rig: Rig, row: Row) -> float:
    """Nobody can know the right bytes, so the check is that all came and that none repeat."""
    device, size = _seeded(rig, row), row.size or 0
    before = device.cycles
    data = rng.random_bytes(device, size)
    cycles = device.cycles - before
    pieces = [data[start : start + _PIECE] for start in range(0, size - _PIECE + 1, _PIECE)]
    row.check(len(set(pieces) - {bytes(_PIECE)}), size // _PIECE)
    return cycles


def _key(rig: Rig, row: Row) -> float:
    device = _seeded(rig, row)
    before = device.cycles
    with device.generate_key("aes_gcm", 32, exportable=True) as key:
        cycles = device.cycles - before
        row.check(any(key.export()), True)
    return cycles


def _instantiate(rig: Rig, row: Row) -> float:
    device = rig.device(row)
    before = device.cycles
    rng.instantiate(device)
    cycles = device.cycles - before
    row.check(rng.status(device).reseed_counter, 1)
    return cycles


def algorithms() -> Iterator[Row]:
    """The DRBG, at 1 KiB."""
    yield Row("drbg", "Generate, Hash_DRBG", _generate, size=1024, vias=PATHS)


def rows() -> Iterator[Row]:
    """A long request, a short one, and what the first of all adds."""
    yield Row("drbg-4k", "Generate, Hash_DRBG", _generate, size=4096, vias=PATHS)
    yield Row("drbg-key", "Generate a 32-byte key into a slot", _key)
    yield Row("drbg-instantiate", "Test the source and seed Hash_DRBG from it", _instantiate)
