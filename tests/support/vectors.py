"""Where the published vector files are."""

import os
from functools import partial
from pathlib import Path

import cryptography_vectors
import pytest

PACKAGED = Path(cryptography_vectors.__file__).parent


def _published(kind, pattern):
    """The matching folders of `$KEYTILE_VECTORS/kind`. Skips the test without them."""
    found = sorted(Path(os.environ.get("KEYTILE_VECTORS", "/nonexistent"), kind).glob(pattern))
    return found or pytest.skip(f"KEYTILE_VECTORS has no {kind}/{pattern}")


acvp, cavp = partial(_published, "acvp"), partial(_published, "cavp")
