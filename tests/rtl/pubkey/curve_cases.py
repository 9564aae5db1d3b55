"""Every operation agrees with OpenSSL, however the streams stall."""

import hashlib
import random

import cocotb
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.serialization import PublicFormat
from rtl.pubkey.jobs import (
    BLIND,
    CURVES,
    answer,
    ed25519_sign,
    ed25519_verify,
    job,
    reset,
    x25519,
)

from support.engine import IN_NONCE, Error, Purpose

STALL = 0.2


@cocotb.test
@cocotb.parametrize(curve=CURVES)
async def openssl_accepts_a_signature_and_so_does_the_engine(dut, curve):
    engine = await reset(dut)
    key, digest = curve.scalar(), random.randbytes(32)
    signature = await answer(engine, curve.job("sign", digest, key=key), STALL)
    assert curve.accepts(curve.point(key), signature, digest)
    await answer(engine, curve.job("verify", curve.point(key), signature, digest), STALL)


@cocotb.test
@cocotb.parametrize(curve=CURVES)
async def public_keys_and_shared_secrets_match(dut, curve):
    engine = await reset(dut)
    ours, theirs = curve.scalar(), curve.scalar()
    assert await answer(engine, curve.job("public_key", key=ours), STALL) == curve.point(ours)
    agree = curve.job("agree", curve.point(theirs, PublicFormat.CompressedPoint), key=ours)
    assert await answer(engine, agree, STALL) == curve.x(ours * theirs)


@cocotb.test
@cocotb.parametrize(curve=CURVES)
async def points_add_and_double_in_either_encoding(dut, curve):
    engine = await reset(dut)
    a, b = curve.scalar(), curve.scalar()
    for other in (b, -b, a):
        add = curve.job("add", curve.point(a), curve.point(other, PublicFormat.CompressedPoint))
        assert await answer(engine, add, STALL) == curve.point(a + other)


@cocotb.test
@cocotb.parametrize(curve=CURVES)
async def a_new_key_is_all_of_the_nonce_modulo_the_order(dut, curve):
    engine = await reset(dut)
    generate = curve.job("generate")
    for nonce in (generate.inputs[IN_NONCE], b"\xff" * 96):
        generate.inputs[IN_NONCE] = nonce
        assert await answer(engine, generate) == curve.encode(int.from_bytes(nonce) % curve.n)


@cocotb.test
@cocotb.parametrize(curve=CURVES)
async def a_digest_of_any_length_is_cut_and_reduced(dut, curve):
    engine = await reset(dut)
    for digest in (b"\xff" * 64, *map(random.randbytes, (1, 20, 31, 32, 33, 48, 49, 64))):
        expected = curve.encode(int.from_bytes(digest[: curve.size]) % curve.n)
        assert await answer(engine, curve.job("reduce", digest), STALL) == expected


@cocotb.test
async def x25519_matches_for_any_32_bytes(dut):
    engine = await reset(dut)
    secret = random.randbytes(32)
    key = X25519PrivateKey.from_private_bytes(secret)
    assert await answer(engine, x25519(secret), STALL) == key.public_key().public_bytes_raw()
    for peer in (random.randbytes(32), b"\xff" * 32):
        expected = key.exchange(X25519PublicKey.from_public_bytes(peer))
        assert await answer(engine, x25519(secret, peer), STALL) == expected


@cocotb.test
@cocotb.parametrize(length=[0, 47, 48, 64, 79, 80, 96, 128, 255, 256, 300])
async def ed25519_matches_around_each_padding_boundary(dut, length):
    engine = await reset(dut)
    seed, message = random.randbytes(32), random.randbytes(length)
    key = Ed25519PrivateKey.from_private_bytes(seed)
    public, signature = key.public_key().public_bytes_raw(), key.sign(message)
    assert await answer(engine, ed25519_sign(seed, message), STALL) == signature
    await answer(engine, ed25519_verify(public, signature, message), STALL)


@cocotb.test
async def ed25519_verifies_from_a_digest_of_its_challenge(dut):
    engine = await reset(dut)
    key = Ed25519PrivateKey.from_private_bytes(random.randbytes(32))
    public, signature = key.public_key().public_bytes_raw(), key.sign(b"right")
    right, wrong = (
        job(
            Purpose.ED25519,
            "verify_hashed",
            public,
            signature,
            hashlib.sha512(signature[:32] + public + text).digest(),
        )
        for text in (b"right", b"wrong")
    )
    await answer(engine, right, STALL)
    await engine.refuses(wrong, Error.SIGNATURE)


@cocotb.test
async def ed25519_public_keys_match(dut):
    engine = await reset(dut)
    seed = random.randbytes(32)
    public = await answer(
        engine, job(Purpose.ED25519, "public_key", key=seed, nonce=BLIND, result=32)
    )
    assert public == Ed25519PrivateKey.from_private_bytes(seed).public_key().public_bytes_raw()
    await answer(engine, job(Purpose.ED25519, "check", public))
