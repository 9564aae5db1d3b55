"""OpenSSL's results, through `cryptography` and `hashlib`, to check the device's against."""

import hashlib
import hmac as keyed
from typing import Any

from cryptography.hazmat.decrepit.ciphers.modes import CFB, OFB
from cryptography.hazmat.primitives import cmac
from cryptography.hazmat.primitives.ciphers import Cipher, aead, algorithms, modes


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
