"""AES on the device. A key's purpose is its mode. Nothing here pads."""

import struct

from keytile.device.device import Key
from keytile.device.memory import NOTHING
from keytile.device.streams import Data, DeviceStream, chunks, gather
from keytile.errors import CheckError, InputError

BLOCK = 16
AEAD = ("aes_ccm", "aes_gcm")


def encrypt(
    key: Key, data: bytes, *, iv: bytes = b"", aad: bytes = b"", tag_length: int = BLOCK
) -> bytes:
    """The ciphertext, followed by the tag in GCM and CCM."""
    return _whole(key, False, data, iv, aad, bytes(_tag_length(key, tag_length)), len(data))


def decrypt(
    key: Key, data: bytes, *, iv: bytes = b"", aad: bytes = b"", tag_length: int = BLOCK
) -> bytes:
    """Undoes `encrypt`. A wrong tag raises `CheckError`."""
    end = len(data) - _tag_length(key, tag_length)
    if end < 0:
        raise CheckError("the ciphertext is shorter than its tag")
    return _whole(key, True, data[:end], iv, aad, data[end:], end)


def cmac(key: Key, data: Data, tag_length: int = BLOCK) -> bytes:
    """The tag of a message."""
    return _whole(_for_cmac(key), False, data, b"", b"", bytes(_checked(tag_length)))


def verify_cmac(key: Key, data: Data, tag: bytes) -> None:
    """Raises `CheckError` unless the tag is the message's."""
    _whole(_for_cmac(key), True, data, b"", b"", tag)


def crypt_sectors(key: Key, data: bytes, size: int, first: int, *, decrypt: bool = False) -> bytes:
    """XTS on consecutive sectors of `size` bytes, of which the last may be short."""
    most = key.device.memory.chunk
    done, batch = [], max(most // size, 1) * size
    for start in range(0, len(data), batch):
        part, sector = data[start : start + batch], first + start // size
        count, rest = divmod(len(part), size) if size <= most else (0, len(part))
        if count:
            with key.device.memory as memory:
                tweaks = memory.put(b"".join(tweak(sector + i) for i in range(count)))
                text = memory.put(part[: count * size])
                unit = text.window(0, size, stride=size)
                buffers = [tweaks.window(0, BLOCK, stride=BLOCK), NOTHING, unit, unit]
                key.device.service.call("aes_message", [key.handle, decrypt], buffers, count)
                done.append(memory.get(text))
        if rest:
            done.append(_whole(key, decrypt, part[-rest:], tweak(sector + count), b"", b""))
    return b"".join(done)


def tweak(sector: int) -> bytes:
    """A sector's number as XTS takes it (IEEE 1619, 5.1)."""
    if not 0 <= sector < 1 << 128:
        raise InputError("a sector's number must fit in 128 bits")
    return sector.to_bytes(BLOCK, "little")


class Stream(DeviceStream):
    """A message in parts: any AAD, any data, then `finalize`.

    Decrypted output is unverified until `finalize` returns. CCM needs `aad_length`, `length` and
    `tag_length` to be right in advance. A `with` block drops an unfinished stream at its end.
    """

    def __init__(
        self,
        key: Key,
        *,
        decrypt: bool = False,
        iv: bytes = b"",
        tag_length: int = BLOCK,
        aad_length: int = 0,
        length: int = 0,
    ) -> None:
        self._decrypt = decrypt
        self._writes = key.purpose != "aes_cmac"
        self._tag_length = _tag_length(key, tag_length) if self._writes else _checked(tag_length)
        with key.device.memory as memory:
            buffers = [memory.put(iv), memory.put(struct.pack("<QQ", aad_length, length))]
            values = [key.handle, decrypt, self._tag_length]
            handle, _ = key.device.service.call("aes_start", values, buffers)
        super().__init__(key.device, key, handle, "aes_abort")

    def update_aad(self, aad: Data) -> None:
        """Takes more data to authenticate only."""
        for chunk in chunks(aad, self._memory.chunk):
            with self._memory as memory:
                self._call("aes_aad", memory.put(chunk))

    def update(self, data: Data) -> bytes:
        """Takes more of the message, and returns the blocks that are complete."""
        done = []
        for chunk in chunks(data, self._memory.chunk):
            with self._memory as memory:
                source = memory.put(chunk, room=BLOCK)
                output = memory.output_for(source, room=BLOCK) if self._writes else NOTHING
                done.append(memory.get(output.head(self._call("aes_update", source, output))))
        return b"".join(done)

    def finalize(self, tag: bytes = b"") -> bytes:
        """Returns the rest of the output, and after it any tag. Decryption checks `tag` instead."""
        if self._decrypt and len(tag) != self._tag_length:
            raise InputError(f"the tag has {len(tag)} bytes, not {self._tag_length}")
        with self._memory as memory:
            output = memory.reserve(2 * BLOCK) if self._writes else NOTHING
            place = memory.put(tag if self._decrypt else bytes(self._tag_length))
            written = self._call("aes_finish", output, place, last=True)
            return memory.get(output.head(written)) + (b"" if self._decrypt else memory.get(place))


def _whole(
    key: Key, decrypt: bool, data: Data, iv: bytes, aad: bytes, tag: bytes, length: int = 0
) -> bytes:
    """Only CCM needs the data's `length`."""
    whole, parts = gather(data, key.device.memory.chunk - len(aad))
    if whole is None:
        lengths = {"tag_length": len(tag), "aad_length": len(aad), "length": length}
        with Stream(key, decrypt=decrypt, iv=iv, **lengths) as stream:
            stream.update_aad(aad)
            return stream.update(parts) + stream.finalize(tag)
    with key.device.memory as memory:
        source, place = memory.put(whole), memory.put(tag)
        output = NOTHING if key.purpose == "aes_cmac" else memory.output_for(source)
        buffers = [memory.put(iv), memory.put(aad), source, output, place]
        key.device.service.call("aes_message", [key.handle, decrypt], buffers)
        return memory.get(output) + (b"" if decrypt else memory.get(place))


def _tag_length(key: Key, wanted: int) -> int:
    if key.purpose == "aes_cmac":
        raise InputError("a CMAC key does not encrypt")
    return _checked(wanted) if key.purpose in AEAD else 0


def _checked(tag_length: int) -> int:
    if not 1 <= tag_length <= BLOCK:
        raise InputError("a tag has 1 to 16 bytes")
    return tag_length


def _for_cmac(key: Key) -> Key:
    if key.purpose != "aes_cmac":
        raise InputError(f"a key for {key.purpose} cannot compute a CMAC")
    return key
