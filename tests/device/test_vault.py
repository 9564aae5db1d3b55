"""Wrapped and derived keys, through the driver."""

import struct

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.kdf.kbkdf import KBKDFHMAC, CounterLocation, Mode

from keytile import codes, reference
from keytile.device import aes, vault
from keytile.errors import CheckError, InputError

SECRET = bytes(range(32))

STORED = bytes.fromhex(
    "4b545701050510006465666768696a6b6c6d6e6f"
    "481adc657dec5099366b55e3d66864f2d94372bdeae38a2ce7eeaacbb5840fc8"
)
"""Version 1: an exportable CTR key of the bytes 0 to 15, under SECRET. It must always open."""


def policy(purpose, size, exportable=False, unseen=False):
    """As docs/keys.md lays it out, for the supervisor."""
    flags = 1 << 8 | exportable << 10 | unseen << 11
    return struct.pack("<I", codes.number("purpose", purpose) | flags | size << 16)


def ecb(key):
    return aes.encrypt(key, bytes(16))


@pytest.mark.parametrize("path", ["dma", "registers"])
def test_a_protected_key_survives_storage_and_stays_protected(device, path):
    device.path = path
    wrapping, key = device.generate_key("wrap", 32), device.generate_key("aes_ecb", 24)
    first, second, expected = vault.wrap(wrapping, key), vault.wrap(wrapping, key), ecb(key)
    assert first[:8] == b"KTW\1" + policy("aes_ecb", 24, unseen=True)
    assert first[8:20] != second[8:20]
    key.erase()
    key = vault.unwrap(wrapping, first)
    assert ecb(key) == expected
    with pytest.raises(InputError, match="forbids"):
        key.export()


@pytest.mark.parametrize("size", [1, 33, 256])
def test_a_wrapped_key_is_gcm_over_its_policy(fast, size):
    secret = bytes(range(size))
    wrapped = vault.wrap(fast.import_key("wrap", SECRET), fast.import_key("hmac", secret, True))
    aad = policy("hmac", size, exportable=True) + b"KTW\1"
    assert wrapped[20:] == reference.aes("gcm", SECRET, secret, wrapped[8:20], aad)


def test_a_stored_key_of_version_1_opens(fast):
    key = vault.unwrap(fast.import_key("wrap", SECRET), STORED)
    assert (key.purpose, key.export()) == ("aes_ctr", bytes(range(16)))


def test_no_changed_bit_unwraps_or_takes_a_slot(fast):
    wrapping = fast.import_key("wrap", SECRET)
    damaged = [STORED[:-1], STORED + b"\0", STORED[:36], b""]
    for bit in [*range(64), *range(64, 8 * len(STORED), 13)]:
        changed = int.from_bytes(STORED, "little") ^ 1 << bit
        damaged.append(changed.to_bytes(len(STORED), "little"))
    for wrapped in damaged:
        with pytest.raises((CheckError, InputError)):
            vault.unwrap(wrapping, wrapped)
    assert len({vault.unwrap(wrapping, STORED).handle for _ in range(15)}) == 15


def test_a_protected_key_is_wrapped_only_under_one_that_nobody_has_seen(fast):
    key = fast.import_key("aes_ecb", SECRET)
    seen = [fast.import_key("wrap", SECRET), fast.generate_key("wrap", 32, exportable=True)]
    seen.append(vault.derive(fast.import_key("derive", SECRET), "wrap", 32))
    seen.append(vault.derive(fast.generate_key("derive", 15), "wrap", 32))
    for wrapping in [*seen, fast.generate_key("aes_gcm", 32)] * 4:
        with pytest.raises(InputError, match="forbids"):
            vault.wrap(wrapping, key)

    root = fast.generate_key("wrap", 16)
    derived = vault.derive(fast.generate_key("derive", 32), "wrap", 32)
    restored = vault.unwrap(root, vault.wrap(root, derived))
    assert ecb(vault.unwrap(derived, vault.wrap(restored, key))) == ecb(key)


def test_a_forged_wrapped_key_cannot_claim_to_be_unseen(fast):
    claim = policy("wrap", 32, unseen=True)
    forged = reference.aes("gcm", SECRET, SECRET, bytes(12), claim + b"KTW\1")
    with pytest.raises(CheckError):
        vault.unwrap(fast.import_key("wrap", SECRET), b"KTW\1" + claim + bytes(12) + forged)


def kbkdf(bound, size, label, context):
    fixed = bound + label + b"\0" + context + struct.pack(">I", 8 * size)
    options = {"rlen": 4, "llen": None, "label": None, "context": None, "break_location": 4}
    location = CounterLocation.MiddleFixed
    kdf = KBKDFHMAC(
        hashes.SHA512(), Mode.CounterMode, size, location=location, fixed=fixed, **options
    )
    return kdf.derive(SECRET)


def test_derivation_is_sp_800_108_over_the_policy(device):
    parent, text = device.import_key("derive", SECRET), {"label": b"disk", "context": b"\0one"}
    for size in (1, 16, 64):
        key = vault.derive(parent, "aes_ecb", size, exportable=True, **text)
        assert key.export() == kbkdf(policy("aes_ecb", size, exportable=True), size, **text)
    protected = kbkdf(policy("aes_ecb", 16), 16, **text)
    assert ecb(vault.derive(parent, "aes_ecb", 16, **text)) == reference.aes(
        "ecb", protected, bytes(16)
    )


@pytest.mark.parametrize(
    "change", [{"size": 65}, {"label": b"a\0b"}, {"context": bytes(129)}, {"purpose": "nonce"}]
)
def test_a_bad_derivation_is_refused(fast, change):
    with pytest.raises(InputError):
        vault.derive(fast.import_key("derive", SECRET), **{"purpose": "hmac", "size": 32} | change)


def test_a_locked_key_cannot_be_erased(fast):
    key = fast.import_key("aes_ecb", SECRET)
    vault.lock(key)
    with pytest.raises(InputError, match="forbids"):
        key.erase()
    assert ecb(key) == reference.aes("ecb", SECRET, bytes(16))
