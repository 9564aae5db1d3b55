"""SHA-2, SHA-3, SHAKE and HMAC on the device. A `length` cuts a result, or extends SHAKE's."""

from dataclasses import dataclass

from keytile import codes
from keytile.device.device import SLOT_BYTES, Device, Key
from keytile.device.streams import Data, DeviceStream, chunks, gather, sizes
from keytile.errors import InputError


@dataclass(frozen=True)
class Function:
    """A hash function, by OpenSSL's name. `size` is the length of its digest."""

    name: str
    size: int

    @property
    def code(self) -> int:
        """Its number in a request."""
        return codes.number("hash", self.name.replace("-", "_"))

    @property
    def extendable(self) -> bool:
        """Whether it is SHAKE, whose output has any length."""
        return self.name.startswith("shake")

    def length(self, wanted: int | None) -> int:
        """The length of a result, if the function can give it."""
        if wanted is not None and (wanted < 1 or (wanted > self.size and not self.extendable)):
            most = "or more" if self.extendable else f"to {self.size}"
            raise InputError(f"{self.name} gives 1 {most} bytes, not {wanted}")
        return wanted or self.size


FUNCTIONS = {
    function.name: function
    for function in (
        *(Function(f"sha{bits}", bits // 8) for bits in (224, 256, 384, 512)),
        *(Function(f"sha512-{bits}", bits // 8) for bits in (224, 256)),
        *(Function(f"sha3-{bits}", bits // 8) for bits in (224, 256, 384, 512)),
        *(Function(f"shake{bits}", bits // 4) for bits in (128, 256)),
    )
}
NAMES = "sha{224,256,384,512}, sha512-{224,256}, sha3-{224,256,384,512} or shake{128,256}"


def digest(device: Device, name: str, data: Data, length: int | None = None) -> bytes:
    """The hash of a message."""
    function = named(name)
    length = function.length(length)
    whole, parts = gather(data, device.memory.chunk)
    if whole is None or length > device.memory.chunk:
        with Stream(device, name) as stream:
            stream.update(parts)
            return stream.finalize(length)
    return device.compute("hash_message", [function.code, device.path_code], [whole], length)


def import_hmac_key(device: Device, name: str, secret: bytes, exportable: bool = False) -> Key:
    """Puts a key of any length in a slot. One that no slot can hold serves this function only.

    HMAC hashes a long key and pads a short one with zeros, so doing that first changes no tag.
    """
    if len(secret) > SLOT_BYTES:
        secret = digest(device, name, secret)
    return device.import_key("hmac", secret or b"\0", exportable)


def hmac(key: Key, name: str, data: Data, length: int | None = None) -> bytes:
    """The tag of a message."""
    return _whole_hmac(key, name, data, bytes(named(name).length(length)), verify=False)


def verify_hmac(key: Key, name: str, data: Data, tag: bytes) -> None:
    """Raises `CheckError` unless the tag is the message's."""
    _whole_hmac(key, name, data, tag, verify=True)


def hmac_with(
    device: Device, name: str, secret: bytes, data: bytes, length: int | None = None
) -> bytes:
    """The tag of a message that fits one call, under a key that takes no slot."""
    function = named(name)
    with device.memory as memory:
        buffers = [memory.put(data), memory.reserve(function.length(length)), memory.put(secret)]
        device.service.call("hmac_bytes", [function.code, device.path_code], buffers)
        return memory.get(buffers[1])


class Stream(DeviceStream):
    """A message in parts. Given a key in place of the device, it computes an HMAC."""

    def __init__(self, owner: Device | Key, name: str) -> None:
        self._function = named(name)
        device, key = (owner.device, owner) if isinstance(owner, Key) else (owner, None)
        start, value = ("hmac_start", key.handle) if key else ("hash_start", device.path_code)
        handle, _ = device.service.call(start, [self._function.code, value])
        super().__init__(device, key, handle, "hash_abort")

    def update(self, data: Data) -> None:
        """Takes more of the message."""
        for chunk in chunks(data, self._memory.chunk):
            with self._memory as memory:
                self._call("hash_update", memory.put(chunk))

    def finalize(self, length: int | None = None) -> bytes:
        """Ends the stream, and returns the digest or the tag."""
        length = self._function.length(length)
        if length > self._memory.chunk:
            with self:
                return self.squeeze(length)
        with self._memory as memory:
            result = memory.reserve(length)
            self._call("hash_finish", result, last=True)
            return memory.get(result)

    def verify(self, tag: bytes) -> None:
        """Ends the stream, and raises `CheckError` unless the tag is the message's."""
        self._function.length(len(tag))
        with self._memory as memory:
            self._call("hash_finish", memory.put(tag), values=[True], last=True)

    def squeeze(self, length: int) -> bytes:
        """SHAKE's next bytes. Only more of these may follow."""
        if not self._function.extendable:
            raise InputError(f"{self._function.name} gives its digest in one piece")
        done = []
        for size in sizes(length, self._memory.chunk):
            with self._memory as memory:
                output = memory.reserve(size)
                self._call("hash_squeeze", output)
                done.append(memory.get(output))
        return b"".join(done)


def _whole_hmac(key: Key, name: str, data: Data, tag: bytes, verify: bool) -> bytes:
    function = named(name)
    function.length(len(tag))
    whole, parts = gather(data, key.device.memory.chunk)
    if whole is None:
        with Stream(key, name) as stream:
            stream.update(parts)
            if not verify:
                return stream.finalize(len(tag))
            stream.verify(tag)
            return tag
    with key.device.memory as memory:
        buffers = [memory.put(whole), memory.put(tag)]
        key.device.service.call("hmac_message", [function.code, key.handle, verify], buffers)
        return memory.get(buffers[1])


def named(name: str) -> Function:
    if name not in FUNCTIONS:
        raise InputError(f"{name!r} is not one of {', '.join(FUNCTIONS)}")
    return FUNCTIONS[name]
