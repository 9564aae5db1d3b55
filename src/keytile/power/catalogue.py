"""The operations whose energy is measured, and how."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

from keytile.power import engines, levels, recryptor
from keytile.power.circuit import UNITS_PER_PJ
from keytile.power.job import Job
from keytile.power.simulator import CORES, Simulator

RECORD = Path(__file__).with_name("recorded.csv")

RAM_PJ_PER_BIT = 0.3
"""An assumption, since the library has no RAM: a bit line of about 0.1 pF, charged to 1.8 V."""

_JOBS = 16
_KIB = 1024


@dataclass(frozen=True)
class Energy:
    """The mean of an operation. `nj` is the cells' alone, and `mw` is that at the block's clock."""

    cycles: int
    nj: float
    mw: float
    ram_bits: int
    ram_nj: float


@dataclass(frozen=True)
class Row:
    """An operation on a block, with a maker of random jobs."""

    name: str
    workload: str
    block: str
    job: Callable[[Random], Job]

    def measure(self, simulator: Simulator) -> Energy:
        """Runs it on seeded data. Raises CheckError unless every answer is right."""
        random = Random(self.name)
        traces = simulator.run([self.job(random) for _ in range(_JOBS)])
        marked = self.block in CORES
        windows = [(t, slice(*t.beat_cycles[:2]) if marked else slice(None)) for t in traces]
        cycles = fmean(len(trace.energy[window]) for trace, window in windows)
        ram_bits = fmean(sum(trace.ram_bits[window]) for trace, window in windows)
        switching = fmean(sum(trace.energy[window]) for trace, window in windows) / UNITS_PER_PJ
        ns = cycles * simulator.period
        pj = switching + simulator.leakage_nw * ns * 1e-6
        nj, mw, ram_nj = (
            float(f"{figure:.4g}")
            for figure in (pj / 1e3, pj / ns, ram_bits * RAM_PJ_PER_BIT / 1e3)
        )
        return Energy(round(cycles), nj, mw, round(ram_bits), ram_nj)


def rows() -> list[Row]:
    """All of them, block by block."""
    return [*_symmetric(), *_public_key(), *_levels(), *_recryptor()]


def _symmetric() -> Iterator[Row]:
    def aes(mode: str, key: int, size: int, iv: int, random: Random) -> Job:
        return engines.aes(mode, *map(random.randbytes, (key, size, iv)))

    def digest(name: str, random: Random) -> Job:
        return engines.digest(name, random.randbytes(4 * _KIB))

    def hmac(random: Random) -> Job:
        return engines.hmac(random.randbytes(32), random.randbytes(32))

    def drbg(random: Random) -> Job:
        return engines.drbg(random.randbytes(48), 4 * _KIB)

    yield Row(
        "aes128-block", "Expand a key, encrypt a block", "aes", partial(aes, "ecb", 16, 16, 0)
    )
    for bits, mode, iv in ((128, "ctr", 16), (128, "gcm", 12), (256, "gcm", 12)):
        job = partial(aes, mode, bits // 8, 4 * _KIB, iv)
        yield Row(f"aes{bits}-{mode}-4k", "Encrypt 4 KiB", "aes", job)
    for name in ("sha256", "sha512", "sha3_256"):
        yield Row(f"{name.replace('_', '-')}-4k", "Hash 4 KiB", "hash", partial(digest, name))
    yield Row("hmac-sha256-32", "Authenticate 32 bytes", "hash", hmac)
    yield Row("drbg-4k", "Instantiate from a given seed, generate 4 KiB", "rng", drbg)


def _public_key() -> Iterator[Row]:
    yield Row("p256-sign", "Sign a digest", "pubkey", engines.p256_sign)
    yield Row("p256-verify", "Verify a digest's signature", "pubkey", engines.p256_verify)
    yield Row("x25519", "Agree on a secret", "pubkey", engines.x25519)
    yield Row("mlkem768-encapsulate", "Encapsulate", "lattice", engines.ml_kem_encapsulate)
    yield Row("mlkem768-decapsulate", "Decapsulate, by seed", "lattice", engines.ml_kem_decapsulate)
    yield Row("mldsa65-keygen", "Derive the public key", "lattice", engines.ml_dsa_key_pair)


def _levels() -> Iterator[Row]:
    for name, (workload, vias) in levels.ALGORITHMS.items():
        for via in vias:
            level, job = levels.LEVELS[via], partial(levels.job, name, via)
            yield Row(f"{name}:{via}", f"{workload}: {level.label}", level.core, job)


def _recryptor() -> Iterator[Row]:
    functions = {
        "aes128": ("Expand a key, encrypt a block", recryptor.aes128),
        "gf233": ("Multiply and reduce in GF(2^233)", recryptor.multiply),
        "keccak1600": ("One permutation", recryptor.keccak),
    }
    for name, (workload, job) in functions.items():
        yield Row(
            f"csram-{name}", f"{workload}, in the bank", "core+csram", partial(job, in_c=False)
        )
        yield Row(
            f"csram-{name}:c", f"{workload}, in plain C", "core+csram", partial(job, in_c=True)
        )
