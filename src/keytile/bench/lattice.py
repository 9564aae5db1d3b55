"""The benchmarks of ML-KEM and ML-DSA."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from keytile import lattices, reference
from keytile.bench.rig import PATHS, Rig, Row
from keytile.config import Config
from keytile.device import lattice, rng
from keytile.device.device import Device, Key
from keytile.lattices import Dsa, Kem, ParameterSet

_MESSAGE_BYTES = 64
_SIGNATURES = 200
"""A signature takes a random number of attempts, so its figure is a mean."""

_T = TypeVar("_T")


def _timed(device: Device, call: Callable[[], _T]) -> tuple[int, _T]:
    """Whatever came before has had the time to wipe the engine."""
    rng.random_bytes(device, 4096)  # The DRBG also seeds itself on first use.
    before = device.cycles
    result = call()
    return device.cycles - before, result


def _seed(rig: Rig, row: Row, chosen: ParameterSet) -> Key:
    """All zeros for ML-DSA, so that its mean is one that others can repeat."""
    seed = bytes(32) if isinstance(chosen, Dsa) else row.data(chosen.seed_bytes, "seed")
    return rig.device(row).import_key(chosen.name, seed, exportable=True)


def _key_pair(chosen: ParameterSet, rig: Rig, row: Row) -> float:
    with _seed(rig, row, chosen) as seed:
        cycles, (public, expanded) = _timed(seed.device, partial(lattice.expand, seed))
        row.check(public.data, reference.lattice_public_key(chosen, seed.export()))
        if isinstance(chosen, Kem):
            secret, ciphertext = reference.encapsulate(chosen, public.data)
            row.check(lattice.decapsulate(expanded, ciphertext), secret)
        else:
            signature = lattice.sign(expanded, b"")
            row.check(reference.ml_dsa_accepts(chosen, public.data, b"", signature), True)
    return cycles


def _encapsulate(kem: Kem, rig: Rig, row: Row) -> float:
    device, seed = rig.device(row), row.data(kem.seed_bytes)
    public = lattice.PublicKey(device, kem.name, reference.lattice_public_key(kem, seed))
    cycles, (secret, ciphertext) = _timed(device, public.encapsulate)
    row.check(secret, reference.decapsulate(kem, seed, ciphertext))
    return cycles


def _decapsulate(kem: Kem, from_seed: bool, rig: Rig, row: Row) -> float:
    with _seed(rig, row, kem) as seed:
        public, expanded = lattice.expand(seed)
        expected, ciphertext = reference.encapsulate(kem, public.data)
        key: lattice.PrivateKey = seed if from_seed else expanded
        cycles, secret = _timed(seed.device, partial(lattice.decapsulate, key, ciphertext))
    row.check(secret, expected)
    return cycles


def _sign(dsa: Dsa, from_seed: bool, rig: Rig, row: Row) -> float:
    total = 0
    with _seed(rig, row, dsa) as seed:
        public, expanded = lattice.expand(seed)
        key: lattice.PrivateKey = seed if from_seed else expanded
        for number in range(_SIGNATURES):
            message = number.to_bytes(max(row.size or 0, 1), "little")
            sign = partial(lattice.sign_deterministic, key, message)
            cycles, signature = _timed(seed.device, sign)
            row.check(reference.ml_dsa_accepts(dsa, public.data, message, signature), True)
            total += cycles
    return round(total / _SIGNATURES)


def _verify(dsa: Dsa, rig: Rig, row: Row) -> float:
    """The signature is the device's own, since OpenSSL's would differ from run to run."""
    message = row.data(row.size or 0)
    with _seed(rig, row, dsa) as seed:
        public, signature = lattice.public_key(seed), lattice.sign_deterministic(seed, message)
    row.check(reference.ml_dsa_accepts(dsa, public.data, message, signature), True)
    return _timed(public.device, partial(public.verify, message, signature))[0]


def _operations(chosen: ParameterSet) -> Iterator[Row]:
    def row(name: str, what: str, measure: Callable[[Rig, Row], float], size: int = 0) -> Row:
        name, workload = f"{chosen.name.replace('_', '')}-{name}", f"{chosen.title}: {what}"
        return Row(name, workload, measure, size=size or None, vias=PATHS)

    yield row("keygen", "public and expanded key from a seed", partial(_key_pair, chosen))
    if isinstance(chosen, Kem):
        yield row("encaps", "encapsulate", partial(_encapsulate, chosen))
        yield row("decaps", "decapsulate, expanded key", partial(_decapsulate, chosen, False))
        yield row("decaps-seed", "decapsulate, seed in a slot", partial(_decapsulate, chosen, True))
        return
    for name, what, from_seed in (("sign", "expanded key", False), ("sign-seed", "seed", True)):
        what = f"mean of {_SIGNATURES} deterministic signatures, {what}"
        yield replace(row(name, what, partial(_sign, chosen, from_seed), _MESSAGE_BYTES), slow=True)
    yield row("verify", "verify", partial(_verify, chosen), _MESSAGE_BYTES)


def rows() -> Iterator[Row]:
    """Each parameter set's operations, and the largest sets' on `compact` too."""
    for chosen in lattices.SETS.values():
        yield from _operations(chosen)
    for name in ("ml_kem_1024", "ml_dsa_87"):
        for row in _operations(lattices.SETS[name]):
            if row.name != "mldsa87-sign-seed":
                yield replace(row, name=f"{row.name}-compact", config=Config.COMPACT)
