"""AES, as `cryptography` has it. Nothing here pads."""

from keytile.api.secrets import Keyed, SecretKey
from keytile.api.session import OnDevice, counted
from keytile.device import aes
from keytile.errors import CheckError, InputError

_MODES = ("ecb", "cbc", "cfb", "ofb", "ctr", "xts", "gcm")


class _Aead(Keyed):
    _purpose: str

    def __init__(self, key: bytes | SecretKey, tag_length: int = aes.BLOCK) -> None:
        super().__init__(self._purpose, key)
        self._tag_length = tag_length

    @counted
    def encrypt(self, nonce: bytes, data: bytes, associated_data: bytes | None = None) -> bytes:
        """The ciphertext, and then its tag."""
        aad = associated_data or b""
        return aes.encrypt(self._key.slot, data, iv=nonce, aad=aad, tag_length=self._tag_length)

    @counted
    def decrypt(self, nonce: bytes, data: bytes, associated_data: bytes | None = None) -> bytes:
        """Undoes `encrypt`, or raises `CheckError` and gives nothing."""
        aad = associated_data or b""
        return aes.decrypt(self._key.slot, data, iv=nonce, aad=aad, tag_length=self._tag_length)


class AESGCM(_Aead):
    """Whole messages in GCM."""

    _purpose = "aes_gcm"


class AESCCM(_Aead):
    """Whole messages in CCM."""

    _purpose = "aes_ccm"


class AESCMAC(Keyed):
    """Whole messages' tags."""

    def __init__(self, key: bytes | SecretKey) -> None:
        super().__init__("aes_cmac", key)

    @counted
    def tag(self, data: bytes) -> bytes:
        """All 16 bytes."""
        return aes.cmac(self._key.slot, data)

    @counted
    def verify(self, tag: bytes, data: bytes) -> None:
        """Raises `CheckError` unless all 16 bytes are right."""
        if len(tag) != aes.BLOCK:
            raise CheckError(f"the tag has {len(tag)} bytes, not {aes.BLOCK}")
        aes.verify_cmac(self._key.slot, data, tag)


class Cipher(Keyed):
    """AES in "ecb", "cbc", "cfb", "ofb", "ctr", "xts" or "gcm", for messages in parts."""

    def __init__(self, key: bytes | SecretKey, mode: str, iv: bytes = b"") -> None:
        if mode not in _MODES:
            raise InputError(f"{mode!r} is not one of {', '.join(_MODES)}")
        super().__init__(f"aes_{mode}", key)
        self._iv = iv

    @counted
    def encryptor(self) -> "CipherContext":
        """Starts a message."""
        return CipherContext(self._key, self._iv, decrypt=False)

    @counted
    def decryptor(self) -> "CipherContext":
        """Likewise. In GCM, its output is unverified until `finalize_with_tag` returns."""
        return CipherContext(self._key, self._iv, decrypt=True)


class CipherContext(OnDevice):
    """One message. After encryption in GCM has been finalized, `tag` has its tag."""

    def __init__(self, key: SecretKey, iv: bytes, decrypt: bool) -> None:
        super().__init__(key.device)
        self._key = key
        self._stream = self._hold(aes.Stream(key.slot, decrypt=decrypt, iv=iv))
        self._gives_tag = key.slot.purpose in aes.AEAD and not decrypt
        self.tag = b""

    @counted
    def authenticate_additional_data(self, data: bytes) -> None:
        """For GCM, before any `update`."""
        self._stream.update_aad(data)

    @counted
    def update(self, data: bytes) -> bytes:
        """Takes more of the message, and returns the blocks that are complete."""
        return self._stream.update(data)

    @counted
    def finalize(self) -> bytes:
        """The rest of the output."""
        rest = self._stream.finalize()
        if self._gives_tag:
            rest, self.tag = rest[: -aes.BLOCK], rest[-aes.BLOCK :]
        return rest

    @counted
    def finalize_with_tag(self, tag: bytes) -> bytes:
        """Ends decryption in GCM, or raises `CheckError`."""
        if self._gives_tag:
            raise InputError("only decryption takes a tag")
        return self._stream.finalize(tag)
