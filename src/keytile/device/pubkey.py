"""Elliptic curves on the device. Everything is bytes, encoded as in kt_pubkey.h."""

from dataclasses import dataclass
from itertools import chain

from keytile import curves
from keytile.device import hashes
from keytile.device.device import Device, Key, purpose_code
from keytile.device.streams import Data, gather


@dataclass(frozen=True)
class PublicKey:
    """A point, and what it is for, such as "ecdsa_p256". The device validates it at each use."""

    device: Device
    purpose: str
    point: bytes

    def check(self) -> None:
        """Raises `InputError` unless the point is valid."""
        self._call("point_check")

    def verify(self, message: Data, signature: bytes) -> None:
        """Raises `CheckError` unless the signature is right. For ECDSA, `message` is a digest."""
        whole, parts = gather(message, _SHORT_MESSAGE)
        if whole is None and self.purpose == curves.ED25519.signing:
            parts = chain([signature[: curves.ED25519.size] + self.point], parts)
            self._call("ed25519_hashed", hashes.digest(self.device, "sha512", parts), signature)
        else:
            self._call("pubkey_verify", b"".join(parts), signature)

    def add(self, other: bytes) -> bytes:
        """The sum of two points."""
        return self._call("point_add", other, room=curves.for_purpose(self.purpose).point_size)

    def encrypt(self, message: bytes, kdf_info: bytes = b"", mac_info: bytes = b"") -> bytes:
        """ECIES, as kt_schemes.h describes it."""
        room = curves.for_purpose(self.purpose).point_size + len(message) + _ECIES_TAG
        return self._call("ecies_encrypt", kdf_info, mac_info, message, room=room)

    def _call(self, operation: str, *inputs: bytes, room: int = 0) -> bytes:
        values = _purpose_and_path(self.device, self.purpose)
        return self.device.compute(operation, values, [self.point, *inputs], room)


_ECIES_TAG = 32
_SHORT_MESSAGE = 64
"""The hash engine takes any longer message of Ed25519. In one call, it has little to set up."""


def generate(device: Device, purpose: str, exportable: bool = False) -> Key:
    """A new private key, made in a slot."""
    values = [*_purpose_and_path(device, purpose), exportable]
    return Key(device, device.service.call("pubkey_generate", values)[0], purpose)


def public_key(key: Key) -> PublicKey:
    """A private key's point."""
    point = key.device.compute("pubkey_public", [key.handle], [], _curve(key).point_size)
    return PublicKey(key.device, key.purpose, point)


def sign(key: Key, message: bytes) -> bytes:
    """ECDSA's r and s for a digest, or Ed25519's signature of a whole message."""
    return key.device.compute("pubkey_sign", [key.handle], [message], 2 * _curve(key).size)


def agree(key: Key, peer: bytes) -> bytes:
    """The secret of ECDH or X25519. The key must be exportable."""
    return key.device.compute("pubkey_agree", [key.handle], [peer], _curve(key).size)


def agree_key(key: Key, peer: bytes, purpose: str, exportable: bool = False) -> Key:
    """That secret as a key in a slot. It can be exportable only if `key` is."""
    values = [key.handle, purpose_code(purpose), exportable]
    with key.device.memory as memory:
        handle, _ = key.device.service.call("pubkey_agree_key", values, [memory.put(peer)])
    return Key(key.device, handle, purpose)


# The rest needs exportable keys.


def multiply(key: Key, point: bytes) -> bytes:
    """A point times the key."""
    return key.device.compute("point_multiply", [key.handle], [point], _curve(key).point_size)


def sign_with(key: Key, digest: bytes, k: bytes) -> bytes:
    """ECDSA with a chosen k, for test vectors. Whoever knows k can compute the key."""
    return key.device.compute("ecdsa_chosen", [key.handle], [digest, k], 2 * _curve(key).size)


def sign_deterministic(key: Key, hash_name: str, digest: bytes) -> bytes:
    """ECDSA with the k of RFC 6979, for a digest of a function such as "sha256"."""
    values = [key.handle, hashes.named(hash_name).code]
    return key.device.compute("ecdsa_rfc6979", values, [digest], 2 * _curve(key).size)


def ecmqv(static: Key, ephemeral: Key, peer_static: bytes, peer_ephemeral: bytes) -> bytes:
    """The secret of ECMQV."""
    values, points = [static.handle, ephemeral.handle], [peer_static, peer_ephemeral]
    return static.device.compute("ecmqv", values, points, _curve(static).size)


def decrypt(key: Key, ciphertext: bytes, kdf_info: bytes = b"", mac_info: bytes = b"") -> bytes:
    """Undoes `PublicKey.encrypt`. A wrong tag raises `CheckError`."""
    with key.device.memory as memory:
        inputs = [memory.put(data) for data in (b"", kdf_info, mac_info, ciphertext)]
        output = memory.reserve(len(ciphertext))
        size, _ = key.device.service.call("ecies_decrypt", [key.handle], [*inputs, output])
        return memory.get(output.head(size))


def _curve(key: Key) -> curves.Curve:
    return curves.for_purpose(key.purpose)


def _purpose_and_path(device: Device, purpose: str) -> list[int]:
    curves.for_purpose(purpose)
    return [purpose_code(purpose), device.path_code]
