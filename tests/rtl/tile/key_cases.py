"""Each way in which software might ask for a protected key is refused."""

import cocotb
import pytest
from rtl.tile.messages import AAD, DATA, IV, KEY, TAG, check_gcm
from rtl.tile.tile import (
    AES,
    CONTROL,
    HASH,
    KEY_IN,
    KEY_OUT,
    KEYS,
    POLICY,
    RNG,
    InSlot,
    Refused,
    Tile,
)

from keytile import codes, reference

test = cocotb.test(timeout_time=2, timeout_unit="ms")

CONTEXT_IN, CONTEXT_OUT = 1, 2
SHA256 = codes.number("hash", "sha256")


async def error_of(tile, *job, **options):
    return (await tile.run(*job, **options))[0]


async def generate(tile, slot, purpose, size=32, exportable=False):
    sink = InSlot(slot, size=size, purpose=purpose, exportable=exportable)
    assert await error_of(tile, RNG, "random", {}, {0: sink}) == "none"


@test
async def a_protected_key_is_neither_exported_nor_used_as_data(dut):
    tile = await Tile(dut).reset()
    await tile.put_key(0, "aes_gcm", KEY)
    await tile.put_key(1, "aes_ecb", bytes(16), exportable=True)
    await tile.put_key(2, "aes_gcm", KEY, exportable=True)

    assert await tile.act("export", 0) == "policy"
    assert await tile.read(KEYS + KEY_OUT) == 0
    assert await tile.key_outcome() == "policy"
    for operand in (InSlot(0), InSlot(0, token=True)):
        assert await error_of(tile, AES, "aes_ecb", {DATA: operand}, {0: 32}, key=1) == "policy"
        assert (
            await error_of(tile, HASH, "hash", {DATA: operand}, {0: 32}, options=SHA256) == "policy"
        )
    assert await error_of(tile, AES, "aes_ecb", {DATA: bytes(16)}, {0: 16}, key=0) == "policy"

    expected = reference.aes("ecb", bytes(16), KEY)
    assert await tile.run(AES, "aes_ecb", {DATA: InSlot(2)}, {0: 32}, key=1) == ("none", expected)
    await check_gcm(tile)


@test
async def the_port_takes_no_key_that_is_empty_or_longer_than_a_slot(dut):
    tile = await Tile(dut).reset()
    for size in (0, 257):
        assert await tile.put_key(0, "hmac", b"", size=size) == "key_length"
    assert await tile.put_key(0, "hmac", bytes(256)) == "none"


@test
async def a_protected_keys_context_stays_inside_and_serves_once(dut):
    tile = await Tile(dut).reset()
    await tile.put_key(0, "aes_gcm", KEY)
    await tile.put_key(1, "aes_gcm", bytes(16), exportable=True)
    first, saved, token = (
        {IV: bytes(12)},
        InSlot(5, size=80, exportable=True),
        InSlot(5, token=True),
    )

    assert await error_of(tile, AES, "aes_gcm", first, {CONTEXT_OUT: 80}, key=0) == "policy"
    assert await error_of(tile, AES, "aes_gcm", {CONTEXT_IN: bytes(80)}, {1: 16}, key=0) == "policy"
    assert await error_of(tile, AES, "aes_gcm", first, {CONTEXT_OUT: saved}, key=0) == "none"

    assert await tile.act("export", 5) == "policy"
    for inputs, key in [
        ({CONTEXT_IN: token}, 1),
        ({CONTEXT_IN: InSlot(5)}, 0),
        ({IV: bytes(12), AAD: token}, 0),
        ({IV: token}, 0),
    ]:
        assert await error_of(tile, AES, "aes_gcm", inputs, {1: 16}, key=key) == "policy"

    tag = reference.aes("gcm", KEY, b"", bytes(12))
    assert await tile.run(AES, "aes_gcm", {CONTEXT_IN: token}, {1: 16}, key=0) == ("none", tag)
    assert await error_of(tile, AES, "aes_gcm", {CONTEXT_IN: token}, {1: 16}, key=0) == "slot"


@test
async def a_derivation_key_gives_no_mac(dut):
    tile = await Tile(dut).reset()
    await tile.put_key(0, "derive", KEY)
    sink, options = InSlot(1, size=32, purpose="aes_gcm"), {"key": 0, "options": SHA256}
    for purpose, inputs, outputs in [
        ("hmac", {DATA: bytes(8)}, {0: 32}),
        ("derive", {DATA: bytes(8)}, {0: 32}),
        ("derive", {DATA: bytes(8), TAG: bytes(1)}, {}),
        ("derive", {DATA: bytes(8)}, {CONTEXT_OUT: InSlot(1, size=48)}),
        ("derive", {DATA: bytes(3)}, {0: sink}),
        ("derive", {DATA: bytes(8)}, {0: InSlot(1, size=32, purpose="nonce")}),
    ]:
        assert await error_of(tile, HASH, purpose, inputs, outputs, **options) == "policy"
    assert await error_of(tile, HASH, "derive", {DATA: bytes(8)}, {0: sink}, **options) == "none"


@test
async def a_wrapping_key_decrypts_only_into_the_policy_that_was_wrapped(dut):
    tile = await Tile(dut).reset()
    await generate(tile, 0, "wrap")
    await tile.put_key(1, "aes_gcm", KEY)
    await tile.put_key(2, "wrap", KEY)
    await generate(tile, 3, "nonce", 12, exportable=True)
    await generate(tile, 4, "nonce", 4, exportable=True)
    iv = tile.slot_bytes(3)[:12]

    wrapping = {IV: InSlot(3, token=True), AAD: bytes(4), DATA: InSlot(1)}
    for change, key in [
        ({}, 2),  # Software has known that key.
        ({IV: bytes(12)}, 0),
        ({IV: InSlot(4, token=True)}, 0),
        ({AAD: b""}, 0),
        ({DATA: bytes(32)}, 0),
    ]:
        assert (
            await error_of(tile, AES, "wrap", wrapping | change, {0: 32, 1: 16}, key=key)
            == "policy"
        )
    error, wrapped = await tile.run(AES, "wrap", wrapping, {0: 32, 1: 16}, key=0)
    policy = (await tile.read(KEYS + POLICY + 4)).to_bytes(4, "little")
    assert (error, wrapped) == (
        "none",
        reference.aes("gcm", tile.slot_bytes(0)[:32], KEY, iv, policy),
    )
    assert await error_of(tile, AES, "wrap", wrapping, {0: 32, 1: 16}, key=0) == "slot"

    async def unwrap(output, tag=16, purpose="wrap"):
        inputs = {IV: iv, AAD: policy, DATA: wrapped[:32], TAG: wrapped[32 : 32 + tag]}
        return await error_of(tile, AES, purpose, inputs, {0: output}, key=0, options=1)

    assert await unwrap(32) == "policy"
    assert await unwrap(32, purpose="aes_gcm") == "policy"
    assert await unwrap(InSlot(6, size=32, purpose="aes_gcm"), tag=4) == "policy"
    assert await unwrap(InSlot(6, size=32, purpose="aes_gcm", exportable=True)) == "tag"
    assert await unwrap(InSlot(6, size=32, purpose="aes_gcm", unseen=True)) == "tag"
    assert await unwrap(InSlot(6, size=32, purpose="aes_ecb")) == "tag"
    assert await tile.act("export", 6) == "slot"
    assert not any(tile.slot_bytes(6))
    assert await unwrap(InSlot(6, size=32, purpose="aes_gcm")) == "none"
    await check_gcm(tile, key=6)


@test
async def only_the_drbg_makes_nonces_and_a_seeded_one_fills_no_slot(dut):
    tile = await Tile(dut).reset()
    await tile.put_key(0, "aes_ecb", bytes(16))
    nonce, key = InSlot(1, size=16, purpose="nonce"), InSlot(1, size=16, purpose="aes_gcm")
    assert await error_of(tile, AES, "aes_ecb", {DATA: bytes(16)}, {0: nonce}, key=0) == "policy"
    assert await tile.put_key(1, "nonce", bytes(16)) == "policy"
    for purpose in ("seeded", "entropy"):
        assert await error_of(tile, RNG, purpose, {}, {0: key}) == "policy"
    tile.owner = "user"
    assert await error_of(tile, RNG, "entropy", {}, {0: 16}) == "policy"


@test
async def a_key_is_its_owners(dut):
    tile = await Tile(dut).reset()
    await tile.put_key(0, "aes_gcm", KEY, exportable=True)
    tile.owner = "secure"
    assert await tile.put_key(1, "wrap", KEY, below=1) == "none"
    assert await tile.put_key(2, "aes_gcm", KEY) == "none"
    assert await tile.put_key(3, "aes_gcm", KEY, below=2) == "none"

    tile.owner = "user"
    assert [await tile.act(action, 0) for action in ("export", "erase", "lock")] == ["policy"] * 3
    assert await error_of(tile, AES, "aes_gcm", {IV: bytes(12)}, {1: 16}, key=0) == "policy"
    assert await tile.read(KEYS + POLICY) == 0
    assert await tile.put_key(4, "aes_gcm", KEY, below=1) == "policy"
    await check_gcm(tile, key=3)

    tile.owner = "supervisor"
    unseen = 1 << 11
    assert (
        await tile.read(KEYS + POLICY + 4)
        == codes.number("purpose", "wrap") | 1 << 8 | unseen | 32 << 16
    )
    assert await tile.act("erase", 2) == "policy"
    assert await error_of(tile, AES, "aes_gcm", {IV: bytes(12)}, {1: 16}, key=3) == "policy"
    assert await tile.act("erase", 3) == "none"


@test
async def nobody_else_reads_an_export_or_adds_to_an_import(dut):
    tile = await Tile(dut).reset()
    await tile.put_key(0, "aes_gcm", KEY, exportable=True)
    assert await tile.act("export", 0) == "none"
    tile.owner = "user"
    for access in (tile.read(KEYS + KEY_OUT), tile.write(KEYS + CONTROL, 1), tile.act("erase", 9)):
        with pytest.raises(Refused):
            await access
    tile.owner = "supervisor"
    assert await tile.read(KEYS + KEY_OUT) == int.from_bytes(KEY[:4], "little")


@test
async def an_import_that_is_cut_short_leaves_nothing(dut):
    tile = await Tile(dut).reset()
    for ending in (lambda: tile.write(KEYS + CONTROL, 1), lambda: tile.key_command("erase", 0)):
        assert await tile.put_key(0, "aes_gcm", KEY[:20], size=32) == "none"
        assert tile.slot_bytes(0)[:20] == KEY[:20]
        assert await error_of(tile, AES, "aes_gcm", {IV: bytes(12)}, {1: 16}, key=0) == "slot"
        await ending()
        assert await tile.key_outcome() != "none"
        assert not any(tile.slot_bytes(0))


@test
async def a_locked_key_stays_until_reset(dut):
    tile = await Tile(dut).reset()
    await tile.put_key(0, "aes_gcm", KEY)
    assert await tile.act("lock", 0) == "none"
    assert await tile.act("erase", 0) == "policy"
    assert await tile.put_key(0, "aes_gcm", bytes(32)) == "slot"
    assert (
        await error_of(tile, RNG, "random", {}, {0: InSlot(0, size=32, purpose="wrap")}) == "slot"
    )
    await check_gcm(tile)
    await tile.reset()
    assert await tile.put_key(0, "aes_gcm", KEY) == "none"


@test
async def no_register_shows_a_key_not_even_the_error_log(dut):
    tile = await Tile(dut).reset()
    secret = tile.rng.randbytes(32)
    await tile.put_key(0, "aes_gcm", secret)
    await tile.run(AES, "aes_gcm", {IV: bytes(12), TAG: bytes(16)}, {}, key=0, options=1)
    assert (await tile.lite.write(KEYS + KEY_IN, secret[:3], 1)).resp
    shown = b""
    for address in range(0, HASH, 4):
        shown += (await tile.lite.read(address, 4, 1)).data
    assert any(shown)
    assert not any(secret[at : at + 3] in shown for at in range(30))
