"""The curves, by the names that commands, key purposes, standards and OpenSSL have for them."""

from dataclasses import dataclass

from keytile.errors import InputError


@dataclass(frozen=True)
class Curve:
    """A curve, and the purposes that a key on it can have."""

    name: str
    title: str
    size: int
    """The bytes in a private key, in an agreed secret and in half a signature."""
    openssl: str
    signing: str = ""
    agreement: str = ""

    @property
    def is_weierstrass(self) -> bool:
        """Whether it has ECDSA, ECDH and the encodings of SEC 1."""
        return bool(self.signing and self.agreement)

    @property
    def point_size(self) -> int:
        """The bytes in a public key that is not compressed."""
        return 1 + 2 * self.size if self.is_weierstrass else self.size


P256 = Curve("p256", "P-256", 32, "secp256r1", "ecdsa_p256", "ecdh_p256")
P384 = Curve("p384", "P-384", 48, "secp384r1", "ecdsa_p384", "ecdh_p384")
P521 = Curve("p521", "P-521", 66, "secp521r1", "ecdsa_p521", "ecdh_p521")
SECP256K1 = Curve("secp256k1", "secp256k1", 32, "secp256k1", "ecdsa_secp256k1", "ecdh_secp256k1")
X25519 = Curve("x25519", "X25519", 32, "x25519", agreement="x25519")
ED25519 = Curve("ed25519", "Ed25519", 32, "ed25519", signing="ed25519")

CURVES = (P256, P384, P521, SECP256K1, X25519, ED25519)
BY_NAME = {
    name.lower(): curve for curve in CURVES for name in (curve.name, curve.title, curve.openssl)
} | {"prime256v1": P256}


def for_purpose(purpose: str) -> Curve:
    """The curve of a purpose such as "ecdsa_p256"."""
    for curve in CURVES:
        if purpose and purpose in (curve.signing, curve.agreement):
            return curve
    raise InputError(f"{purpose!r} is not the purpose of a key on a curve")
