import pytest

from keytile.bench import hashes
from keytile.bench.rig import KERNELS


def test_the_hash_and_drbg_figures_hold(keytile):
    patterns = ["sha*[0-9]-64k", "*sha256-55", "drbg-*", "table7:*:dma"]
    results = keytile.json("bench", *patterns, "--check")["results"]
    assert 1024 * 32 < results["sha256-64k"] <= 33_800


@pytest.mark.parametrize("size", [111, pytest.param(120, marks=pytest.mark.regress)])
@pytest.mark.parametrize("via", KERNELS)
def test_the_kernels_pad_as_hashlib_does(keytile, via, size):
    names = [row.name for row in hashes.algorithms() if via in row.vias]
    assert list(keytile.json("bench", *names, "--via", via, "--size", size)["results"]) == names
