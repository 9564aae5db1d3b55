"""Jobs whose results OpenSSL knows."""

from rtl.tile.tile import AES

from keytile import reference

KEY = bytes(range(1, 33))
IV, AAD, DATA, TAG = 2, 3, 4, 5


def gcm_job(rng, longest=120):
    """A job's inputs and outputs, and its result under KEY."""
    iv, aad, data = (rng.randbytes(n) for n in (12, rng.randrange(40), rng.randint(1, longest)))
    tag = rng.choice([13, 16])
    expected = reference.aes("gcm", KEY, data, iv, aad, tag)
    return {IV: iv, AAD: aad, DATA: data}, {0: len(data), 1: tag}, expected


async def check_gcm(tile, path="dma", key=0, longest=120):
    inputs, outputs, expected = gcm_job(tile.rng, longest)
    assert await tile.run(AES, "aes_gcm", inputs, outputs, path, key=key) == ("none", expected)


async def start_long_job(tile, key=0, size=3000, **changes):
    """Returns where the ciphertext goes, and what it should be."""
    data = tile.rng.randbytes(size)
    inputs = {IV: bytes(12), DATA: changes.get("source", data)}
    outputs = {0: changes.get("sink", size), 1: 16}
    places = await tile.start(AES, "aes_gcm", inputs, outputs, key=key)
    return places[0], reference.aes("gcm", KEY, data, bytes(12))[:size]
