"""The assessments. Naming them needs none of the `leakage` extra."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from keytile.power import engines
from keytile.power.job import Job

RECORD = Path(__file__).with_name("recorded.csv")


@dataclass(frozen=True)
class Row:
    """An engine's job as a function of the input that varies, and how many traces to take."""

    name: str
    workload: str
    block: str
    traces: int
    draw: Callable[[Random], bytes]
    job: Callable[[bytes, Random], Job]
    key: bytes = b""
    """If there is one, CPA attacks it. Otherwise the row is a TVLA."""

    @property
    def most_traces(self) -> int:
        """As many as fit in a gigabyte or so."""
        return 8 * self.traces


def rows() -> list[Row]:
    """All of them."""
    key, message = Random("key").randbytes(16), Random("message").randbytes(32)

    def block(random: Random) -> bytes:
        return random.randbytes(16)

    def encrypt(block: bytes, _: Random) -> Job:
        return engines.aes("ecb", key, block)

    return [
        Row("aes-cpa", "AES-128's key, from known blocks", "aes", 20_000, block, encrypt, key),
        Row("aes-tvla", "AES-128, a fixed block against random ones", "aes", 2048, block, encrypt),
        Row(
            "hmac-tvla",
            "HMAC-SHA-256, a fixed key against random ones",
            "hash",
            2048,
            lambda random: random.randbytes(32),
            lambda key, _: engines.hmac(key, message),
        ),
        Row(
            "p256-tvla",
            "P-256's public key, a fixed scalar against random ones",
            "pubkey",
            128,
            engines.p256_scalar,
            engines.p256_public,
        ),
    ]
