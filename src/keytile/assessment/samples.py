"""Files of one-bit samples. Here a sample takes a byte, which is 0 or 1, as NIST's tools want."""

import re

from keytile.errors import InputError

FORMATS = {
    "packed": "eight to a byte, the first in bit 0",
    "packed-msb": "eight to a byte, the first in bit 7",
    "bytes": "one to a byte",
    "text": "the digits 0 and 1",
    "hex": "packed bytes, written in hex",
}

FEWEST, RECOMMENDED, MOST = 1 << 14, 1_000_000, 1 << 23
"""Samples. Those past the most are left out."""

MOST_FILE_BYTES = 4 * MOST

_SEPARATORS = b" \t\r\n,;:"
_BITS = [bytes(byte >> bit & 1 for bit in range(8)) for byte in range(256)]


def read(content: bytes, form: str | None, name: str) -> bytes:
    """The samples in a file. Without a `form` they are packed, unless the file looks otherwise."""
    text = content.removeprefix(b"\xef\xbb\xbf").translate(None, _SEPARATORS)
    if form is None and len(set(content)) > 1:
        if set(content) <= {0, 1}:
            raise InputError(f"{name} seems to have one sample to a byte; give its --format")
        if re.fullmatch(rb"(\xff\xfe|\xfe\xff)?[\0\t\r\n -~]+", text):
            raise InputError(f"{name} seems to be text; give its --format")

    if form == "text":
        samples = text.translate(bytes.maketrans(b"01\0\1", b"\0\1??"))
    elif form == "bytes":
        samples = content
    else:
        packed = _from_hex(text, name) if form == "hex" else content
        order = -1 if form == "packed-msb" else 1
        samples = b"".join(_BITS[byte][::order] for byte in packed[: MOST // 8])
    if stray := re.search(rb"[^\0\1]", samples):
        raise InputError(f"sample {stray.start() + 1:,} of {name} is neither 0 nor 1")
    if len(samples) < FEWEST:
        raise InputError(f"{name} has {len(samples):,} samples, and the tests need {FEWEST:,}")
    return samples[:MOST]


def _from_hex(text: bytes, name: str) -> bytes:
    """Only the digits that count, since the reader may have cut a long file inside a byte."""
    try:
        return bytes.fromhex(text.lower().replace(b"0x", b"")[: MOST // 4].decode())
    except ValueError:
        raise InputError(f"{name} is not whole bytes in hex, saved as ASCII or UTF-8") from None
