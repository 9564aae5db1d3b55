"""The numbers and points at which other implementations have gone wrong."""

import itertools
import random

import cocotb
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from rtl.pubkey.jobs import (
    CURVES,
    P256,
    P384,
    P521,
    SECP256K1,
    answer,
    ed25519_sign,
    ed25519_verify,
    job,
    reset,
    x25519,
)

from keytile.microcode.assembler.machine import WINDOW
from support.engine import Error, Purpose

P25519, ORDER25519 = 2**255 - 19, 2**252 + 27742317777372353535851937790883648493


def little(number):
    return number.to_bytes(32, "little")


def first_point_from(curve, x):
    """The first point whose x is not below this one, and its x."""
    try:
        key = ec.EllipticCurvePublicKey.from_encoded_point(curve.openssl, b"\2" + curve.encode(x))
    except ValueError:
        return first_point_from(curve, x + 1)
    return x, key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


@cocotb.test
async def scalars_at_both_ends_multiply_right(dut):
    engine, curve = await reset(dut), P256
    other = curve.scalar()
    for k in (1, 2, curve.n - 1, curve.n - 2):
        assert await answer(engine, curve.job("public_key", key=k)) == curve.point(k)
        multiply = curve.job("multiply", curve.point(other), key=k)
        assert await answer(engine, multiply) == curve.point(k * other)


@cocotb.test
async def a_last_addition_of_equal_points_is_a_doubling(dut):
    """That happens where a scalar is twice its own lowest signed digit."""
    engine = await reset(dut)
    digit = P384.n % 2 ** (WINDOW + 1) - 2**WINDOW
    assert digit > 0
    for k in (2 * digit, P384.n - 2 * digit):
        assert await answer(engine, P384.job("multiply", P384.point(3), key=k)) == P384.point(3 * k)


@cocotb.test
@cocotb.parametrize(curve=CURVES)
async def a_key_or_a_chosen_k_out_of_range_is_refused(dut, curve):
    engine = await reset(dut)
    for bad in (0, curve.n, 256**curve.size - 1):
        await engine.refuses(curve.job("public_key", key=bad), Error.RANGE)
        await engine.refuses(curve.job("agree", curve.point(1), key=bad), Error.RANGE)
        await engine.refuses(curve.job("sign", bytes(32), key=bad), Error.RANGE)
        await engine.refuses(curve.job("sign", bytes(32), curve.encode(bad), key=1), Error.RANGE)


@cocotb.test
@cocotb.parametrize(curve=CURVES)
async def every_operation_refuses_an_invalid_point(dut, curve):
    engine = await reset(dut)
    good, size = curve.point(curve.scalar()), curve.size
    small_x, small = first_point_from(curve, 0)
    no_root = next(x for x in itertools.count() if first_point_from(curve, x)[0] != x)
    for bad in (
        good[:-1] + bytes([good[-1] ^ 1]),
        b"\4" + bytes(2 * size),
        b"\4" + curve.encode(small_x + curve.p) + small[-size:],
        b"\4" + b"\xff" * 2 * size,
        b"\2" + good[1:],
        b"\6" + good[1:],
        good[: 1 + size],
        b"\3" + curve.encode(no_root),
        b"\0",
    ):
        await engine.refuses(curve.job("check", bad), Error.POINT)
    bad = good[:-1] + bytes([good[-1] ^ 1])
    await engine.refuses(curve.job("agree", bad, key=1), Error.POINT)
    await engine.refuses(curve.job("multiply", bad, key=1), Error.POINT)
    await engine.refuses(curve.job("add", good, bad), Error.POINT)
    await engine.refuses(curve.job("verify", bad, curve.encode(1, 1), bytes(32)), Error.POINT)
    await answer(engine, curve.job("check", small))


@cocotb.test
@cocotb.parametrize(curve=CURVES)
async def a_point_plus_its_negative_is_an_error_and_not_zeros(dut, curve):
    k = curve.scalar()
    engine = await reset(dut)
    await engine.refuses(curve.job("add", curve.point(k), curve.point(-k)), Error.POINT)


@cocotb.test
@cocotb.parametrize(curve=CURVES)
async def r_or_s_out_of_range_never_verifies(dut, curve):
    engine = await reset(dut)
    for bad in (0, curve.n, curve.n + 1, 256**curve.size - 1):
        for r, s in ((bad, 1), (1, bad), (bad, bad)):
            verify = curve.job("verify", curve.point(1), curve.encode(r, s), bytes(32))
            await engine.refuses(verify, Error.SIGNATURE)


@cocotb.test
async def a_digest_above_the_order_is_reduced(dut):
    engine = await reset(dut)
    key, k, digest = P256.scalar(), P256.scalar(), b"\xff" * 32
    signature = await answer(engine, P256.job("sign", digest, P256.encode(k), key=key))
    assert signature == P256.signature(key, int.from_bytes(digest), k)
    await answer(engine, P256.job("verify", P256.point(key), signature, digest))


@cocotb.test
async def a_signature_whose_s_would_be_zero_is_refused(dut):
    key, k = P256.scalar(), P256.scalar()
    digest = P256.encode(-int.from_bytes(P256.x(k)) * key % P256.n)
    engine = await reset(dut)
    await engine.refuses(P256.job("sign", digest, P256.encode(k), key=key), Error.RANGE)


@cocotb.test
async def verification_survives_equal_and_opposite_terms(dut):
    engine = await reset(dut)
    key, k = P256.scalar(), P256.scalar()
    e = int.from_bytes(P256.x(k)) * key % P256.n
    signature = P256.signature(key, e, k)
    await answer(engine, P256.job("verify", P256.point(key), signature, P256.encode(e)))
    at_infinity = P256.job("verify", P256.point(key), signature, P256.encode(P256.n - e))
    await engine.refuses(at_infinity, Error.SIGNATURE)


@cocotb.test
@cocotb.parametrize(curve=[P256, SECP256K1])
async def verification_compares_x_modulo_the_order_and_not_the_prime(dut, curve):
    """With a zero digest and s = r, the point whose x is compared is the public key itself."""
    engine = await reset(dut)
    large_x, large = first_point_from(curve, curve.n + 1)
    small_x, small = first_point_from(curve, 1)
    for point, r, valid in (
        (large, large_x - curve.n, True),
        (small, small_x + curve.p - curve.n, False),
    ):
        operands = point, curve.encode(r, r), bytes(32)
        assert curve.accepts(*operands) == valid
        outcome = await engine.run(curve.job("verify", *operands))
        assert outcome.error == (Error.NONE if valid else Error.SIGNATURE)


@cocotb.test
async def no_stale_bytes_reach_p521(dut):
    engine = await reset(dut)
    await engine.refuses(P521.job("public_key", key=256**66 - 1), Error.RANGE)
    signature = await answer(engine, P521.job("sign", b"\1", P521.encode(2), key=3))
    assert signature == P521.signature(3, 1, 2)


@cocotb.test
async def x25519_refuses_points_of_small_order(dut):
    engine = await reset(dut)
    for u in (0, 1, P25519 - 1, P25519 + 1):
        await engine.refuses(x25519(random.randbytes(32), little(u)), Error.POINT)


@cocotb.test
async def ed25519_refuses_keys_off_the_curve_of_small_order_or_badly_encoded(dut):
    engine = await reset(dut)
    await answer(engine, job(Purpose.ED25519, "check", little(3)))
    for y in (2, 0, 1, P25519 - 1, P25519 + 3, 2**255 + 1):
        await engine.refuses(job(Purpose.ED25519, "check", little(y)), Error.POINT)
    await engine.refuses(ed25519_verify(little(1), little(1) + little(0), b""), Error.POINT)


@cocotb.test
async def ed25519_refuses_an_altered_signature(dut):
    engine = await reset(dut)
    key = Ed25519PrivateKey.from_private_bytes(random.randbytes(32))
    public, signature = key.public_key().public_bytes_raw(), key.sign(b"message")
    r, s = signature[:32], int.from_bytes(signature[32:], "little")
    for bad in (r + little(s + ORDER25519), r + little(s ^ 1), little(2) + little(s), bytes(64)):
        await engine.refuses(ed25519_verify(public, bad, b"message"), Error.SIGNATURE)
    await engine.refuses(ed25519_verify(public, signature, b"massage"), Error.SIGNATURE)


@cocotb.test
async def ed25519_does_not_sign_a_message_that_changes_between_its_passes(dut):
    engine = await reset(dut)
    message = random.randbytes(200)
    flipped = [message[:at] + bytes([message[at] ^ 1]) + message[at + 1 :] for at in (9, 199)]
    for again in (*flipped, message[:-1], b""):
        await engine.refuses(ed25519_sign(bytes(32), message, again), Error.CHANGED)
