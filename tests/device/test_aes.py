"""AES through the whole path: Python, mailbox, service, driver, DMA or registers, and engine."""

import random

import pytest

from keytile import reference
from keytile.device import aes
from keytile.device.streams import CHUNK
from keytile.errors import CheckError, InputError

CIPHERS = ["ecb", "cbc", "cfb", "ofb", "ctr", "ccm", "gcm", "xts"]


def message(rng, mode, longest=200):
    """Arguments of `reference.aes` that suit the mode."""
    size = rng.choice([0, 1, 15, 16, 17, 31, 32, 33, rng.randrange(longest), longest])
    size = {"ecb": size // 16 * 16, "cbc": size // 16 * 16, "xts": size + 16}.get(mode, size)
    iv = {"ecb": 0, "cmac": 0, "ccm": rng.randint(7, 13), "gcm": rng.choice([8, 12, 12, 37])}
    tags = {"ccm": range(4, 17, 2), "gcm": [4, 8, 12, 13, 14, 15, 16], "cmac": range(1, 17)}
    return {
        "key": rng.randbytes(rng.choice([32, 64] if mode == "xts" else [16, 24, 32])),
        "data": rng.randbytes(size),
        "iv": rng.randbytes(iv.get(mode, 16)),
        "aad": rng.randbytes(rng.choice([0, rng.randrange(70)]) if mode in ("ccm", "gcm") else 0),
        "tag_length": rng.choice(tags.get(mode, [16])),
    }


def pieces(rng, data):
    cuts = sorted(rng.randint(0, len(data)) for _ in range(rng.randrange(5)))
    return [data[start:end] for start, end in zip([0, *cuts], [*cuts, len(data)], strict=True)]


def vary(rng, device):
    device.path = rng.choice(["dma", "dma", "registers"])
    device.memory.skew, device.memory.in_place = rng.randrange(16), rng.random() < 0.5


def start(key, given, decrypt=False):
    lengths = {"aad_length": len(given["aad"]), "length": len(given["data"])}
    return aes.Stream(
        key, decrypt=decrypt, iv=given["iv"], tag_length=given["tag_length"], **lengths
    )


@pytest.mark.parametrize("mode", CIPHERS)
def test_whole_messages_agree_with_openssl_at_any_alignment(device, mode):
    rng = random.Random(mode)
    for _ in range(25):
        vary(rng, device)
        given = message(rng, mode, longest=rng.choice([200, 5000]))
        sealed = reference.aes(mode, **given)
        with device.import_key(f"aes_{mode}", given.pop("key")) as key:
            data = given.pop("data")
            assert aes.encrypt(key, data, **given) == sealed
            assert aes.decrypt(key, sealed, **given) == data


@pytest.mark.parametrize("mode", [*CIPHERS, "cmac"])
def test_streams_agree_with_openssl_at_any_split(device, mode):
    rng = random.Random(mode)
    for _ in range(15):
        vary(rng, device)
        given = message(rng, mode)
        sealed, size = reference.aes(mode, **given), 0 if mode == "cmac" else len(given["data"])
        with device.import_key(f"aes_{mode}", given["key"], exportable=rng.random() < 0.5) as key:
            for decrypt in (False, True):
                stream = start(key, given, decrypt)
                for piece in pieces(rng, given["aad"]):
                    stream.update_aad(piece)
                source = sealed[:size] if decrypt and mode != "cmac" else given["data"]
                output = b"".join(map(stream.update, pieces(rng, source)))
                output += stream.finalize(sealed[size:] if decrypt else b"")
                assert output == (given["data"][:size] if decrypt else sealed)


def test_streams_of_every_mode_interleave(device):
    rng = random.Random(1)
    running = []
    for mode in CIPHERS:
        given = message(rng, mode)
        key = device.import_key(f"aes_{mode}", given["key"])
        stream = start(key, given)
        stream.update_aad(given["aad"])
        running.append((stream, given["data"], bytearray(), reference.aes(mode, **given)))
    for at in range(0, 240, 40):
        for stream, data, output, _ in running:
            output += stream.update(data[at : at + 40])
    for stream, _, output, sealed in running:
        assert output + stream.finalize() == sealed


@pytest.mark.parametrize("mode", ["gcm", "ccm"])
def test_a_message_longer_than_one_call_goes_in_parts(fast, mode):
    rng = random.Random(2)
    secret, iv, aad, data = (rng.randbytes(n) for n in (16, 11, 70_000, CHUNK + 5))
    key = fast.import_key(f"aes_{mode}", secret)
    sealed = aes.encrypt(key, data, iv=iv, aad=aad)
    assert sealed == reference.aes(mode, secret, data, iv, aad)
    with pytest.raises(CheckError):
        aes.decrypt(key, sealed, iv=iv, aad=aad[1:])


def test_cmac_is_checked_in_hardware(device):
    key = device.import_key("aes_cmac", bytes(24))
    tag = aes.cmac(key, b"text", 9)
    assert tag == reference.aes("cmac", bytes(24), b"text", tag_length=9)
    aes.verify_cmac(key, b"text", tag)
    with pytest.raises(CheckError):
        aes.verify_cmac(key, b"next", tag)


@pytest.mark.parametrize("mode", CIPHERS)
def test_cycles_depend_on_neither_key_nor_data(device, mode):
    rng, counts = random.Random(3), set()
    iv = bytes({"ecb": 0, "ccm": 12}.get(mode, 16))
    for fill in (bytes, lambda size: b"\xff" * size, rng.randbytes, rng.randbytes):
        with device.import_key(f"aes_{mode}", fill(31) + b"\1") as key:
            before = device.cycles
            aes.decrypt(key, aes.encrypt(key, fill(96), iv=iv), iv=iv)
            counts.add(device.cycles - before)
    assert len(counts) == 1


@pytest.mark.parametrize(
    ("mode", "secret", "size", "options", "complaint"),
    [
        ("gcm", bytes(17), 16, {"iv": bytes(12)}, "key's length"),
        ("gcm", bytes(16), 16, {}, "IV's length"),
        ("gcm", bytes(16), 16, {"iv": bytes(12), "tag_length": 5}, "tag's length"),
        ("ccm", bytes(16), 16, {"iv": bytes(6)}, "IV's length"),
        ("ccm", bytes(16), 16, {"iv": bytes(14)}, "IV's length"),
        ("ccm", bytes(16), 16, {"iv": bytes(13), "tag_length": 7}, "tag's length"),
        ("ccm", bytes(16), 1 << 16, {"iv": bytes(13)}, "longer than"),
        ("xts", bytes(range(32)), 15, {"iv": bytes(16)}, "data's length"),
        ("xts", bytes(32), 16, {"iv": bytes(16)}, "halves"),
        ("cbc", bytes(16), 17, {"iv": bytes(16)}, "data's length"),
        ("ctr", bytes(16), 16, {"iv": bytes(16), "aad": b"x"}, "data's length"),
    ],
)
def test_bad_parameters_are_refused_and_the_next_job_is_right(
    fast, mode, secret, size, options, complaint
):
    with pytest.raises(InputError, match=complaint):
        aes.encrypt(fast.import_key(f"aes_{mode}", secret), bytes(size), **options)
    key = fast.import_key("aes_ecb", bytes(16))
    assert aes.encrypt(key, bytes(16)) == reference.aes("ecb", bytes(16), bytes(16))


def test_a_stream_ends_with_an_error_or_with_its_key(fast):
    key = fast.import_key("aes_gcm", bytes(16))
    stream = aes.Stream(key, iv=b"1")
    stream.update(b"data")
    with pytest.raises(InputError, match="wrong order"):
        stream.update_aad(b"late")
    with pytest.raises(InputError, match="ended"):
        stream.finalize()

    stream = aes.Stream(key, iv=b"2")
    key.erase()
    with pytest.raises(InputError, match="ended"):
        stream.update(b"data")
