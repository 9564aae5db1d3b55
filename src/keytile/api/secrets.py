"""Random bytes, and symmetric keys."""

from typing import Self

from keytile.api.session import OnDevice, call, counted
from keytile.device import rng, vault
from keytile.device.device import Key
from keytile.errors import InputError


def urandom(size: int) -> bytes:
    """Bytes from the device's DRBG."""
    if size < 0:
        raise InputError("a length cannot be negative")
    with call() as device:
        return rng.random_bytes(device, size)


class SecretKey(OnDevice):
    """A key in a slot, for one purpose such as "aes_gcm". It goes wherever a key's bytes go."""

    def __init__(self, key: Key) -> None:
        super().__init__(key.device)
        self.slot = self._hold(key)

    @classmethod
    def generate(cls, purpose: str, size: int = 32, *, exportable: bool = False) -> Self:
        """A key from the DRBG, which crosses no bus."""
        with call() as device:
            return cls(device.generate_key(purpose, size, exportable))

    @classmethod
    def from_bytes(cls, purpose: str, data: bytes, *, exportable: bool = False) -> Self:
        """A key that exists."""
        with call() as device:
            return cls(device.import_key(purpose, data, exportable))

    @counted
    def export(self) -> bytes:
        """Its bytes, if it is exportable."""
        return self.slot.export()

    @counted
    def derive(
        self, purpose: str, size: int = 32, *, label: bytes = b"", context: bytes = b""
    ) -> "SecretKey":
        """Another protected key, by SP 800-108. This one's purpose must be "derive"."""
        return SecretKey(vault.derive(self.slot, purpose, size, label=label, context=context))

    @counted
    def wrap(self, key: "SecretKey") -> bytes:
        """A key and its policy, sealed. This one's purpose must be "wrap"."""
        if key.device is not self.device:
            raise InputError("the two keys are on different devices")
        return vault.wrap(self.slot, key.slot)

    @counted
    def unwrap(self, wrapped: bytes) -> "SecretKey":
        """Undoes `wrap`, or raises `CheckError`."""
        return SecretKey(vault.unwrap(self.slot, wrapped))


def key_for(purpose: str, key: bytes | SecretKey) -> SecretKey:
    """The key in a slot. A caller's own must have that purpose."""
    if not isinstance(key, SecretKey):
        return SecretKey.from_bytes(purpose, key)
    if key.slot.purpose != purpose:
        raise InputError(f"the key is for {key.slot.purpose}, not for {purpose}")
    return key


class Keyed(OnDevice):
    """Something that works under a key. Closing it erases the key only if that came as bytes."""

    def __init__(self, purpose: str, key: bytes | SecretKey) -> None:
        self._key = key_for(purpose, key)
        self._owns_key = self._key is not key
        super().__init__(self._key.device)

    def close(self) -> None:
        super().close()
        if self._owns_key:
            self._key.close()
