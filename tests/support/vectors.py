"""Where the published vector files are."""

import os
from pathlib import Path

import cryptography_vectors
import pytest

PACKAGED = Path(cryptography_vectors.__file__).parent


def acvp(pattern):
    """The matching folders of `$KEYTILE_VECTORS/acvp`. Skips the test without them."""
    found = sorted(Path(os.environ.get("KEYTILE_VECTORS", "/nonexistent"), "acvp").glob(pattern))
    return found or pytest.skip(f"KEYTILE_VECTORS has no acvp/{pattern}")
