"""What the PSA Crypto API costs over the drivers."""

import functools
from collections.abc import Iterator

from keytile import reference
from keytile.bench.rig import Rig, Row
from keytile.build import firmware
from keytile.build.tree import FIRMWARE
from keytile.config import Config
from keytile.device.program import run_program

_WORK = {"sha256": "SHA-256", "hmac": "HMAC-SHA-256", "ctr": "AES-128-CTR", "gcm": "AES-128-GCM"}
_SIZES = {"64": 64, "16k": 16384}


def rows() -> Iterator[Row]:
    """Each one-shot call, beside the driver's call that does the same."""
    for name, work in _WORK.items():
        for label, size in _SIZES.items():
            for suffix, caller in {"": "PSA", ":driver": "the driver"}.items():
                measure = functools.partial(_measure, name, suffix, size)
                yield Row(
                    f"psa-{name}-{label}{suffix}", f"{work} of {size:,} B by {caller}", measure
                )


def _expected(name: str, text: bytes) -> bytes:
    key = bytes(16)
    return {
        "sha256": reference.digest("sha256", text),
        "hmac": reference.hmac("sha256", key, text),
        "ctr": reference.aes("ctr", key, text, bytes(16)),
        "gcm": reference.aes("gcm", key, text, bytes(12)),
    }[name]


@functools.cache
def _lines(size: int, config: Config) -> dict[str, list[str]]:
    options = [*firmware.STRICT, f"-DBYTES={size}"]
    program, output = firmware.cached([FIRMWARE / "peers" / "psa" / "main.c"], options), bytearray()
    run_program(program, output.extend, config)
    return {name: rest for name, *rest in map(str.split, output.decode().splitlines())}


def _measure(name: str, suffix: str, size: int, _: Rig, row: Row) -> float:
    cycles, ending = _lines(size, row.config)[name + suffix]
    row.check(ending, _expected(name, bytes(size))[-16:].hex())
    return int(cycles)
