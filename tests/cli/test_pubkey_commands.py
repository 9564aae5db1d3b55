import shutil
import stat
import subprocess

import pytest

from keytile import curves

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="needs the openssl command")

MESSAGE = b"To be signed.\n" * 20


@pytest.fixture
def openssl(tmp_path):
    """Runs a command in the test's folder, where there are a message and a P-256 key pair."""

    def run(command):
        arguments = ["openssl", *command.split()]
        return subprocess.run(arguments, cwd=tmp_path, capture_output=True, check=True).stdout

    (tmp_path / "message").write_bytes(MESSAGE)
    run("ecparam -name prime256v1 -genkey -out key")  # SEC 1, with a parameters block in front.
    run("pkey -in key -pubout -out pub")
    return run


def each(use):
    return pytest.mark.parametrize("curve", [c.name for c in curves.CURVES if getattr(c, use)])


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@each("signing")
def test_signatures_pass_both_ways_between_keytile_and_openssl(keytile, openssl, tmp_path, curve):
    keytile("keygen", curve, "new", "new.pub")
    assert mode(tmp_path / "new") == 0o600
    assert openssl("pkey -in new") == (tmp_path / "new").read_bytes()
    assert openssl("pkey -in new -pubout") == (tmp_path / "new.pub").read_bytes()

    how = "-rawin -in message" + ("" if curve == "ed25519" else " -digest sha256")
    assert keytile.json("sign", "new", "message", "ours")["cycles"] > 10_000
    openssl(f"pkeyutl -verify -pubin -inkey new.pub {how} -sigfile ours")
    openssl(f"pkeyutl -sign -inkey new {how} -out theirs")
    assert keytile("verify", "new.pub", "message", "theirs").stdout == b"OK\n"
    assert "does not match" in keytile.error("verify", "new.pub", "pub", "theirs", status=1)


@each("agreement")
def test_derive_matches_openssl(keytile, openssl, tmp_path, curve):
    kind = "x25519" if curve == "x25519" else f"ec -pkeyopt group:{curves.BY_NAME[curve].title}"
    for name in ("ours", "theirs"):
        openssl(f"genpkey -algorithm {kind} -out {name}")
    openssl("pkey -in theirs -pubout -out theirs.pub")
    keytile("derive", "ours", "theirs.pub", "secret")
    expected = openssl("pkeyutl -derive -inkey ours -peerkey theirs.pub")
    assert ((tmp_path / "secret").read_bytes(), mode(tmp_path / "secret")) == (expected, 0o600)


def test_another_hash_pipes_and_the_compact_hardware_work(keytile, openssl, tmp_path):
    options = "--hash", "sha3-512", "--deterministic", "--config", "compact"
    signature = keytile("sign", "key", "-", "-", *options, stdin=MESSAGE).stdout
    keytile("sign", "key", "message", "sig", *options[:3])
    assert (tmp_path / "sig").read_bytes() == signature
    openssl("dgst -sha3-512 -verify pub -signature sig message")
    keytile("verify", "pub", "message", "-", *options[:2], stdin=signature)


@pytest.mark.parametrize(
    ("private", "public"),
    [
        ("pkcs8 -topk8 -nocrypt -outform DER", "pkey -pubout -outform DER"),
        ("ec -outform DER", "ec -pubout -conv_form compressed -outform DER"),
        ("ec -conv_form compressed", "ec -pubout -conv_form compressed"),
        ("ec -no_public", "pkey -pubout -text"),
        ("ec -param_enc explicit", "ec -pubout -param_enc explicit"),
    ],
)
def test_every_form_that_openssl_writes_is_read(keytile, openssl, private, public):
    openssl(f"{private} -in key -out other")
    openssl(f"{public} -in key -out other.pub")
    expected = openssl("pkeyutl -derive -inkey key -peerkey pub")
    assert keytile("derive", "other", "other.pub", "-").stdout == expected


def test_keys_that_windows_has_saved_are_read_or_explained(keytile, openssl, tmp_path):
    expected = openssl("pkeyutl -derive -inkey key -peerkey pub")
    for name in ("key", "pub"):
        text = (tmp_path / name).read_text()
        (tmp_path / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert keytile("derive", "key", "pub", "-").stdout == expected
    (tmp_path / "pub").write_text(text, encoding="utf-16")
    assert "UTF-16" in keytile.error("derive", "key", "pub", "-")


@pytest.mark.parametrize(
    ("make", "command", "cause"),
    [
        ("", "sign pub message sig", "pub is a public key"),
        ("", "verify key message message", "key is a private key"),
        ("", "sign message message sig", "not a valid private key"),
        ("", "sign key message key", "would replace the key"),
        ("", "sign key message message", "would replace the file"),
        ("", "sign - - sig", "only one input"),
        ("", "sign key absent sig", "No such file"),
        ("", "sign key message sig --hash md5", "'md5' is not"),
        ("", "sign key message sig --hash shake128 --deterministic", "needs an HMAC"),
        ("", "keygen p256 new", "two files"),
        ("", "keygen aes-128 new new.pub", "no public key"),
        ("", "keygen p256 key new.pub", "--force"),
        ("", "keygen p256 new key", "--force"),
        ("", "keygen p256 new new", "would replace"),
        ("", "keygen p256 key absent/pub --force", "cannot write"),
        ("pkey -in key -aes128 -passout pass:word", "sign made message sig", "encrypted"),
        ("req -x509 -key key -subj /CN=a", "verify made message message", "certificate"),
        ("ecparam -name secp224r1 -genkey", "sign made message sig", "secp224r1"),
        ("genpkey -algorithm ed448", "sign made message sig", "does not have"),
        ("genpkey -algorithm x25519", "sign made message sig", "only for `derive`"),
        ("genpkey -algorithm x25519", "derive made pub secret", "different curves"),
        ("genpkey -algorithm ed25519", "derive made pub secret", "only signs"),
        ("genpkey -algorithm ed25519", "sign made message sig --hash sha512", "no --hash"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(
    keytile, openssl, tmp_path, make, command, cause
):
    if make:
        openssl(f"{make} -out made")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert cause in keytile.error(*command.split())
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("signature", "cause"),
    [
        ("", "not an ECDSA signature"),
        ("3006020100020100", "does not match"),
        ("30060201ff020101", "not an ECDSA signature"),
        ("3026022101" + "00" * 32 + "020101", "too large"),
    ],
)
def test_a_malformed_signature_fails_the_check(keytile, openssl, signature, cause):
    arguments = "verify", "pub", "message", "-"
    assert cause in keytile.error(*arguments, status=1, stdin=bytes.fromhex(signature))
