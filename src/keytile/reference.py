"""OpenSSL's results, through `cryptography` and `hashlib`, to check the device's against."""

import hashlib
import hmac as keyed
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.decrepit.ciphers.modes import CFB, OFB
from cryptography.hazmat.primitives import cmac, hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, mldsa, mlkem, utils, x25519
from cryptography.hazmat.primitives.ciphers import Cipher, aead, algorithms, modes
from kyber_py.ml_kem import ML_KEM_512

from keytile import keyfiles
from keytile.curves import Curve
from keytile.lattices import Dsa, Kem, ParameterSet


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


def lattice_public_key(chosen: ParameterSet, seed: bytes) -> bytes:
    """A seed's public key. OpenSSL's ML-KEM-512 is not in `cryptography`, so that is kyber-py's."""
    if chosen.name == "ml_kem_512":
        return bytes(ML_KEM_512.key_derive(seed)[0])
    return bytes(_class(chosen, "Private").from_seed_bytes(seed).public_key().public_bytes_raw())


def encapsulate(kem: Kem, public: bytes) -> tuple[bytes, bytes]:
    """A secret and its ciphertext."""
    if kem.name == "ml_kem_512":
        secret, ciphertext = ML_KEM_512.encaps(public)
    else:
        secret, ciphertext = _class(kem, "Public").from_public_bytes(public).encapsulate()
    return secret, ciphertext


def decapsulate(kem: Kem, seed: bytes, ciphertext: bytes) -> bytes:
    """The secret."""
    if kem.name == "ml_kem_512":
        return bytes(ML_KEM_512.decaps(ML_KEM_512.key_derive(seed)[1], ciphertext))
    return bytes(_class(kem, "Private").from_seed_bytes(seed).decapsulate(ciphertext))


def ml_dsa_sign(dsa: Dsa, seed: bytes, message: bytes, context: bytes = b"") -> bytes:
    """A hedged signature."""
    return bytes(_class(dsa, "Private").from_seed_bytes(seed).sign(message, context))


def ml_dsa_accepts(
    dsa: Dsa, public: bytes, message: bytes, signature: bytes, context: bytes = b""
) -> bool:
    """Whether a signature is right."""
    try:
        _class(dsa, "Public").from_public_bytes(public).verify(signature, message, context)
    except InvalidSignature:
        return False
    return True


def _class(chosen: ParameterSet, kind: str) -> Any:
    module = mlkem if isinstance(chosen, Kem) else mldsa
    return getattr(module, f"{chosen.title.replace('-', '')}{kind}Key")


def _ecdsa(digest: bytes) -> ec.ECDSA:
    functions = (hashes.SHA224(), hashes.SHA256(), hashes.SHA384(), hashes.SHA512())
    (function,) = (function for function in functions if function.digest_size == len(digest))
    return ec.ECDSA(utils.Prehashed(function), deterministic_signing=True)
