"""The benchmarks of SHA-2, SHA-3, SHAKE and HMAC."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from keytile import codes, reference
from keytile.bench.rig import KERNELS, PATHS, Rig, Row
from keytile.config import Config
from keytile.device import csram, hashes
from keytile.device.hashes import FUNCTIONS, Function

_KIB = 1024

_TABLE_7 = {"sha224": 8400, "sha256": 8400, "sha384": 8900, "sha512": 8900}
"""The Crypto-Tile's payloads, in bits."""
_TABLE_7 |= {"sha3-224": 8100, "sha3-256": 8700, "sha3-384": 8300, "sha3-512": 8700}


def _hash(function: Function, rig: Rig, row: Row) -> float:
    device, data = rig.device(row), row.data(row.size or 0)
    before = device.cycles
    if row.via in PATHS:
        digest = hashes.digest(device, function.name, data)
    elif row.via == "csram":
        digest = csram.digest(device, function.name, data)
    else:
        with device.memory as memory:
            buffers = [memory.put(data), memory.reserve(function.size)]
            if row.via == "coupled":
                device.service.call("hash_coupled", [function.code], buffers)
            else:
                values = [function.code, codes.number("kernel", row.via)]
                device.service.call("hash_software", values, buffers)
            digest = memory.get(buffers[1])
    row.check(digest, reference.digest(function.name, data, function.size))
    return device.cycles - before


def _hmac(function: Function, rig: Rig, row: Row) -> float:
    device, data, secret = rig.device(row), row.data(row.size or 0), row.data(function.size, "key")
    with device.import_key("hmac", secret) as key:
        before = device.cycles
        row.check(
            hashes.hmac(key, function.name, data), reference.hmac(function.name, secret, data)
        )
        return device.cycles - before


def _hash_row(label: str, name: str, size: int) -> Row:
    vias = [*PATHS, *KERNELS * (not name.startswith("sha512-"))]
    if name in ("sha384", "sha512"):
        vias.remove("xcrypto")
    vias += ["coupled"] * name.startswith("sha3-") + ["csram"] * name.startswith(("sha3-", "shake"))
    return Row(
        label, f"Hash, {name.upper()}", partial(_hash, FUNCTIONS[name]), size=size, vias=tuple(vias)
    )


def _hmac_row(label: str, name: str, size: int) -> Row:
    measure = partial(_hmac, FUNCTIONS[name])
    return Row(label, f"MAC, HMAC-{name.upper()}", measure, size=size, vias=PATHS)


def algorithms() -> Iterator[Row]:
    """Every function and every HMAC, at 1 KiB."""
    for name, function in FUNCTIONS.items():
        yield _hash_row(name, name, _KIB)
        if not function.extendable:
            yield _hmac_row(f"hmac-{name}", name, _KIB)


def rows() -> Iterator[Row]:
    """The headline figures, then the Crypto-Tile's table."""
    for name in ("sha256", "sha512", "sha3-256"):
        yield _hash_row(f"{name}-64k", name, 64 * _KIB)
        yield replace(_hash_row(f"{name}-compact-64k", name, 64 * _KIB), config=Config.COMPACT)
    yield _hash_row("sha256-55", "sha256", 55)
    yield _hmac_row("hmac-sha256-55", "sha256", 55)
    for name, bits in _TABLE_7.items():
        for via in ("c", *PATHS):
            yield replace(_hash_row(f"table7:{name}:{via}", name, bits // 8), via=via)
