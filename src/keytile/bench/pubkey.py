"""The benchmarks of the curves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from keytile import curves, reference
from keytile.bench import peers
from keytile.bench.rig import PATHS, Rig, Row
from keytile.build import firmware
from keytile.build.tree import FIRMWARE
from keytile.config import Config
from keytile.curves import Curve
from keytile.device import hashes, pubkey, rng
from keytile.device.program import run_program

_ED25519_BYTES = 64
_TABLE_8_BYTES = 128
"""The paper does not give its messages' length. This is that of NIST's vectors."""

_MBEDTLS_FILES = ["bignum", "bignum_core", "constant_time", "ecdsa", "ecp", "ecp_curves"]
_MBEDTLS_FILES += ["asn1parse", "asn1write", "platform_util", "sha256", "sha512"]
_MBEDTLS_CYCLES = 1_000_000_000


def _secret(row: Row, curve: Curve, label: str = "key") -> bytes:
    """Below every order."""
    return b"\1" + row.data(curve.size - 1, label)


@dataclass(frozen=True)
class _Signature:
    """Times `kt_pubkey_sign` or `kt_pubkey_verify`. With a `hash`, also `kt_hash` before it."""

    curve: Curve
    verify: bool
    hash: str = ""

    def row(self, name: str) -> Row:
        verb = "Verify" if self.verify else "Sign"
        if not self.curve.is_weierstrass:
            return Row(name, f"{verb}, Ed25519", self, size=_ED25519_BYTES, vias=PATHS)
        workload = f"{verb}, ECDSA on {self.curve.title}"
        if self.hash:
            workload += f" with {self.hash.upper()}"
            return Row(name, workload, self, size=_TABLE_8_BYTES, vias=("c", *PATHS))
        return Row(name, f"{workload} over a digest", self, vias=PATHS)

    def __call__(self, rig: Rig, row: Row) -> float:
        curve, secret = self.curve, _secret(row, self.curve)
        message = row.data(32 if row.size is None else row.size)
        signed = reference.digest(self.hash, message) if self.hash else message
        point, signature = (
            reference.public_key(curve, secret),
            reference.sign(curve, secret, signed),
        )
        run = self._in_software if row.via == "c" else self._on_the_tile
        cycles, signature = run(rig, row, secret, point, message, signature)
        row.check(reference.accepts(curve, point, signed, signature), True)
        return cycles

    def _on_the_tile(
        self, rig: Rig, row: Row, secret: bytes, point: bytes, message: bytes, signature: bytes
    ) -> tuple[int, bytes]:
        device = rig.device(row)
        rng.random_bytes(device, 1)  # The DRBG seeds itself on first use.
        with device.import_key(self.curve.signing, secret) as key:
            before = device.cycles
            signed = hashes.digest(device, self.hash, message) if self.hash else message
            if self.verify:
                pubkey.PublicKey(device, key.purpose, point).verify(signed, signature)
            else:
                signature = pubkey.sign(key, signed)
            return device.cycles - before, signature

    def _in_software(
        self, _: Rig, row: Row, secret: bytes, point: bytes, message: bytes, signature: bytes
    ) -> tuple[int, bytes]:
        library = peers.mbedtls()
        files = [library / "library" / f"{name}.c" for name in _MBEDTLS_FILES]
        files += sorted((FIRMWARE / "peers" / "mbedtls").iterdir())
        strings = {"KEY": secret, "POINT": point, "MESSAGE": message, "SIGNATURE": signature}
        settings = {
            name: '"' + re.sub("(..)", r"\\x\1", s.hex()) + '"' for name, s in strings.items()
        }
        settings |= {
            "MBEDTLS_CONFIG_FILE": '"ecdsa_config.h"',
            "CURVE": f"MBEDTLS_ECP_DP_{self.curve.openssl.upper()}",
            "HASH_BITS": self.hash.removeprefix("sha"),
            "VERIFY": str(int(self.verify)),
        }
        options = [f"-I{library / 'include'}", *(f"-D{n}={value}" for n, value in settings.items())]
        output = bytearray()
        program = firmware.cached(files, options)
        row.check(run_program(program, output.extend, row.config, _MBEDTLS_CYCLES).status, 0)
        cycles, result = output.decode().split()
        return int(cycles), bytes.fromhex(result)


@dataclass(frozen=True)
class _Agreement:
    """Times `kt_pubkey_agree`, or `kt_pubkey_public` if there is no peer."""

    curve: Curve
    peer: bool = True

    def __call__(self, rig: Rig, row: Row) -> float:
        curve, device, secret = self.curve, rig.device(row), _secret(row, self.curve)
        point = reference.public_key(curve, _secret(row, curve, "peer") if self.peer else secret)
        expected = reference.agree(curve, secret, point) if self.peer else point
        rng.random_bytes(device, 1)
        with device.import_key(curve.agreement or curve.signing, secret, exportable=True) as key:
            before = device.cycles
            row.check(
                pubkey.agree(key, point) if self.peer else pubkey.public_key(key).point, expected
            )
            return device.cycles - before


def _operations(curve: Curve) -> Iterator[Row]:
    if curve.signing:
        yield _Signature(curve, False).row(f"{curve.name}-sign")
        yield _Signature(curve, True).row(f"{curve.name}-verify")
    if curve.agreement:
        name = f"{curve.name}-ecdh" if curve.is_weierstrass else curve.name
        yield Row(name, f"Shared secret, {curve.title}", _Agreement(curve), vias=PATHS)
    workload = f"Public key, {curve.title}"
    yield Row(f"{curve.name}-public", workload, _Agreement(curve, peer=False), vias=PATHS)


def rows() -> Iterator[Row]:
    """Each curve's operations, P-256's on `compact` too, then the Crypto-Tile's Table 8."""
    for curve in curves.CURVES:
        yield from _operations(curve)
    for row in _operations(curves.P256):
        yield replace(row, name=f"{row.name}-compact", config=Config.COMPACT)

    # Software takes minutes to simulate, and the hash is a small part of that, so one will do.
    for curve, bits, verify in product((curves.P256, curves.P521), (224, 256, 384, 512), (0, 1)):
        operation = _Signature(curve, bool(verify), f"sha{bits}")
        name = f"table8:{curve.name}-sha{bits}-{'verify' if verify else 'sign'}"
        for via in ("c", *PATHS) if bits == 256 else PATHS:
            yield replace(operation.row(f"{name}:{via}"), via=via, slow=via == "c")
