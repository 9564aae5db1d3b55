import random

import pytest

from keytile.device import aes
from keytile.errors import InputError

SLOTS = 16


def key_ram(device):
    return bytes(device.simulator.ram("soc.tile.keys.ram"))


@pytest.mark.parametrize("size", [1, 3, 4, 16, 17, 255, 256])
def test_an_exportable_key_comes_back(fast, size):
    secret = random.Random(size).randbytes(size)
    assert fast.import_key("aes_gcm", secret, exportable=True).export() == secret


def test_a_key_is_protected_by_default(fast):
    with pytest.raises(InputError, match="forbids"):
        fast.import_key("aes_gcm", bytes(16)).export()


@pytest.mark.parametrize(
    ("purpose", "size"),
    [("aes_gcm", 0), ("aes_gcm", 257), ("context", 80), ("nonce", 32), ("none", 16), ("rot13", 16)],
)
def test_a_bad_import_is_refused_and_takes_no_slot(fast, purpose, size):
    with pytest.raises(InputError):
        fast.import_key(purpose, bytes(size))
    assert len({fast.import_key("aes_ecb", bytes(16)).handle for _ in range(SLOTS)}) == SLOTS
    with pytest.raises(InputError, match="slot"):
        fast.import_key("aes_ecb", bytes(16))


def test_erasing_overwrites_the_key_and_its_contexts(fast):
    secret = random.Random(1).randbytes(32)
    key = fast.import_key("aes_gcm", secret)
    aes.Stream(key, iv=b"iv").update(bytes(40))
    assert secret in key_ram(fast)
    assert any(key_ram(fast).replace(secret, b""))
    key.erase()
    assert not any(key_ram(fast))


def test_an_erased_key_cannot_reach_the_next_in_its_slot(fast):
    old = fast.import_key("aes_ecb", bytes(16))
    old.erase()
    new = fast.import_key("aes_ecb", b"k" * 16, exportable=True)
    with pytest.raises(InputError):
        aes.encrypt(old, bytes(16))
    old.erase()
    assert new.export() == b"k" * 16


def test_no_memory_outside_the_tile_keeps_an_imported_key(fast):
    secret = random.Random(2).randbytes(32)
    aes.Stream(fast.import_key("aes_gcm", secret), iv=b"iv").update(bytes(64))
    for ram in ("host.ram", "soc.bank.ram", "soc.peripherals.mailbox.ram"):
        content = bytes(fast.simulator.ram(ram))
        assert not any(secret[at : at + 4] in content for at in range(0, 32, 4)), ram


def test_streams_give_their_slots_back(fast):
    key = fast.import_key("aes_ctr", bytes(16))
    for i in range(3 * SLOTS):
        with aes.Stream(key, iv=bytes(16)) as stream:
            if i % 2:
                stream.finalize()
    assert len({fast.import_key("aes_ecb", bytes(16)).handle for _ in range(SLOTS - 1)}) == 15
