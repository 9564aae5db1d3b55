from dataclasses import replace

import pytest
from hdrbg import DRBG_SHA2_256

from keytile import reference
from keytile.device import aes, rng
from keytile.device.device import Device
from keytile.errors import DeviceError, InputError


def first_bytes(seed):
    with Device(seed=seed) as device:
        return rng.random_bytes(device, 32)


def test_only_a_seed_makes_the_bytes_repeat():
    assert len({first_bytes(seed) for seed in (None, None, 0, 1, 1 << 63)}) == 5
    assert first_bytes(7) == first_bytes(7)


def test_devices_that_overlap_each_keep_their_noise(fast):
    with Device() as other:
        samples = rng.raw_samples(other, 16)
    assert rng.raw_samples(fast, 16) != samples


@pytest.mark.parametrize("path", ["dma", "registers"])
def test_a_callers_instance_agrees_with_the_reference(device, path):
    device.path, device.memory.skew = path, 1
    ours = rng.Drbg(device, b"e" * 33, b"n" * 17, b"person")
    theirs = DRBG_SHA2_256(entropy=b"e" * 33, nonce=b"n" * 17, perso_str=b"person")
    assert ours.generate(1001, b"more") == theirs.get_bytes(1001, additional_input=b"more")
    with pytest.raises(InputError, match="longer"):
        ours.generate((1 << 16) + 1)
    ours.reseed(b"r" * 32, b"extra")
    theirs.reseed(b"r" * 32, additional_input=b"extra")
    assert ours.generate(5) == theirs.get_bytes(5)


def test_the_reseed_counter_counts_requests_of_64_kib(fast):
    assert rng.status(fast) == rng.Status(rng.Settings(41, 793, 4), True, (), 0)
    data = rng.random_bytes(fast, (1 << 16) + 32, additional=b"more")
    assert len({data[start : start + 16] for start in range(0, len(data), 16)}) == len(data) // 16
    assert rng.status(fast).reseed_counter == 3
    rng.random_bytes(fast, 1, prediction_resistance=True)
    assert rng.status(fast).reseed_counter == 2
    rng.instantiate(fast, b"person")
    assert rng.status(fast).reseed_counter == 1


def test_a_generated_key_works_and_is_protected_unless_it_is_exportable(device):
    key = device.generate_key("aes_ecb", 24, exportable=True)
    assert aes.encrypt(key, bytes(16)) == reference.aes("ecb", key.export(), bytes(16))
    assert device.generate_key("aes_ecb", 24, exportable=True).export() != key.export()
    for purpose in ("aes_ecb", "nonce"):
        with pytest.raises(InputError, match="forbids"):
            device.generate_key(purpose, 32).export()


@pytest.mark.parametrize(
    ("change", "failure"),
    [
        ({"repetition_cutoff": 2}, "repetition count"),
        ({"proportion_cutoff": 400}, "adaptive proportion"),
    ],
)
def test_a_failed_health_test_is_an_error_everywhere_until_a_restart(fast, change, failure):
    usual = rng.status(fast).settings
    for call in [
        lambda: rng.restart(fast, replace(usual, **change)),
        lambda: rng.random_bytes(fast, 16),
        lambda: rng.raw_samples(fast, 16),
        *[lambda: fast.generate_key("hmac", 32)] * 20,
    ]:
        with pytest.raises(DeviceError, match="health test"):
            call()
    assert rng.status(fast).failures == (failure,)
    rng.restart(fast, usual)
    assert any(fast.generate_key("hmac", 32, exportable=True).export())


@pytest.mark.regress
def test_the_driver_waits_for_the_slowest_source(fast):
    rng.restart(fast, rng.Settings(41, 793, 256))
    assert any(rng.random_bytes(fast, 16))
