"""OpenSSL's results, through `cryptography` and `hashlib`, to check the device's against."""

import hashlib
import hmac as keyed
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.decrepit.ciphers.modes import CFB, OFB
from cryptography.hazmat.primitives import cmac, hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, utils, x25519
from cryptography.hazmat.primitives.ciphers import Cipher, aead, algorithms, modes

from keytile import keyfiles
from keytile.curves import Curve


def aes(
    mode: str, key: bytes, data: bytes, iv: bytes = b"", aad: bytes = b"", tag_length: int = 16
) -> bytes:
    """The ciphertext and then any tag, or CMAC's tag alone."""
    if mode == "ccm":
        return aead.AESCCM(key, tag_length).encrypt(iv, data, aad)
    if mode == "gcm":
        return aead.AESGCM(key).encrypt(iv, data, aad)[: len(data) + tag_length]
    if mode == "cmac":
        mac = cmac.CMAC(algorithms.AES(key))
        mac.update(data)
        return mac.finalize()[:tag_length]
    with_iv: dict[str, Any]
    with_iv = {"cbc": modes.CBC, "cfb": CFB, "ofb": OFB, "ctr": modes.CTR, "xts": modes.XTS}
    chosen = modes.ECB() if mode == "ecb" else with_iv[mode](iv)
    encryptor = Cipher(algorithms.AES(key), chosen).encryptor()
    return encryptor.update(data) + encryptor.finalize()


def digest(name: str, data: bytes, length: int = 0) -> bytes:
    """A hash. SHAKE needs a `length`."""
    if name.startswith("shake"):
        return (hashlib.shake_128 if name == "shake128" else hashlib.shake_256)(data).digest(length)
    return hashlib.new(name.replace("-", "_"), data).digest()


def hmac(name: str, key: bytes, data: bytes) -> bytes:
    """A whole tag."""
    return keyed.digest(key, data, name.replace("-", "_"))


def public_key(curve: Curve, secret: bytes) -> bytes:
    """A private key's point. This and the rest take and give the device's encodings."""
    return keyfiles.point_of(keyfiles.private_key(curve, secret).public_key())


def sign(curve: Curve, secret: bytes, message: bytes) -> bytes:
    """Ed25519's signature of a message, or RFC 6979's of a SHA-2 digest."""
    key = keyfiles.private_key(curve, secret)
    if isinstance(key, ed25519.Ed25519PrivateKey):
        return key.sign(message)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return keyfiles.decode_signature(curve, key.sign(message, _ecdsa(message)), "OpenSSL's result")


def accepts(curve: Curve, point: bytes, message: bytes, signature: bytes) -> bool:
    """Whether such a signature is right, whatever its nonce."""
    key, encoded = keyfiles.public_key(curve, point), keyfiles.encode_signature(curve, signature)
    try:
        if isinstance(key, ed25519.Ed25519PublicKey):
            key.verify(encoded, message)
        else:
            assert isinstance(key, ec.EllipticCurvePublicKey)
            key.verify(encoded, message, _ecdsa(message))
    except InvalidSignature:
        return False
    return True


def agree(curve: Curve, secret: bytes, point: bytes) -> bytes:
    """The secret of ECDH or X25519."""
    key, peer = keyfiles.private_key(curve, secret), keyfiles.public_key(curve, point)
    if isinstance(key, x25519.X25519PrivateKey) and isinstance(peer, x25519.X25519PublicKey):
        return key.exchange(peer)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    assert isinstance(peer, ec.EllipticCurvePublicKey)
    return key.exchange(ec.ECDH(), peer)


def _ecdsa(digest: bytes) -> ec.ECDSA:
    functions = (hashes.SHA224(), hashes.SHA256(), hashes.SHA384(), hashes.SHA512())
    (function,) = (function for function in functions if function.digest_size == len(digest))
    return ec.ECDSA(utils.Prehashed(function), deterministic_signing=True)
