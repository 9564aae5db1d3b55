"""Jobs for the public-key engine, and OpenSSL's answers to them."""

import random
from dataclasses import dataclass

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from keytile import codes
from support.engine import IN_KEY, IN_NONCE, OUT_SECRET, Engine, Job, Purpose

IN_FIRST, IN_SECOND, IN_THIRD, OUT_PUBLIC = 3, 4, 5, 1
BLIND, SCALAR = (codes.number("pubkey_nonce", part) for part in ("blind", "scalar"))


def job(purpose, action, *operands, key=b"", nonce=0, secret=0, result=0):
    inputs = {IN_KEY: key, IN_NONCE: random.randbytes(nonce), **dict(enumerate(operands, IN_FIRST))}
    outputs = {OUT_SECRET: secret, OUT_PUBLIC: result}
    return Job(purpose, codes.number("pubkey_action", action), inputs, outputs)


async def reset(dut):
    return await Engine.reset(dut, patience=2_000_000)


async def answer(engine, job, stall=0.0):
    """The output of a job that must succeed."""
    return b"".join((await engine.outputs(job, stall)).values())


@dataclass(frozen=True)
class Curve:
    """A Weierstrass curve. Private keys and other scalars are integers here."""

    name: str
    openssl: ec.EllipticCurve

    def __repr__(self):
        return self.name

    @property
    def n(self):
        return self.openssl.group_order

    @property
    def p(self):
        """OpenSSL does not tell it, but it is the sum of the y of a point and its negative."""
        return sum(int.from_bytes(self.point(k)[-self.size :]) for k in (1, -1))

    @property
    def size(self):
        return (self.openssl.key_size + 7) // 8

    def scalar(self):
        return random.randrange(1, self.n)

    def encode(self, *numbers):
        return b"".join(number.to_bytes(self.size) for number in numbers)

    def point(self, k, form=PublicFormat.UncompressedPoint):
        """k times the base point."""
        key = ec.derive_private_key(k % self.n, self.openssl)
        return key.public_key().public_bytes(Encoding.X962, form)

    def x(self, k):
        return self.point(k)[1 : 1 + self.size]

    def signature(self, key, e, k):
        """FIPS 186-5, 6.4.1, for a digest that is already an integer."""
        r = int.from_bytes(self.x(k)) % self.n
        return self.encode(r, pow(k, -1, self.n) * (e + r * key) % self.n)

    def accepts(self, point, signature, digest):
        """Whether OpenSSL does, for a digest of 32 bytes."""
        r, s = int.from_bytes(signature[: self.size]), int.from_bytes(signature[self.size :])
        key = ec.EllipticCurvePublicKey.from_encoded_point(self.openssl, point)
        try:
            key.verify(
                utils.encode_dss_signature(r, s), digest, ec.ECDSA(utils.Prehashed(SHA256()))
            )
        except InvalidSignature:
            return False
        return True

    def job(self, action, *operands, key=None):
        use = "ECDH" if action == "agree" else "ECDSA"
        keyed = key is not None
        return job(
            Purpose[f"{use}_{self.name.upper()}"],
            action,
            *operands,
            key=self.encode(key) if keyed else b"",
            nonce=BLIND * keyed + SCALAR * (action in ("sign", "generate")),
            secret=self.size * (action in ("agree", "generate")),
            result={
                "sign": 2 * self.size,
                "reduce": self.size,
                **dict.fromkeys(("public_key", "add", "multiply"), 1 + 2 * self.size),
            }.get(action, 0),
        )


P256, P384 = Curve("p256", ec.SECP256R1()), Curve("p384", ec.SECP384R1())
P521, SECP256K1 = Curve("p521", ec.SECP521R1()), Curve("secp256k1", ec.SECP256K1())
CURVES = [P256, P384, P521, SECP256K1]


def x25519(key, peer=None):
    if peer is None:
        return job(Purpose.X25519, "public_key", key=key, nonce=BLIND, result=32)
    return job(Purpose.X25519, "agree", peer, key=key, nonce=BLIND, secret=32)


def ed25519_sign(key, message, again=None):
    passes = message, message if again is None else again
    return job(Purpose.ED25519, "sign", *passes, key=key, nonce=BLIND, result=64)


def ed25519_verify(public, signature, message):
    return job(Purpose.ED25519, "verify", public, signature, message)
