import random
import shutil

import pytest
from cryptography.hazmat.primitives import serialization as files
from cryptography.hazmat.primitives.asymmetric import mldsa, mlkem
from dilithium_py.ml_dsa import HASH_ML_DSA_65_WITH_SHA512, ML_DSA_65
from dilithium_py.ml_dsa import pkcs as dsa_files
from kyber_py.ml_kem import ML_KEM_512
from kyber_py.ml_kem import pkcs as kem_files

from keytile.cli.main import main
from support.vectors import PACKAGED

PEM, PKCS8 = files.Encoding.PEM, files.PrivateFormat.PKCS8
SPKI = files.PublicFormat.SubjectPublicKeyInfo
DSA = mldsa.MLDSA65PrivateKey.from_seed_bytes(bytes(32))
KEM = mlkem.MLKEM768PrivateKey.from_seed_bytes(bytes(64))


def pems(key):
    return key.private_bytes(PEM, PKCS8, files.NoEncryption()), key.public_key().public_bytes(
        PEM, SPKI
    )


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command beside a message and a key pair of each scheme. Returns its error line."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "message").write_bytes(b"text")
    for name, key in (("dsa", DSA), ("kem", KEM)):
        for suffix, pem in zip(("key", "pub"), pems(key), strict=True):
            (tmp_path / f"{name}.{suffix}").write_bytes(pem)

    def run(*words, status=0):
        assert main([part for word in words for part in word.split()]) == status
        return capsys.readouterr().err

    return run


@pytest.mark.parametrize(
    "name", ["ml-kem-768", "ml-kem-1024", "ml-dsa-44", "ml-dsa-65", "ml-dsa-87"]
)
def test_new_key_files_are_those_that_openssl_writes(run, tmp_path, name):
    run(f"keygen {name} key pub")
    key, public = (tmp_path / "key").read_bytes(), (tmp_path / "pub").read_bytes()
    loaded = files.load_pem_private_key(key, None)
    assert type(loaded).__name__ == f"{name.upper().replace('-', '')}PrivateKey"
    assert pems(loaded) == (key, public)


@pytest.mark.parametrize("size", [0, 300_000])
def test_signatures_cross_with_openssl(run, tmp_path, size):
    message = random.Random(1).randbytes(size)
    (tmp_path / "message").write_bytes(message)
    run("sign dsa.key message sig --context mail")
    DSA.public_key().verify((tmp_path / "sig").read_bytes(), message, b"mail")
    (tmp_path / "sig").write_bytes(DSA.sign(message))
    run("verify dsa.pub message sig")
    assert "does not match" in run("verify dsa.pub message sig --context mail", status=1)


def test_a_hash_makes_it_hash_ml_dsa(run, tmp_path):
    run("sign dsa.key message sig --hash sha512 --deterministic")
    _, expanded = ML_DSA_65.key_derive(bytes(32))
    expected = HASH_ML_DSA_65_WITH_SHA512.sign(expanded, b"text", deterministic=True)
    assert (tmp_path / "sig").read_bytes() == expected
    run("verify dsa.pub message sig --hash sha512")
    run("verify dsa.pub message sig", status=1)


def test_secrets_cross_with_openssl(run, tmp_path):
    run("encapsulate kem.pub ciphertext secret")
    assert (
        KEM.decapsulate((tmp_path / "ciphertext").read_bytes())
        == (tmp_path / "secret").read_bytes()
    )
    assert (tmp_path / "secret").stat().st_mode & 0o777 == 0o600
    secret, ciphertext = KEM.public_key().encapsulate()
    (tmp_path / "ciphertext").write_bytes(ciphertext)
    run("decapsulate kem.key ciphertext secret")
    assert (tmp_path / "secret").read_bytes() == secret


def test_ml_kem_512_crosses_with_kyber_py(run, tmp_path):
    run("keygen ml-kem-512 key pub")
    run("encapsulate pub ciphertext secret")
    scheme, dk, _, ek = kem_files.dk_from_pem((tmp_path / "key").read_bytes())
    assert kem_files.ek_from_pem((tmp_path / "pub").read_bytes()) == (ML_KEM_512, ek)
    assert (
        scheme.decaps(dk, (tmp_path / "ciphertext").read_bytes())
        == (tmp_path / "secret").read_bytes()
    )


def test_a_key_file_may_have_the_expanded_key_too_or_alone(run, tmp_path):
    _, expanded = ML_DSA_65.key_derive(bytes(32))
    for form in ("both", "expanded"):
        (tmp_path / "key").write_bytes(dsa_files.sk_to_pem(ML_DSA_65, expanded, bytes(32), form))
        run("sign key message sig")
        DSA.public_key().verify((tmp_path / "sig").read_bytes(), b"text")
    (tmp_path / "key").write_bytes(dsa_files.sk_to_pem(ML_DSA_65, expanded, b"?" * 32, "both"))
    assert "not that of its seed" in run("sign key message sig", status=2)
    shutil.copy(PACKAGED / "asymmetric" / "MLDSA" / "mldsa65_noseed_priv.der", tmp_path / "key")
    run("sign key message sig")


@pytest.mark.parametrize(
    ("words", "status", "line"),
    [
        ("sign kem.key message out", 2, "only for `encapsulate`"),
        ("sign dsa.pub message out", 2, "is a public key"),
        (f"sign dsa.key message out --context {'x' * 256}", 2, "255 bytes at most"),
        ("verify dsa.pub message message", 1, "which has 3,309 bytes"),
        ("encapsulate dsa.pub out secret", 2, "needs an ML-KEM key"),
        ("encapsulate kem.key out secret", 2, "is a private key"),
        ("encapsulate kem.pub out out", 2, "replace the other output"),
        ("encapsulate kem.pub out kem.pub", 2, "replace the key"),
        ("encapsulate kem.pub out chip:", 2, "needs a key's name"),
        ("encapsulate large.pub out secret", 2, "out of its range"),
        ("decapsulate kem.key message out", 2, "which has 1,088 bytes"),
        ("decapsulate dsa.key message out", 2, "needs an ML-KEM key"),
        ("derive kem.key kem.pub out", 2, "has `encapsulate`"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_gets_one_line_and_no_output(run, tmp_path, words, status, line):
    der = KEM.public_key().public_bytes(files.Encoding.DER, SPKI)
    (tmp_path / "large.pub").write_bytes(der[:100] + b"\xff" * 3 + der[103:])
    (error,) = run(words, status=status).splitlines()
    assert line in error
    assert not (tmp_path / "out").exists()
