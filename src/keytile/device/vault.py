"""Keys that come from other keys, and keys in storage. docs/keys.md has the rules and formats."""

from keytile import codes
from keytile.device.device import SLOT_BYTES, Device, Key, purpose_code
from keytile.errors import InputError

_LONGEST_WRAPPED = SLOT_BYTES + 36


def wrap(wrapping: Key, key: Key) -> bytes:
    """The key and its policy, sealed under a key whose purpose is "wrap"."""
    with key.device.memory as memory:
        wrapped = memory.reserve(_LONGEST_WRAPPED)
        size, _ = key.device.service.call("key_wrap", [wrapping.handle, key.handle], [wrapped])
        return memory.get(wrapped.head(size))


def unwrap(wrapping: Key, wrapped: bytes) -> Key:
    """Undoes `wrap`. Changed bytes or another wrapping key raise `CheckError`."""
    device = wrapping.device
    with device.memory as memory:
        handle, purpose = device.service.call(
            "key_unwrap", [wrapping.handle], [memory.put(wrapped)]
        )
    return Key(device, handle, codes.member("purpose", purpose)[0])


def storage_key(device: Device) -> Key:
    """The wrapping key that a booted chip has, which is the same after every reset."""
    try:
        return Key(device, device.service.call("key_storage")[0], "wrap")
    except InputError:
        raise InputError("the device has not booted as a chip, so it has no storage key") from None


def derive(
    parent: Key,
    purpose: str,
    size: int,
    *,
    label: bytes = b"",
    context: bytes = b"",
    exportable: bool = False,
) -> Key:
    """A key of up to 64 bytes from one whose purpose is "derive", by SP 800-108."""
    if not 1 <= size <= 64:
        raise InputError("a derived key has 1 to 64 bytes")
    device = parent.device
    values = [parent.handle, purpose_code(purpose), exportable, size]
    with device.memory as memory:
        handle, _ = device.service.call("key_derive", values, [*map(memory.put, (label, context))])
    return Key(device, handle, purpose)


def lock(key: Key) -> None:
    """Until reset, the key cannot be erased or replaced."""
    key.device.service.call("key_lock", [key.handle])
