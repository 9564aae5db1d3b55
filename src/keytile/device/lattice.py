"""ML-KEM and ML-DSA on the device. Everything is bytes, as FIPS 203 and FIPS 204 encode it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from keytile import codes, lattices
from keytile.device import hashes
from keytile.device.device import Device, Key, purpose_code
from keytile.device.streams import Data, gather
from keytile.errors import InputError

SECRET_BYTES = 32


def check_context(context: bytes) -> bytes:
    """Returns a context string, unless it is too long."""
    if len(context) > 255:
        raise InputError(f"a context has 255 bytes at most, not {len(context):,}")
    return context


@dataclass(frozen=True)
class Message:
    """What ML-DSA signs, if plain bytes will not do.

    `form` is "pure", "prehashed" (`data` is a digest under `hash`), "mu" or "formatted" (M').
    """

    data: bytes
    context: bytes = b""
    form: str = "pure"
    hash: str = "sha256"

    def __post_init__(self) -> None:
        check_context(self.context)
        if self.form not in codes.enums()["mldsa_form"] or self.hash not in hashes.FUNCTIONS:
            raise InputError(f"ML-DSA has no form {self.form!r} with {self.hash!r}")


@dataclass(frozen=True)
class ExpandedKey:
    """A private key in the standard's long form. It stays in memory, and takes no slot."""

    device: Device
    purpose: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class PublicKey:
    """A public key, and its parameter set, such as "ml_kem_768"."""

    device: Device
    purpose: str
    data: bytes

    def encapsulate(self, m: bytes = b"") -> tuple[bytes, bytes]:
        """A secret and its ciphertext. `m` replaces the DRBG's randomness, for test vectors."""
        operands: list[bytes | int] = [_result_bytes(self), SECRET_BYTES, m]
        _, (ciphertext, secret) = _call(self, "mlkem_encapsulate", [], operands)
        return secret, ciphertext

    def encapsulate_key(self, purpose: str, exportable: bool = False) -> tuple[Key, bytes]:
        """The same, with the secret as a key in a slot."""
        values = [purpose_code(purpose), exportable]
        handle, (ciphertext,) = _call(self, "mlkem_encapsulate_key", values, [_result_bytes(self)])
        return Key(self.device, handle, purpose), ciphertext

    def verify(self, message: bytes | Message, signature: bytes) -> None:
        """Raises `CheckError` unless the signature is right."""
        _call_with_message(self, "mldsa_verify", message, [signature])


PrivateKey = Key | ExpandedKey
"""A `Key` is a seed in a slot."""


def generate(device: Device, purpose: str, exportable: bool = False) -> Key:
    """A new private key, made in a slot. `Device.import_key` takes a seed that exists."""
    return device.generate_key(purpose, lattices.for_purpose(purpose).seed_bytes, exportable)


def public_key(seed: Key) -> PublicKey:
    """A seed's public key."""
    return _key_pair(seed, 0)[0]


def expand(seed: Key) -> tuple[PublicKey, ExpandedKey]:
    """Also its expanded private key. The seed must be exportable."""
    return _key_pair(seed, lattices.for_purpose(seed.purpose).expanded_bytes)


def decapsulate(key: PrivateKey, ciphertext: bytes) -> bytes:
    """The secret, unless the key is protected. A forged ciphertext gives an unrelated one."""
    return _call(key, "mlkem_decapsulate", [], [ciphertext, SECRET_BYTES])[1][0]


def decapsulate_key(
    key: PrivateKey, ciphertext: bytes, purpose: str, exportable: bool = False
) -> Key:
    """That secret as a key in a slot. It can be exportable only if `key` is."""
    values = [purpose_code(purpose), exportable]
    return Key(key.device, _call(key, "mlkem_decapsulate_key", values, [ciphertext])[0], purpose)


def sign(key: PrivateKey, message: bytes | Message) -> bytes:
    """A hedged signature."""
    return _call_with_message(key, "mldsa_sign", message, [_result_bytes(key)])[0]


def sign_deterministic(key: PrivateKey, message: bytes | Message, rnd: bytes = b"") -> bytes:
    """Without randomness, or with the 32 bytes of a test vector unless the key is protected."""
    return _call_with_message(key, "mldsa_chosen", message, [_result_bytes(key), rnd])[0]


def streamed(key: PrivateKey | PublicKey, data: Data, context: bytes = b"") -> Message:
    """Stands for a pure message of any length. The hash engine computes a long one's mu."""
    whole, parts = gather(data, key.device.memory.chunk)
    if whole is not None:
        return Message(whole, context)
    check_context(context)
    if isinstance(key, ExpandedKey):
        tr = key.data[64:128]
    else:
        public = public_key(key) if isinstance(key, Key) else key
        tr = hashes.digest(key.device, "shake256", public.data, 64)
    parts = chain([tr + bytes([0, len(context)]) + context], parts)
    return Message(hashes.digest(key.device, "shake256", parts), form="mu")


def prehashed(device: Device, name: str, parts: Iterable[bytes], context: bytes = b"") -> Message:
    """HashML-DSA's message, under a function such as "sha512"."""
    return Message(hashes.digest(device, name, parts), context, "prehashed", name)


def _key_pair(seed: Key, expanded_bytes: int) -> tuple[PublicKey, ExpandedKey]:
    device, public_bytes = seed.device, lattices.for_purpose(seed.purpose).public_bytes
    with device.memory as memory:
        buffers = [memory.reserve(public_bytes), memory.reserve(expanded_bytes)]
        device.service.call("lattice_public", [seed.handle], buffers)
        public, expanded = map(memory.get, buffers)
    return PublicKey(device, seed.purpose, public), ExpandedKey(device, seed.purpose, expanded)


def _result_bytes(key: PrivateKey | PublicKey) -> int:
    return lattices.for_purpose(key.purpose).result_bytes


def _call_with_message(
    key: PrivateKey | PublicKey,
    operation: str,
    message: bytes | Message,
    operands: Sequence[bytes | int],
) -> list[bytes]:
    message = message if isinstance(message, Message) else Message(message)
    if message.form == "pure":
        message = streamed(key, message.data, message.context)
    values = [codes.number("mldsa_form", message.form), hashes.FUNCTIONS[message.hash].code]
    return _call(key, operation, values, [message.data, message.context, *operands])[1]


def _call(
    key: PrivateKey | PublicKey,
    operation: str,
    values: Sequence[int],
    operands: Sequence[bytes | int],
) -> tuple[int, list[bytes]]:
    """An operand is an input, or the length of an output. Returns a result and the outputs."""
    device = key.device
    if isinstance(key, Key):
        named, data = key.handle, b""
    elif key.data:
        named, data = purpose_code(key.purpose), key.data
    else:
        raise InputError("the key is empty")
    with device.memory as memory:
        buffers = [memory.reserve(o) if isinstance(o, int) else memory.put(o) for o in operands]
        all_values = [named, device.path_code, *values]
        result, _ = device.service.call(operation, all_values, [memory.put(data), *buffers])
        pairs = zip(operands, buffers, strict=True)
        return result, [memory.get(buffer) for o, buffer in pairs if isinstance(o, int)]
