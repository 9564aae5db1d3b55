import random
from itertools import pairwise

import pytest

from keytile import reference
from keytile.device import hashes
from keytile.device.hashes import FUNCTIONS
from keytile.device.streams import CHUNK
from keytile.errors import CheckError, InputError

FIXED = [name for name, function in FUNCTIONS.items() if not function.extendable]


def split(data, rng):
    cuts = sorted(rng.randint(0, len(data)) for _ in range(rng.randint(0, 3)))
    return [data[start:end] for start, end in pairwise([0, *cuts, len(data)])]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_length_to_300_agrees_with_hashlib_at_random_splits(device, name):
    rng = random.Random(name)
    for size in range(301):
        data, device.memory.skew = rng.randbytes(size), rng.randrange(2)
        stream = hashes.Stream(device, name)
        for part in split(data, rng):
            stream.update(part)
        assert stream.finalize() == reference.digest(name, data, FUNCTIONS[name].size), size


@pytest.mark.parametrize("path", ["dma", "registers"])
def test_hmac_takes_a_key_of_any_length_from_memory_or_a_slot(device, path):
    rng, device.path = random.Random(path), path
    for name in FIXED:
        for size in (0, rng.randint(1, 256), 300):
            secret, data = rng.randbytes(size), rng.randbytes(rng.randrange(200))
            tag = reference.hmac(name, secret, data)
            assert hashes.hmac_with(device, name, secret, data) == tag
            with hashes.import_hmac_key(device, name, secret) as key:
                assert hashes.hmac(key, name, data) == tag
                hashes.verify_hmac(key, name, data, tag[:10])
                with pytest.raises(CheckError):
                    hashes.verify_hmac(key, name, data + b"!", tag)


@pytest.mark.parametrize("exportable", [False, True])
def test_keyed_streams_interleave(fast, exportable):
    rng = random.Random(1)
    secret, data = rng.randbytes(200), rng.randbytes(500)
    key = fast.import_key("hmac", secret, exportable)
    for names in (FIXED[:5], FIXED[5:]):
        streams = {name: hashes.Stream(key, name) for name in names}
        for part in split(data, rng):
            for stream in streams.values():
                stream.update(part)
        for name, stream in streams.items():
            stream.verify(reference.hmac(name, secret, data))


@pytest.mark.parametrize("name", ["shake128", "shake256"])
def test_shake_is_squeezed_in_any_pieces(device, name):
    with hashes.Stream(device, name) as stream:
        stream.update(b"seed" * 50)
        output = b"".join(map(stream.squeeze, (1, 135, 32, 0, 700, 168, 5)))
        assert output == reference.digest(name, b"seed" * 50, len(output))
        with pytest.raises(InputError, match="wrong order"):
            stream.update(b"more")


def test_what_is_longer_than_a_call_goes_in_parts(fast):
    data = random.Random(2).randbytes(CHUNK + 1)
    expected = reference.digest("shake128", data, len(data))
    assert hashes.digest(fast, "shake128", data, len(data)) == expected
    key = fast.import_key("hmac", b"key")
    assert hashes.hmac(key, "sha3-224", data) == reference.hmac("sha3-224", b"key", data)


def test_bad_use_is_refused_and_costs_no_stream(fast):
    key, other = fast.import_key("hmac", b"key"), fast.import_key("aes_gcm", bytes(16))
    for cause, call in [
        ("is not one of", lambda: hashes.digest(fast, "md5", b"")),
        ("1 to 28 bytes", lambda: hashes.digest(fast, "sha224", b"", 29)),
        ("not 0", lambda: hashes.verify_hmac(key, "sha256", b"", b"")),
        ("no such operation", lambda: hashes.hmac(key, "shake128", b"")),
        ("no such operation", lambda: hashes.Stream(key, "shake128")),
        ("no such operation", lambda: hashes.Stream(other, "sha256")),
    ] * 5:
        with pytest.raises(InputError, match=cause):
            call()
    stream = hashes.Stream(key, "sha256")
    key.erase()
    with pytest.raises(InputError, match="has ended"):
        stream.finalize()
