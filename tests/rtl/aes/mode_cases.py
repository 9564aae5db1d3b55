"""The engine computes what `cryptography` computes."""

import random
from dataclasses import replace

import cocotb
from cryptography.hazmat.primitives.ciphers import Cipher, modes
from cryptography.hazmat.primitives.ciphers.algorithms import AES
from rtl.aes.messages import (
    CCM,
    CMAC,
    CTR,
    GCM,
    IN_IV,
    MODES,
    OUT_DATA,
    XTS,
    Message,
    changed,
    check,
    declaring,
    key_lengths,
    suspending,
)

from support.engine import OUT_CONTEXT, Engine

BOTH = [False, True]


def decipher(key, block):
    return Cipher(AES(key), modes.ECB()).decryptor().update(block)


@cocotb.test
@cocotb.parametrize(mode=MODES, decrypt=BOTH)
async def whole_messages_match_under_stalls(dut, mode, decrypt):
    engine = await Engine.reset(dut)
    for key in key_lengths(mode):
        await check(engine, Message.random(mode, key, data=320), decrypt, stall=0.05)
        for stall in (0, 0.1, 0.6):
            await check(engine, Message.random(mode, key), decrypt, stall=stall)


@cocotb.test
@cocotb.parametrize(mode=MODES, decrypt=BOTH)
async def split_messages_match_with_other_jobs_between(dut, mode, decrypt):
    engine = await Engine.reset(dut)

    async def other_job():
        if random.random() < 0.3:
            await check(engine, Message.random(random.choice(MODES), data=16))

    for parts in (2, 2, 3, 3, 5):
        stall = random.choice([0, 0.2])
        await check(engine, Message.random(mode), decrypt, parts, stall, other_job)


@cocotb.test
@cocotb.parametrize(mode=[CTR, CMAC, CCM, GCM, XTS])
async def every_length_of_last_block_matches(dut, mode):
    engine = await Engine.reset(dut)
    for length in range(16, 33):
        aad = length if mode in (CCM, GCM) else 0
        message = Message.random(mode, aad=aad, data=length)
        for decrypt in BOTH:
            await check(engine, message, decrypt)


@cocotb.test
@cocotb.parametrize(mode=[CMAC, CCM, GCM], decrypt=BOTH, parts=[1, 2])
async def empty_operands_still_give_a_tag(dut, mode, decrypt, parts):
    engine = await Engine.reset(dut)
    for aad, data in [(0, 0)] if mode == CMAC else [(0, 0), (0, 5), (5, 0)]:
        await check(engine, Message.random(mode, aad=aad, data=data), decrypt, parts)


@cocotb.test
async def ctr_carries_through_all_128_bits(dut):
    engine = await Engine.reset(dut)
    for ones in (4, 8, 12, 16):
        iv = random.randbytes(16 - ones) + b"\xff" * ones
        await check(engine, replace(Message.random(CTR, data=48), iv=iv))


@cocotb.test
async def gcm_wraps_its_counter_at_32_bits(dut):
    engine = await Engine.reset(dut)
    message = Message.random(GCM, data=64)
    subkey = Cipher(AES(message.key), modes.ECB()).encryptor().update(bytes(16))

    # A 16-byte IV hashes to (IV * H + 128) * H. Solve that for a counter that is about to wrap.
    counter = random.getrandbits(96) << 32 | 0xFFFF_FFFE
    reciprocal = ghash_reciprocal(int.from_bytes(subkey))
    iv = ghash_product(ghash_product(counter, reciprocal) ^ 128, reciprocal)
    message = replace(message, iv=iv.to_bytes(16), plaintext=bytes(64))

    assert decipher(message.key, message.sealed()[0][16:32]) == (counter >> 32 << 32).to_bytes(16)
    await check(engine, message)


@cocotb.test
async def gcm_takes_an_iv_of_one_byte(dut):
    """`cryptography` refuses so short an IV, so this follows SP 800-38D, 7.1, step 2."""
    engine = await Engine.reset(dut)
    message = replace(Message.random(GCM), plaintext=bytes(16))
    subkey = int.from_bytes(Cipher(AES(message.key), modes.ECB()).encryptor().update(bytes(16)))
    counter = ghash_product(ghash_product(0xA5 << 120, subkey) ^ 8, subkey)
    outcome = await engine.run(changed(message.job(), {IN_IV: b"\xa5"}))
    used = int.from_bytes(decipher(message.key, outcome.outputs[OUT_DATA]))
    assert used == counter >> 32 << 32 | (counter + 1) % 2**32


@cocotb.test
@cocotb.parametrize(
    (
        ("total", "encoded"),
        [
            (0xFEFF, "feff"),
            (0xFF00, "fffe0000ff00"),
            (2**32 - 1, "fffeffffffff"),
            (2**32, "ffff0000000100000000"),
        ],
    )
)
async def ccm_encodes_long_aad_lengths(dut, total, encoded):
    """Follows SP 800-38C, A.2, as far as the CBC-MAC that the context of a first part holds."""
    engine = await Engine.reset(dut)
    message = Message.random(CCM, iv=13, aad=32, data=0, tag=16)
    outcome = await engine.run(declaring(suspending(message.job()), total, 0, 16))

    blocks = b"\x79" + message.iv + bytes(2) + (bytes.fromhex(encoded) + message.aad)[:32]
    mac = Cipher(AES(message.key), modes.CBC(bytes(16))).encryptor().update(blocks)[-16:]
    assert outcome.outputs[OUT_CONTEXT][:16] == mac


@cocotb.test
async def ccm_matches_with_aad_behind_a_six_byte_length(dut):
    engine = await Engine.reset(dut)
    await check(engine, Message.random(CCM, key=16, aad=0xFF00 + 11), parts=2)


def ghash_product(x, y):
    """SP 800-38D, algorithm 1."""
    product = 0
    for bit in reversed(range(128)):
        product ^= y * (x >> bit & 1)
        y = y >> 1 ^ (0xE1 << 120) * (y & 1)
    return product


def ghash_reciprocal(x):
    """x to the power of 2^128 - 2."""
    result = 1 << 127
    for _ in range(127):
        x = ghash_product(x, x)
        result = ghash_product(result, x)
    return result
