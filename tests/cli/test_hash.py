"""`keytile hash`, and `keytile mac` with HMAC."""

import hashlib
import hmac
import os
import subprocess

import pytest

ABC = hashlib.sha256(b"abc").hexdigest()


@pytest.fixture(autouse=True)
def _abc(tmp_path):
    (tmp_path / "a b").write_bytes(b"abc")


def test_odd_names_print_and_check_as_with_sha256sum(keytile, tmp_path):
    names = ["a b", "new\nline", "back\\slash", "é", os.fsdecode(b"\xff")]
    for name in names[1:]:
        (tmp_path / name).write_bytes(os.fsencode(name))
    listing = subprocess.check_output(["sha256sum", *names], cwd=tmp_path)
    assert keytile("hash", "sha256", *names).stdout == listing
    assert keytile("hash", "sha256", "--check", "-", stdin=listing).stdout.count(b": OK\n") == 5


def test_shake_has_any_length_and_json_has_the_digests(keytile, config):
    result = keytile.json("hash", "shake128", "a b", "--length", 500, "--config", config)
    assert result["digests"] == {"a b": hashlib.shake_128(b"abc").hexdigest(500)}
    assert result["cycles"] > 0


def test_a_list_may_be_saved_in_any_usual_way(keytile):
    lines = [
        f"\ufeff{ABC}  a b",
        "",
        "# note",
        f"{ABC.upper()} *a b",
        f"  {ABC} a b",
        f"{ABC}\ta b",
    ]
    lines += [f"SHA256 (a b) = {ABC}", f"SHA2-256(a b)= {ABC}"]
    listing = "\r\n".join(lines).encode()
    assert keytile("hash", "sha256", "-c", "-", stdin=listing).stdout == b"a b: OK\n" * 6


def test_a_list_names_files_by_their_bytes_in_any_locale(keytile, tmp_path, monkeypatch):
    (tmp_path / "é").write_bytes(b"abc")
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    listing = f"{ABC}  é".encode()
    assert keytile("hash", "sha256", "-c", "-", stdin=listing).stdout == "é: OK\n".encode()


def test_a_changed_or_missing_file_fails_the_check_and_the_rest_go_on(keytile):
    listing = f"{ABC[::-1]}  a b\n{ABC}  gone\n{ABC}  a b\n".encode()
    process = keytile("hash", "sha256", "--check", "-", stdin=listing, status=1)
    assert process.stdout == b"a b: FAILED\ngone: FAILED open or read\na b: OK\n"
    assert b"2 of 3 files failed; cannot read 'gone'" in process.stderr
    padded = keytile("hash", "sha256", "-c", "-", stdin=f"{ABC}  a b ".encode(), status=1)
    assert b"ends in white space" in padded.stderr
    assert keytile("hash", "sha256", "gone", "a b", status=2).stdout == f"{ABC}  a b\n".encode()


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ("md5 -", b"", "is not sha"),
        ("sha256 - --length 8", b"", "is for SHAKE"),
        ("shake128 - --length 0", b"", "1 or more"),
        ("sha256 - -", b"", "only one input"),
        ("sha256 -c -", b"\n", "lists no digests"),
        ("sha256 -c -", f"{ABC}  a b\nnonsense".encode(), "line 2"),
        ("sha256 -c -", f"{ABC}  a b".encode("utf-16"), "UTF-16"),
        ("sha512 -c -", f"{ABC}  a b".encode(), "sha512 needs 64"),
        ("shake128 -c -", b"58  a b", "16 or more"),
        ("sha3-256 -c -", f"SHA256 (a b) = {ABC}".encode(), "is for SHA256"),
    ],
)
def test_bad_usage_gets_one_line(keytile, arguments, stdin, cause):
    assert cause in keytile.error("hash", *arguments.split(), stdin=stdin)


@pytest.mark.parametrize(("name", "size"), [("sha256", 0), ("sha3-256", 32), ("sha512", 300)])
def test_mac_agrees_with_hmac_for_a_key_of_any_length(keytile, name, size):
    secret = os.urandom(size)
    tag = hmac.digest(secret, b"abc", name.replace("-", "_")).hex()
    assert keytile.json("mac", f"hmac-{name}", "a b", "--key", secret.hex())["mac"] == tag


def test_mac_verifies_with_a_generated_key(keytile, tmp_path):
    keytile("keygen", "hmac-sha256", "key")
    tag = hmac.digest(bytes.fromhex((tmp_path / "key").read_text()), b"abc", "sha256").hex()
    command = ["mac", "hmac-sha256", "a b", "--key-file", "key", "--verify"]
    assert keytile(*command, tag[:32]).stdout == b"OK\n"
    assert "does not match" in keytile.error(*command, ABC, status=1)
    assert "32 bytes at most" in keytile.error(*command, tag + "00")
    (tmp_path / "key").write_text("")
    assert "is empty" in keytile.error(*command, tag)
