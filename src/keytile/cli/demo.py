"""`keytile demo`: each engine on real data, checked against OpenSSL."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain

from keytile import curves, lattices, reference
from keytile.build.tree import RTL
from keytile.ciphers import CIPHERS
from keytile.cli.command import Commands, Outcome, add_command
from keytile.cli.devices import open_device
from keytile.device import aes, hashes, lattice, pubkey, rng
from keytile.device.device import Device, Key
from keytile.errors import CheckError

_SIZE = 32 * 1024


@dataclass(frozen=True)
class _Step:
    """A stop on the tour. Only `run` is timed, and it must return `expected`, if there is one."""

    name: str
    run: Callable[[], object]
    expected: object
    size: int = 0


def register(commands: Commands) -> None:
    """Adds the command."""
    add_command(commands, "demo", "Take a short tour of the hardware", _demo, device=True)


def _demo(arguments: argparse.Namespace) -> Outcome:
    data = b"".join(path.read_bytes() for path in sorted(RTL.rglob("*.sv")))[:_SIZE]
    lines = [f"Keytile ({arguments.config}), simulated cycle by cycle, on its own source code:", ""]
    steps = {}
    with open_device(arguments) as device:
        for step in chain(
            _aes(device, data),
            _hashes(device, data),
            _random(device),
            _curves(device, data),
            _lattices(device, data),
        ):
            before = device.cycles
            result = step.run()
            if step.expected is not None and result != step.expected:
                raise CheckError(f"{step.name}: the result is not OpenSSL's")
            cycles = steps[step.name] = device.cycles - before
            rate = f"{step.size / cycles:5.1f} bytes per cycle" if step.size else ""
            lines.append(f"  {step.name:42}{cycles:>9,} cycles  {rate}".rstrip())
    lines += [
        "",
        "OpenSSL agrees with all but the random bytes. Next: keytile run examples/aes_gcm.c",
    ]
    return Outcome("\n".join(lines), {"steps": steps, "cycles": device.cycles})


def _aes(device: Device, data: bytes) -> Iterator[_Step]:
    size = f"{len(data) // 1024} KiB"
    for name in ("aes-256-gcm", "aes-256-xts", "aes-128-cbc"):
        cipher = CIPHERS[name]
        secret, iv = (rng.random_bytes(device, n) for n in (cipher.key_bytes, cipher.iv_bytes))
        sealed = reference.aes(cipher.mode, secret, data, iv)
        with device.import_key(cipher.purpose, secret) as key:
            encrypt = partial(aes.encrypt, key, data, iv=iv)
            yield _Step(f"{name.upper()}, encrypt {size}", encrypt, sealed, len(data))
            decrypt = partial(aes.decrypt, key, sealed, iv=iv)
            yield _Step(f"{name.upper()}, decrypt {size}", decrypt, data, len(data))


def _hashes(device: Device, data: bytes) -> Iterator[_Step]:
    size = f"{len(data) // 1024} KiB"
    for name, title in (("sha256", "SHA-256"), ("sha512", "SHA-512"), ("sha3-256", "SHA3-256")):
        digest = partial(hashes.digest, device, name, data)
        yield _Step(f"{title}, hash {size}", digest, reference.digest(name, data), len(data))
    with device.generate_key("hmac", 32, exportable=True) as key:
        tag = reference.hmac("sha256", key.export(), data)
        mac = partial(hashes.hmac, key, "sha256", data)
        yield _Step(f"HMAC-SHA-256, authenticate {size}", mac, tag, len(data))


def _random(device: Device) -> Iterator[_Step]:
    yield _Step(
        "Hash_DRBG, 4 KiB from simulated rings", partial(rng.random_bytes, device, 4096), None, 4096
    )


def _curves(device: Device, data: bytes) -> Iterator[_Step]:
    digest = hashes.digest(device, "sha256", data)
    for curve, title in ((curves.P256, "ECDSA on P-256"), (curves.ED25519, "Ed25519")):
        with pubkey.generate(device, curve.signing, exportable=True) as key:
            signer, theirs = pubkey.public_key(key), reference.sign(curve, key.export(), digest)
            sign = partial(_openssl_accepts, curve, key, signer.point, digest)
            yield _Step(f"{title}, sign a digest", sign, True)
            yield _Step(f"{title}, verify OpenSSL's", partial(signer.verify, digest, theirs), None)
    with pubkey.generate(device, "x25519", exportable=True) as key:
        peer = reference.public_key(curves.X25519, digest)
        secret = reference.agree(curves.X25519, key.export(), peer)
        yield _Step("X25519, agree on a secret", partial(pubkey.agree, key, peer), secret)


def _lattices(device: Device, data: bytes) -> Iterator[_Step]:
    kem, dsa = lattices.KEMS[-1], lattices.DSAS[-1]
    with lattice.generate(device, kem.name, exportable=True) as key:
        secret, ciphertext = reference.encapsulate(kem, lattice.public_key(key).data)
        decapsulate = partial(lattice.decapsulate, key, ciphertext)
        yield _Step(f"{kem.title}, decapsulate OpenSSL's", decapsulate, secret)
    with lattice.generate(device, dsa.name, exportable=True) as key:
        signer, theirs = lattice.public_key(key), reference.ml_dsa_sign(dsa, key.export(), data)
        size = f"{len(data) // 1024} KiB"
        accepts = partial(reference.ml_dsa_accepts, dsa, signer.data, data)
        yield _Step(f"{dsa.title}, sign {size}", lambda: accepts(lattice.sign(key, data)), True)
        yield _Step(f"{dsa.title}, verify OpenSSL's", partial(signer.verify, data, theirs), None)


def _openssl_accepts(curve: curves.Curve, key: Key, point: bytes, digest: bytes) -> bool:
    return reference.accepts(curve, point, digest, pubkey.sign(key, digest))
