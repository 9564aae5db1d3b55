"""Key files and signatures, in the PEM and DER that OpenSSL reads and writes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, utils, x25519
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat

from keytile import curves, lattice_files
from keytile.curves import Curve
from keytile.errors import CheckError, InputError

Private = ec.EllipticCurvePrivateKey | ed25519.Ed25519PrivateKey | x25519.X25519PrivateKey
Public = ec.EllipticCurvePublicKey | ed25519.Ed25519PublicKey | x25519.X25519PublicKey

_WEIERSTRASS = {
    curves.P256: ec.SECP256R1(),
    curves.P384: ec.SECP384R1(),
    curves.P521: ec.SECP521R1(),
    curves.SECP256K1: ec.SECP256K1(),
}
_SUPPORTED = ", ".join(curve.title for curve in curves.CURVES) + ", ML-KEM, ML-DSA"
_OTHER_CONTENTS = {
    rb"\A(\xff\xfe|\xfe\xff)|-\0-\0-": "is UTF-16 text; save it as ASCII or UTF-8",
    rb"BEGIN CERTIFICATE": "is a certificate; `openssl x509 -pubkey -noout` prints its key",
    rb"BEGIN OPENSSH|\A(ssh-|ecdsa-sha2-)": "is in OpenSSH's format, not OpenSSL's PEM or DER",
    rb"\A\s*\Z": "is empty",
}


@dataclass(frozen=True)
class KeyBytes:
    """A private key or a point, as the device takes it."""

    curve: Curve
    data: bytes = field(repr=False)


def read_private(content: bytes, name: str) -> KeyBytes | lattice_files.Private:
    """A key in PKCS #8 or SEC 1. `name` is for messages."""
    key = _load(content, name, _load_private)
    if isinstance(key, lattice_files.Private):
        return key
    if key is None:
        raise _not_a_key(content, name, "private", _load_public, "public")
    if isinstance(key, ec.EllipticCurvePrivateKey):
        curve = _curve_of(key.curve, name)
        return KeyBytes(curve, key.private_numbers().private_value.to_bytes(curve.size))
    if isinstance(key, ed25519.Ed25519PrivateKey):
        return KeyBytes(curves.ED25519, key.private_bytes_raw())
    if isinstance(key, x25519.X25519PrivateKey):
        return KeyBytes(curves.X25519, key.private_bytes_raw())
    raise _unsupported(name)


def read_public(content: bytes, name: str) -> KeyBytes | lattice_files.Public:
    """A key in a SubjectPublicKeyInfo."""
    key = _load(content, name, _load_public)
    if isinstance(key, lattice_files.Public):
        return key
    if key is None:
        raise _not_a_key(content, name, "public", _load_private, "private")
    if isinstance(key, ec.EllipticCurvePublicKey):
        return KeyBytes(_curve_of(key.curve, name), point_of(key))
    if isinstance(key, ed25519.Ed25519PublicKey):
        return KeyBytes(curves.ED25519, point_of(key))
    if isinstance(key, x25519.X25519PublicKey):
        return KeyBytes(curves.X25519, point_of(key))
    raise _unsupported(name)


def private_key(curve: Curve, secret: bytes) -> Private:
    """The key as `cryptography` has it."""
    if curve.is_weierstrass:
        return ec.derive_private_key(int.from_bytes(secret), _WEIERSTRASS[curve])
    kind = ed25519.Ed25519PrivateKey if curve.signing else x25519.X25519PrivateKey
    return kind.from_private_bytes(secret)


def public_key(curve: Curve, point: bytes) -> Public:
    """The point as `cryptography` has it."""
    if curve.is_weierstrass:
        return ec.EllipticCurvePublicKey.from_encoded_point(_WEIERSTRASS[curve], point)
    kind = ed25519.Ed25519PublicKey if curve.signing else x25519.X25519PublicKey
    return kind.from_public_bytes(point)


def point_of(key: Public) -> bytes:
    """Undoes `public_key`."""
    if isinstance(key, ec.EllipticCurvePublicKey):
        return key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return key.public_bytes_raw()


def private_pem(curve: Curve, secret: bytes) -> bytes:
    """What `openssl genpkey` would write."""
    unencrypted = serialization.NoEncryption()
    return private_key(curve, secret).private_bytes(Encoding.PEM, PrivateFormat.PKCS8, unencrypted)


def public_pem(curve: Curve, point: bytes) -> bytes:
    """What `openssl pkey -pubout` would write."""
    return public_key(curve, point).public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)


def encode_signature(curve: Curve, signature: bytes) -> bytes:
    """ECDSA's r and s in DER. Ed25519's bytes stay as they are."""
    if not curve.is_weierstrass:
        return signature
    r, s = signature[: curve.size], signature[curve.size :]
    return utils.encode_dss_signature(int.from_bytes(r), int.from_bytes(s))


def decode_signature(curve: Curve, content: bytes, name: str) -> bytes:
    """Undoes `encode_signature`. What is not a signature fails the check like a wrong one."""
    if not curve.is_weierstrass:
        if len(content) != 2 * curve.size:
            raise CheckError(f"{name} has {len(content)} bytes; an Ed25519 signature has 64")
        return content
    try:
        return b"".join(n.to_bytes(curve.size) for n in utils.decode_dss_signature(content))
    except ValueError:
        raise CheckError(f"{name} is not an ECDSA signature in DER") from None
    except OverflowError:
        raise CheckError(f"the signature in {name} is too large for {curve.title}") from None


def _load_private(content: bytes, name: str) -> object:
    if key := lattice_files.read_private(content, name):
        return key
    if b"-----BEGIN" in content:
        return serialization.load_pem_private_key(content, None)
    return serialization.load_der_private_key(content, None)


def _load_public(content: bytes, name: str) -> object:
    if key := lattice_files.read_public(content, name):
        return key
    if b"-----BEGIN" in content:
        return serialization.load_pem_public_key(content)
    return serialization.load_der_public_key(content)


def _load(content: bytes, name: str, load: Callable[[bytes, str], object]) -> object:
    try:
        return load(content, name)
    except TypeError:
        raise InputError(
            f"{name} is an encrypted private key; `openssl pkey` decrypts it"
        ) from None
    except UnsupportedAlgorithm:
        raise _unsupported(name) from None
    except ValueError:
        return None


def _not_a_key(
    content: bytes, name: str, wanted: str, load_other: Callable[[bytes, str], object], other: str
) -> InputError:
    if _load(content, name, load_other):
        return InputError(f"{name} is a {other} key, and a {wanted} key is needed")
    for pattern, explanation in _OTHER_CONTENTS.items():
        if re.search(pattern, content):
            return InputError(f"{name} {explanation}")
    return InputError(f"{name} is damaged, or is not a valid {wanted} key in PEM or DER")


def _curve_of(curve: ec.EllipticCurve, name: str) -> Curve:
    if curve.name not in curves.BY_NAME:
        raise InputError(f"{name} is a key on {curve.name}; the device has {_SUPPORTED}")
    return curves.BY_NAME[curve.name]


def _unsupported(name: str) -> InputError:
    return InputError(f"{name} is a kind of key that the device does not have; it has {_SUPPORTED}")
