"""The same programs on our PSA library, on the SoC, and on Mbed TLS, on the host."""

import hashlib
import re
import subprocess
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from keytile.bench import peers
from keytile.build import cache
from keytile.build.tree import FIRMWARE, ROOT

HERE = Path(__file__).parent
HEADERS = FIRMWARE / "psa" / "include"
SETTINGS = HERE / "mbedtls_settings.h"


@pytest.fixture(scope="module")
def mbedtls():
    """The options that compile and link a program with Mbed TLS."""
    source = peers.mbedtls()
    options = [f"-I{source / 'include'}"]
    options += [f'-DMBEDTLS{name}_CONFIG_FILE="{SETTINGS}"' for name in ("", "_PSA_CRYPTO")]

    def build(folder):
        files = [
            path
            for path in (source / "library").glob("*.c")
            if not path.name.startswith(("ssl", "x509", "pk", "mps"))
        ]
        subprocess.run(["gcc", "-r", *options, *files, "-o", folder / "all.o"], check=True)

    return [*options, cache.cached("peers", [str(source), SETTINGS], build) / "all.o"]


def on_host(source, options, folder):
    subprocess.run(["gcc", source, *options, "-o", folder / "program"], check=True)
    return subprocess.check_output([folder / "program"], text=True).splitlines()


def without_line(text):
    """Compilers give a macro that spans lines different line numbers."""
    return re.sub(r"^([a-z]\w*):\d+", r"\1", text)


@pytest.mark.parametrize(
    "source",
    [HERE / "symmetric.c", HERE / "keys.c", ROOT / "examples" / "psa.c"],
    ids=lambda path: path.name,
)
def test_a_program_prints_the_same_as_on_mbed_tls(source, mbedtls, keytile, tmp_path):
    ours = keytile("run", source).stdout.decode().splitlines()
    theirs = on_host(source, mbedtls, tmp_path)
    pairs = zip(ours, theirs, strict=False)
    assert [(a, b) for a, b in pairs if without_line(a) != without_line(b)] == []
    assert len(ours) == len(theirs) > 0


def test_the_encodings_are_those_of_mbed_tls(mbedtls, tmp_path):
    def defined(paths, parameters=""):
        text = "".join(path.read_text() for path in paths)
        return set(re.findall(rf"#define (PSA_\w+){parameters}\s", text))

    ours = [HEADERS / "psa" / f"crypto_{name}.h" for name in ("values", "algorithms")]
    theirs = list((peers.mbedtls() / "include" / "psa").glob("*.h"))
    constants = sorted(defined(ours) & defined(theirs) - {"PSA_CRYPTO_API_VERSION_MINOR"})
    values = constants + [f"{name}(PSA_ALG_SHA_384)" for name in sorted(defined(ours, r"\(hash\)"))]
    algs = [value for value in values if value.startswith("PSA_ALG")]
    types = [value for value in values if value.startswith("PSA_KEY_TYPE")]
    types += ["PSA_KEY_TYPE_ECC_KEY_PAIR(0x12)", "PSA_KEY_TYPE_DH_PUBLIC_KEY(3)"]
    for parameter, arguments in {"alg": algs, "type": types}.items():
        names = sorted(name for name in defined(ours, rf"\({parameter}\)") if "_IS_" in name)
        # Mbed TLS takes every signature algorithm but one to sign messages.
        names = [name for name in names if name != "PSA_ALG_IS_SIGN_MESSAGE"]
        values += [f"!!{name}({argument})" for name in names for argument in arguments]

    hashes = [f"PSA_ALG_{name}" for name in ("SHA_1", "SHA_256", "SHA_512_224", "SHA3_384")]
    values += [f"PSA_HASH_{kind}LENGTH({alg})" for kind in ("", "BLOCK_") for alg in hashes]

    lines = "".join(f'printf("{value} %ld\\n", (long)({value}));\n' for value in values)
    source = tmp_path / "encodings.c"
    source.write_text(f"#include <stdio.h>\n#include HEADER\nint main(void) {{\n{lines}}}")
    expected = on_host(source, ['-DHEADER="psa/crypto.h"', *mbedtls], tmp_path)
    assert len(constants) > 100
    assert (
        set(on_host(source, [f'-DHEADER="{HEADERS}/psa/crypto_sizes.h"'], tmp_path)) - set(expected)
        == set()
    )


def test_the_tiles_rules_hold_and_its_other_algorithms_are_right(keytile):
    text = bytes((i * 167 + 13) % 256 for i in range(100))
    expected = [
        hashlib.new("sha512_224", text).digest(),
        hashlib.new("sha512_256", text).digest(),
        hashlib.shake_256(text).digest(64),
        Ed25519PrivateKey.from_private_bytes(text[:32]).sign(text),
        Cipher(algorithms.AES(text[:64]), modes.XTS(text[:16])).decryptor().update(text[16:]),
    ]
    lines = keytile("run", HERE / "tile.c").stdout.decode().split()
    assert lines == [value.hex() for value in expected]


def test_the_figures_hold(keytile):
    results = keytile.json("bench", "psa-*", "--check")["results"]
    assert max(results[name] - results.get(f"{name}:driver", 1e9) for name in results) < 150
