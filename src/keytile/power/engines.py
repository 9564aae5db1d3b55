"""Jobs for the five engines, whose answers come from other people's implementations."""

from dataclasses import replace
from functools import partial
from random import Random

from hdrbg import DRBG_SHA2_256
from kyber_py.ml_kem import ML_KEM_768

from keytile import codes, curves, lattices, reference
from keytile.power.job import Job

_KEY, _NONCE, _FIRST, _SECOND, _THIRD = 0, 2, 3, 4, 5
_SECRET, _PUBLIC, _CONTEXT = 0, 1, 2
_DRBG_CONTEXT_BYTES = 128


def aes(mode: str, key: bytes, data: bytes, iv: bytes = b"") -> Job:
    """Encrypts, and for GCM also gives the tag."""
    sealed = reference.aes(mode, key, data, iv)
    outputs = {_SECRET: sealed[: len(data)], _PUBLIC: sealed[len(data) :]}
    return Job(f"aes_{mode}", 0, {_KEY: key, _NONCE: iv, _SECOND: data}, outputs)


def digest(name: str, data: bytes) -> Job:
    """Hashes, by a member of the enum `hash`."""
    expected = reference.digest(name, data)
    return Job("hash", codes.number("hash", name), {_SECOND: data}, {_SECRET: expected})


def hmac(key: bytes, data: bytes) -> Job:
    """HMAC-SHA-256."""
    outputs = {_SECRET: reference.hmac("sha256", key, data)}
    return Job("hmac", codes.number("hash", "sha256"), {_KEY: key, _SECOND: data}, outputs)


def drbg(seed: bytes, size: int) -> Job:
    """Instantiates Hash_DRBG from 32 bytes of entropy and a nonce, and generates."""
    expected = bytes(DRBG_SHA2_256(entropy=seed[:32], nonce=seed[32:]).get_bytes(size))
    outputs: dict[int, bytes | int] = {_SECRET: expected, _CONTEXT: _DRBG_CONTEXT_BYTES}
    return Job("seeded", 0, {_NONCE: seed, _SECOND: seed}, outputs)


def p256_scalar(random: Random) -> bytes:
    """A private key. The order of the group is above every number that this gives."""
    return random.randrange(1, 2**256 - 2**224).to_bytes(32)


def p256_public(key: bytes, random: Random) -> Job:
    """Multiplies the base point."""
    outputs = {_PUBLIC: reference.public_key(curves.P256, key)}
    return _pubkey("ecdsa_p256", "public_key", {_KEY: key, _NONCE: _blind(random)}, outputs)


def p256_sign(random: Random) -> Job:
    """Signs a digest. The engine makes k from the nonce, so OpenSSL verifies the result."""
    key, message = p256_scalar(random), random.randbytes(32)
    nonce = _blind(random) + random.randbytes(codes.number("pubkey_nonce", "scalar"))
    job = _pubkey("ecdsa_p256", "sign", {_KEY: key, _NONCE: nonce, _FIRST: message}, {})
    check = partial(reference.accepts, curves.P256, reference.public_key(curves.P256, key), message)
    return replace(job, outputs={_PUBLIC: 64}, check=check)


def p256_verify(random: Random) -> Job:
    """Accepts a signature of a digest."""
    key, message = p256_scalar(random), random.randbytes(32)
    public = reference.public_key(curves.P256, key)
    inputs = {_FIRST: public, _SECOND: reference.sign(curves.P256, key, message), _THIRD: message}
    return _pubkey("ecdsa_p256", "verify", inputs, {})


def x25519(random: Random) -> Job:
    """Agrees on a secret."""
    key, peer = random.randbytes(32), reference.public_key(curves.X25519, random.randbytes(32))
    outputs = {_SECRET: reference.agree(curves.X25519, key, peer)}
    return _pubkey("x25519", "agree", {_KEY: key, _NONCE: _blind(random), _FIRST: peer}, outputs)


def ml_kem_encapsulate(random: Random) -> Job:
    """ML-KEM-768. Only kyber-py lets the caller choose m."""
    public, m = ML_KEM_768.key_derive(random.randbytes(64))[0], random.randbytes(32)
    secret, ciphertext = ML_KEM_768._encaps_internal(public, m)
    outputs = {_SECRET: secret, _PUBLIC: ciphertext}
    return _lattice("ml_kem_768", "encapsulate", {_NONCE: m, _FIRST: public}, outputs)


def ml_kem_decapsulate(random: Random) -> Job:
    """ML-KEM-768, from the seed."""
    seed = random.randbytes(64)
    public = ML_KEM_768.key_derive(seed)[0]
    secret, ciphertext = ML_KEM_768._encaps_internal(public, random.randbytes(32))
    inputs = {_KEY: seed, _SECOND: ciphertext}
    return _lattice("ml_kem_768", "decapsulate", inputs, {_SECRET: secret})


def ml_dsa_key_pair(random: Random) -> Job:
    """ML-DSA-65's public key."""
    seed = random.randbytes(32)
    public = reference.lattice_public_key(lattices.for_purpose("ml_dsa_65"), seed)
    return _lattice("ml_dsa_65", "key_pair", {_KEY: seed}, {_PUBLIC: public})


def _blind(random: Random) -> bytes:
    return random.randbytes(codes.number("pubkey_nonce", "blind"))


def _pubkey(purpose: str, action: str, inputs: dict[int, bytes], outputs: dict[int, bytes]) -> Job:
    return Job(purpose, codes.number("pubkey_action", action), inputs, outputs)


def _lattice(purpose: str, action: str, inputs: dict[int, bytes], outputs: dict[int, bytes]) -> Job:
    return Job(purpose, codes.number("lattice_action", action), inputs, outputs)
