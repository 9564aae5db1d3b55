"""Every feature as a job with seeded inputs, and how a reference judges its result."""

import random
from dataclasses import dataclass
from functools import cached_property

from keytile import curves, lattices, reference

SIZES = (1, 1027, 1_040_003, 10_485_763)
"""Odd, and in no benchmark."""

_MODES = ("ecb", "cbc", "cfb", "ofb", "ctr", "xts", "ccm", "gcm")
_SIGNERS = ("ecdsa_p256", "ed25519", "ml_dsa_65")

SIZED = (
    *(("encrypt", f"aes_{mode}") for mode in _MODES),
    ("decrypt", "aes_gcm"),
    ("mac", "aes_cmac"),
    ("mac", "hmac"),
    *(("hash", name) for name in ("sha256", "sha512", "sha3-256", "shake256")),
    ("random", "drbg"),
    *((action, signer) for action in ("sign", "verify") for signer in _SIGNERS),
)
UNSIZED = (
    *(("keygen", name) for name in ("ecdsa_p384", "x25519", "ml_kem_768", "ml_dsa_44")),
    *(("derive", name) for name in ("ecdh_p256", "x25519")),
    *((action, "ml_kem_768") for action in ("encapsulate", "decapsulate")),
)


@dataclass(frozen=True)
class Job:
    """`algorithm` is a key's purpose or a hash function. Keys have 32 bytes; HMAC is on SHA-256."""

    action: str
    algorithm: str
    size: int = 0

    @property
    def mode(self):
        return self.algorithm.removeprefix("aes_")

    @property
    def lattice(self):
        return lattices.SETS.get(self.algorithm)

    @property
    def curve(self):
        return curves.for_purpose(self.algorithm)

    @cached_property
    def message(self):
        whole = self.mode in ("ecb", "cbc") or (self.mode == "xts" and self.size < 16)
        return random.Random(1).randbytes(self.size + (-self.size % 16 if whole else 0))

    @property
    def secret(self):
        return random.Random(2).randbytes(self.lattice.seed_bytes if self.lattice else 32)

    @property
    def iv(self):
        return bytes(range({"ecb": 0, "cmac": 0, "ccm": 7, "gcm": 12}.get(self.mode, 16)))

    @cached_property
    def public(self):
        """The public key of `secret`. In `derive` it is the peer's too."""
        if self.lattice:
            return reference.lattice_public_key(self.lattice, self.secret)
        return reference.public_key(self.curve, self.secret)

    @cached_property
    def given(self):
        """What the reference has made for the job to open or to check."""
        if self.action == "decrypt":
            return reference.aes(self.mode, self.secret, self.message, self.iv)
        if self.action == "decapsulate":
            return reference.encapsulate(self.lattice, self.public)[1]
        if self.action == "verify" and self.lattice:
            return reference.ml_dsa_sign(self.lattice, self.secret, self.message)
        if self.action == "verify":
            return reference.sign(self.curve, self.secret, self._signed)
        return b""

    @property
    def _signed(self):
        return (
            self.message
            if self.algorithm == "ed25519"
            else reference.digest("sha256", self.message)
        )

    def accepts(self, result):
        """A result of two parts has the IV, the private key or the ciphertext first."""
        match self.action:
            case "encrypt":
                iv = result[: len(self.iv)]
                return result == iv + reference.aes(self.mode, self.secret, self.message, iv)
            case "decrypt":
                return result == self.message
            case "mac" if self.algorithm == "hmac":
                return result == reference.hmac("sha256", self.secret, self.message)
            case "mac":
                return result == reference.aes("cmac", self.secret, self.message)
            case "hash":
                return result == reference.digest(self.algorithm, self.message, 64)
            case "random":
                return len(result) == self.size and len(set(result)) >= min(self.size, 200)
            case "sign" if self.lattice:
                return reference.ml_dsa_accepts(self.lattice, self.public, self.message, result)
            case "sign":
                return reference.accepts(self.curve, self.public, self._signed, result)
            case "verify":
                return result == b""  # A refusal is an error.
            case "keygen" if self.lattice:
                seed = result[: self.lattice.seed_bytes]
                return result == seed + reference.lattice_public_key(self.lattice, seed)
            case "keygen":
                secret = result[: self.curve.size]
                return result == secret + reference.public_key(self.curve, secret)
            case "derive":
                return result == reference.agree(self.curve, self.secret, self.public)
            case "encapsulate":
                return result[-32:] == reference.decapsulate(
                    self.lattice, self.secret, result[:-32]
                )
            case "decapsulate":
                return result == reference.decapsulate(self.lattice, self.secret, self.given)
        raise ValueError(self.action)
