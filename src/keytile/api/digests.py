"""Hashes and HMAC, as `hashlib` and `hmac` have them."""

import copy
from collections.abc import Callable
from typing import Self

from keytile.api.secrets import SecretKey, key_for
from keytile.api.session import OnDevice, call, counted
from keytile.device import hashes
from keytile.device.device import Device, Key
from keytile.errors import CheckError, InputError

_NAMES = {name.replace("-", "_").replace("shake", "shake_"): name for name in hashes.FUNCTIONS}

algorithms_available = frozenset(_NAMES)
"""The names that `new` takes. OpenSSL's spellings work too."""


def function(name: str) -> hashes.Function:
    """A function by either spelling of its name."""
    return hashes.named(_NAMES.get(name.lower(), name.lower()))


class _Message(OnDevice):
    """A message waits on the host while it fits one call, and goes on as a stream after that.

    The device cannot copy a stream, so only a waiting message can be copied, or go on after its
    digest.
    """

    def __init__(self, owner: Device | Key, name: str, data: bytes) -> None:
        super().__init__(owner.device if isinstance(owner, Key) else owner)
        self._owner, self._function = owner, function(name)
        self._waiting = bytearray()
        self._stream: hashes.Stream | None = None
        self._result = b""
        self.name = next(ours for ours, known in _NAMES.items() if known == self._function.name)
        self.digest_size = self._function.size
        self.update(data)

    @counted
    def update(self, data: bytes) -> None:
        """Takes more of the message."""
        size = len(self._waiting) + memoryview(data).nbytes
        if self._stream is None and size > self.device.memory.chunk:
            self._stream = self._hold(hashes.Stream(self._owner, self._function.name))
            self._stream.update(bytes(self._waiting))
            self._waiting.clear()
        if self._stream is None:
            self._waiting += memoryview(data)
        else:
            self._stream.update(data if isinstance(data, bytes) else bytes(memoryview(data)))

    @counted
    def digest(self, length: int | None = None) -> bytes:
        """The result. A `length` cuts it, or extends SHAKE's."""
        length = self._function.length(length)
        if self._stream is None:
            return self._whole(bytes(self._waiting), length)
        if self._function.extendable:
            self._result += self._stream.squeeze(max(length - len(self._result), 0))
        elif not self._result:
            self._result = self._stream.finalize()
        return self._result[:length]

    def hexdigest(self, length: int | None = None) -> str:
        """The same in hex."""
        return self.digest(length).hex()

    def copy(self) -> Self:
        """An object that goes on by itself."""
        if self._stream is not None:
            raise InputError(f"only {self.device.memory.chunk:,} bytes or fewer can be copied")
        other = copy.copy(self)
        other._waiting, other._finalizers = self._waiting.copy(), []
        return other

    def _whole(self, message: bytes, length: int) -> bytes:
        if isinstance(self._owner, Key):
            return hashes.hmac(self._owner, self._function.name, message, length)
        return hashes.digest(self._owner, self._function.name, message, length)


class Hash(_Message):
    """A hash by name, such as "sha256" or "shake_128"."""

    def __init__(self, name: str, data: bytes = b"") -> None:
        with call() as device:
            super().__init__(device, name, data)


class HMAC(_Message):
    """A tag under a key of any length. Copies share the key, which goes with the last of them."""

    def __init__(self, key: bytes | SecretKey, msg: bytes = b"", digestmod: str = "sha256") -> None:
        with call(key.device if isinstance(key, SecretKey) else None) as device:
            if not isinstance(key, SecretKey):
                key = SecretKey(hashes.import_hmac_key(device, function(digestmod).name, key))
            self._key: SecretKey | None = key_for("hmac", key)
            self._slot = self._key.slot
            super().__init__(self._slot, digestmod, msg)

    def close(self) -> None:
        self._key = None  # Unless a copy or the caller has it too, it is garbage now.
        super().close()

    @counted
    def verify(self, tag: bytes) -> None:
        """Has the device compare a whole tag, and raises `CheckError` if it is wrong."""
        if len(tag) != self.digest_size:
            raise CheckError(f"the tag has {len(tag)} bytes, not {self.digest_size}")
        if self._stream is not None:
            self._stream.verify(tag)
        else:
            hashes.verify_hmac(self._slot, self._function.name, bytes(self._waiting), tag)


def _constructor(name: str) -> Callable[..., Hash]:
    def construct(data: bytes = b"") -> Hash:
        return Hash(name, data)

    construct.__doc__ = f"A {name} object."
    return construct


new = Hash
sha224, sha256, sha384, sha512 = (_constructor(f"sha{bits}") for bits in (224, 256, 384, 512))
sha3_224, sha3_256, sha3_384, sha3_512 = (_constructor(f"sha3_{n}") for n in (224, 256, 384, 512))
shake_128, shake_256 = (_constructor(f"shake_{bits}") for bits in (128, 256))
