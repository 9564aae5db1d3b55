"""Ciphers by OpenSSL's names, applied to files in constant memory."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from cryptography.hazmat.primitives.padding import PKCS7

from keytile.device import aes, rng
from keytile.device.device import Key
from keytile.device.streams import CHUNK
from keytile.errors import CheckError, InputError
from keytile.files import Source

XTS_UNIT_LIMIT = 1 << 24
_GCM_LIMIT = (1 << 36) - 32

Pieces = Generator[bytes, None, None]

_FRESH_IV_BYTES = {"ecb": 0, "ccm": 7, "gcm": 12}
_TAG_BYTES = {"ccm": (4, 6, 8, 10, 12, 14, 16), "gcm": (4, 8, 12, 13, 14, 15, 16)}


@dataclass(frozen=True)
class Cipher:
    """A key size and a mode."""

    bits: int
    mode: str

    def __str__(self) -> str:
        return f"aes-{self.bits}-{self.mode}"

    @property
    def purpose(self) -> str:
        """What a key for this cipher is imported as."""
        return f"aes_{self.mode}"

    @property
    def key_bytes(self) -> int:
        """XTS takes two keys."""
        return self.bits // (4 if self.mode == "xts" else 8)

    @property
    def iv_bytes(self) -> int:
        """The length of a fresh IV."""
        return _FRESH_IV_BYTES.get(self.mode, aes.BLOCK)


CIPHERS = {
    str(cipher): cipher
    for mode in ("gcm", "ccm", "ctr", "cbc", "cfb", "ofb", "ecb", "xts")
    for cipher in (Cipher(128, mode), Cipher(192, mode), Cipher(256, mode))
    if cipher != Cipher(192, "xts")
}


@dataclass(frozen=True)
class Recipe:
    """A cipher and its settings. Without an `iv`, a fresh one leads the ciphertext."""

    cipher: Cipher
    iv: bytes | None = None
    aad: Source | None = None
    tag_length: int | None = None
    pad: bool = True
    sector_size: int | None = None
    sector: int | None = None

    def __post_init__(self) -> None:
        name, mode = self.cipher, self.cipher.mode
        if mode not in _TAG_BYTES and (self.aad is not None or self.tag_length is not None):
            raise InputError(f"{name} authenticates nothing, so it takes no AAD and no tag")
        if self.tag_length is not None and self.tag_length not in _TAG_BYTES[mode]:
            raise InputError(f"{name} takes a tag of {str(_TAG_BYTES[mode])[1:-1]} bytes")
        if self.sector_size is not None:
            if mode != "xts" or self.iv is not None:
                raise InputError("sectors are for XTS, where their numbers take the place of an IV")
            if not aes.BLOCK <= self.sector_size <= XTS_UNIT_LIMIT:
                raise InputError("a sector has from 16 bytes to 16 MiB")
        elif self.sector is not None:
            raise InputError("a sector's number needs a sector size")
        if self.iv is not None:
            least, most, wanted = {
                "ecb": (0, 0, "no IV"),
                "ccm": (7, 13, "an IV of 7 to 13 bytes"),
                "gcm": (1, CHUNK, "an IV of 1 byte to 256 KiB"),
            }.get(mode, (aes.BLOCK, aes.BLOCK, "an IV of 16 bytes"))
            if not least <= len(self.iv) <= most:
                raise InputError(f"{name} takes {wanted}; this one has {len(self.iv)} bytes")

    @property
    def tag_bytes(self) -> int:
        """Zero for a mode without a tag."""
        return (self.tag_length or aes.BLOCK) if self.cipher.mode in _TAG_BYTES else 0

    @property
    def pads(self) -> bool:
        """Whether PKCS #7 padding fills the last block."""
        return self.pad and self.cipher.mode in ("ecb", "cbc")


def encrypt(key: Key, recipe: Recipe, source: Source) -> Pieces:
    """Yields the ciphertext in pieces."""
    if recipe.sector_size:
        yield from _sectors(key, recipe, recipe.sector_size, source, decrypt=False)
        return
    iv = rng.random_bytes(key.device, recipe.cipher.iv_bytes) if recipe.iv is None else recipe.iv
    _check_length(recipe, source, iv, decrypt=False)
    head = iv if recipe.iv is None else b""
    chunks = _padded(source.chunks(CHUNK)) if recipe.pads else source.chunks(CHUNK)
    if _fits_one_job(key, recipe, source, iv):
        yield head + _in_one_job(aes.encrypt, key, recipe, iv, b"".join(chunks))
        return
    with _start(key, recipe, source, iv, decrypt=False) as stream:
        yield head
        yield from map(stream.update, chunks)
        yield stream.finalize()


def decrypt(key: Key, recipe: Recipe, source: Source) -> Pieces:
    """Yields the plaintext in pieces, which are unverified until the last has come."""
    if recipe.sector_size:
        yield from _sectors(key, recipe, recipe.sector_size, source, decrypt=True)
        return
    iv = source.read(recipe.cipher.iv_bytes) if recipe.iv is None else recipe.iv
    if recipe.iv is None and len(iv) < recipe.cipher.iv_bytes:
        raise _too_short(recipe, source)
    _check_length(recipe, source, iv, decrypt=True)
    with closing(_decrypted(key, recipe, source, iv)) as pieces:
        yield from _unpadded(pieces) if recipe.pads else pieces


def _decrypted(key: Key, recipe: Recipe, source: Source, iv: bytes) -> Pieces:
    if _fits_one_job(key, recipe, source, iv) and source.remaining() >= recipe.tag_bytes:
        with _explaining_a_wrong_tag(source):
            yield _in_one_job(aes.decrypt, key, recipe, iv, b"".join(source.chunks(CHUNK)))
        return
    with _start(key, recipe, source, iv, decrypt=True) as stream:
        held = b""
        for chunk in source.chunks(CHUNK):
            held += chunk
            end = max(len(held) - recipe.tag_bytes, 0)
            yield stream.update(held[:end])
            held = held[end:]
        if len(held) < recipe.tag_bytes:
            raise _too_short(recipe, source)
        with _explaining_a_wrong_tag(source):
            yield stream.finalize(held)


@contextmanager
def _explaining_a_wrong_tag(source: Source) -> Iterator[None]:
    try:
        yield
    except CheckError as error:
        causes = "the key, IV or AAD is wrong, or the file has changed"
        raise CheckError(f"{source.name}: {error}: {causes}") from error


def _too_short(recipe: Recipe, source: Source) -> Exception:
    kind = CheckError if recipe.tag_bytes else InputError
    return kind(f"{source.name} is too short to be {recipe.cipher} ciphertext")


def _text_length(recipe: Recipe, source: Source, decrypt: bool) -> int:
    return max(source.remaining() - (recipe.tag_bytes if decrypt else 0), 0)


def _check_length(recipe: Recipe, source: Source, iv: bytes, decrypt: bool) -> None:
    """Refuses a length that the mode cannot take, before any work."""
    name, mode = recipe.cipher, recipe.cipher.mode
    if mode == "ccm":
        if _text_length(recipe, source, decrypt) >> 8 * (15 - len(iv)):
            limit = (1 << 8 * (15 - len(iv))) - 1
            raise InputError(f"with a {len(iv)}-byte IV, {name} takes {limit:,} bytes at most")
    elif mode == "xts":
        if not aes.BLOCK <= source.remaining() <= XTS_UNIT_LIMIT:
            raise InputError(f"{name} takes 16 bytes to 16 MiB as one unit; see --sector-size")
    elif mode in ("ecb", "cbc") and (decrypt or not recipe.pad) and source.remaining() % aes.BLOCK:
        raise InputError(f"{source.name} is not a whole number of 16-byte blocks")
    elif mode == "gcm" and source.is_file and _text_length(recipe, source, decrypt) > _GCM_LIMIT:
        raise InputError(f"{name} takes 64 GiB at most")


def _fits_one_job(key: Key, recipe: Recipe, source: Source, iv: bytes) -> bool:
    """A stream's first and last jobs cost as much as 16 KiB of GCM."""
    files = [source, recipe.aad] if recipe.aad else [source]
    if not all(file.is_file for file in files):
        return False
    return len(iv) + sum(file.remaining() for file in files) <= key.device.memory.chunk


def _in_one_job(
    run: Callable[..., bytes], key: Key, recipe: Recipe, iv: bytes, data: bytes
) -> bytes:
    aad = b"".join(recipe.aad.chunks(CHUNK)) if recipe.aad else b""
    return run(key, data, iv=iv, aad=aad, tag_length=recipe.tag_bytes)


def _start(key: Key, recipe: Recipe, source: Source, iv: bytes, decrypt: bool) -> aes.Stream:
    """Also feeds in the AAD."""
    length = aad_length = 0
    if recipe.cipher.mode == "ccm":
        length = _text_length(recipe, source, decrypt)
        aad_length = recipe.aad.remaining() if recipe.aad else 0
    lengths = {"tag_length": recipe.tag_bytes, "aad_length": aad_length, "length": length}
    stream = aes.Stream(key, decrypt=decrypt, iv=iv, **lengths)
    if recipe.aad:
        stream.update_aad(recipe.aad.chunks(CHUNK))
    return stream


def _sectors(key: Key, recipe: Recipe, size: int, source: Source, decrypt: bool) -> Pieces:
    if 0 < source.remaining() % size < aes.BLOCK:
        raise InputError(f"the last sector of {source.name} is under 16 bytes, which XTS needs")
    sectors = max(CHUNK // size, 1)
    for i, chunk in enumerate(source.chunks(sectors * size)):
        yield aes.crypt_sectors(
            key, chunk, size, (recipe.sector or 0) + i * sectors, decrypt=decrypt
        )


def _padded(chunks: Iterable[bytes]) -> Pieces:
    padder = PKCS7(8 * aes.BLOCK).padder()
    yield from map(padder.update, chunks)
    yield padder.finalize()


def _unpadded(chunks: Iterable[bytes]) -> Pieces:
    unpadder = PKCS7(8 * aes.BLOCK).unpadder()
    yield from map(unpadder.update, chunks)
    try:
        yield unpadder.finalize()
    except ValueError:
        causes = "the key is wrong, the file has changed, or it needs --no-pad"
        raise CheckError(f"the padding is wrong: {causes}") from None
