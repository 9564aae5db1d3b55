"""Key files of ML-DSA (RFC 9881) and ML-KEM (RFC 9935).

`cryptography` has no ML-KEM-512 and no expanded keys, so this uses only its DER.
"""

import base64
import re
import textwrap
from dataclasses import dataclass, field

from cryptography.hazmat import asn1
from cryptography.x509 import ObjectIdentifier

from keytile import lattices
from keytile.errors import InputError
from keytile.lattices import ParameterSet

_BY_OID = {chosen.oid: chosen for chosen in lattices.SETS.values()}


@asn1.sequence
class _Algorithm:
    oid: ObjectIdentifier


@asn1.sequence
class _PrivateKeyInfo:
    version: int
    algorithm: _Algorithm
    key: bytes


@asn1.sequence
class _PublicKeyInfo:
    algorithm: _Algorithm
    key: asn1.BitString


@asn1.sequence
class _Both:
    seed: bytes
    expanded: bytes


@dataclass(frozen=True)
class Private:
    """A private key's file has either form of it, or both."""

    set: ParameterSet
    seed: bytes = field(default=b"", repr=False)
    expanded: bytes = field(default=b"", repr=False)


@dataclass(frozen=True)
class Public:
    """A public key."""

    set: ParameterSet
    data: bytes


def read_private(content: bytes, name: str) -> Private | None:
    """A key in PKCS #8, or None if the file has none of these schemes. `name` is for messages."""
    try:
        info = asn1.decode_der(_PrivateKeyInfo, _der(content, "PRIVATE"))
        chosen = _BY_OID[info.algorithm.oid.dotted_string]
    except (KeyError, ValueError):
        return None
    for form in (_seed, _expanded, _both):
        try:
            key = form(chosen, info.key)
        except ValueError:
            continue
        fits = len(key.seed) in (0, chosen.seed_bytes)
        if fits and len(key.expanded) in (0, chosen.expanded_bytes) and (key.seed or key.expanded):
            return key
    raise InputError(f"{name} is damaged: it has no {chosen.title} key of the right length")


def read_public(content: bytes, name: str) -> Public | None:
    """Likewise for a SubjectPublicKeyInfo."""
    try:
        info = asn1.decode_der(_PublicKeyInfo, _der(content, "PUBLIC"))
        chosen = _BY_OID[info.algorithm.oid.dotted_string]
    except (KeyError, ValueError):
        return None
    if len(info.key.as_bytes()) != chosen.public_bytes or info.key.padding_bits():
        raise InputError(f"{name} is damaged: it has no {chosen.title} key of the right length")
    return Public(chosen, info.key.as_bytes())


def private_pem(chosen: ParameterSet, seed: bytes) -> bytes:
    """The seed alone, which is the form that the RFCs recommend and `cryptography` writes."""
    key = _seed_header(chosen) + seed
    return _pem("PRIVATE", _PrivateKeyInfo(version=0, algorithm=_algorithm(chosen), key=key))


def public_pem(chosen: ParameterSet, data: bytes) -> bytes:
    """What `openssl pkey -pubout` would write."""
    return _pem("PUBLIC", _PublicKeyInfo(algorithm=_algorithm(chosen), key=asn1.BitString(data, 0)))


def _seed_header(chosen: ParameterSet) -> bytes:
    """[0] IMPLICIT OCTET STRING"""
    return bytes([0x80, chosen.seed_bytes])


def _seed(chosen: ParameterSet, der: bytes) -> Private:
    if not der.startswith(_seed_header(chosen)):
        raise ValueError
    return Private(chosen, seed=der[2:])


def _expanded(chosen: ParameterSet, der: bytes) -> Private:
    return Private(chosen, expanded=asn1.decode_der(bytes, der))


def _both(chosen: ParameterSet, der: bytes) -> Private:
    both = asn1.decode_der(_Both, der)
    return Private(chosen, both.seed, both.expanded)


def _algorithm(chosen: ParameterSet) -> _Algorithm:
    return _Algorithm(oid=ObjectIdentifier(chosen.oid))


def _der(content: bytes, kind: str) -> bytes:
    block = re.search(f"-----BEGIN {kind} KEY-----([^-]*)-----END {kind} KEY".encode(), content)
    return base64.b64decode(b"".join(block[1].split()), validate=True) if block else content


def _pem(kind: str, info: _PrivateKeyInfo | _PublicKeyInfo) -> bytes:
    lines = textwrap.wrap(base64.b64encode(asn1.encode_der(info)).decode(), 64)
    return "\n".join(
        [f"-----BEGIN {kind} KEY-----", *lines, f"-----END {kind} KEY-----\n"]
    ).encode()
