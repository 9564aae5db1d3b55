import json
import os
import random
import shutil
import signal
import stat
import subprocess
import time

import pytest

from keytile import reference

KEY = bytes(range(32))
DATA = random.Random(1).randbytes(1000)
GCM = ("aes-256-gcm", "--key-file", "key")


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "key").write_text(KEY.hex() + "\n")
    (tmp_path / "plain").write_bytes(DATA)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("size", [0, 1, 16, 300_001])
def test_gcm_crosses_with_openssl_in_both_directions(keytile, tmp_path, size):
    data = random.Random(size).randbytes(size)
    (tmp_path / "plain").write_bytes(data)
    assert keytile.json("encrypt", *GCM, "plain", "ours", "--aad", "abcd")["cycles"] > size / 16
    ours = (tmp_path / "ours").read_bytes()
    assert ours[12:] == reference.aes("gcm", KEY, data, ours[:12], b"\xab\xcd")

    theirs = b"twelve bytes" + reference.aes("gcm", KEY, data, b"twelve bytes")
    assert keytile("decrypt", *GCM, "-", "-", stdin=theirs).stdout == data


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs the openssl command")
@pytest.mark.parametrize("mode", ["ecb", "cbc", "cfb", "ofb", "ctr"])
def test_openssl_enc_writes_and_reads_the_same_bytes(keytile, mode):
    iv = [] if mode == "ecb" else ["ff" * 16]
    command = ["openssl", "enc", f"-aes-192-{mode}", "-K", KEY[:24].hex(), *(iv and ["-iv", *iv])]
    theirs = subprocess.run(command, input=DATA, capture_output=True, check=True).stdout
    options = [f"AES-192-{mode}", "-", "-", "--key", KEY[:24].hex(), *(iv and ["--iv", *iv])]
    assert keytile("encrypt", *options, stdin=DATA).stdout == theirs
    assert keytile("decrypt", *options, stdin=theirs).stdout == DATA


@pytest.mark.parametrize(("name", "iv_bytes"), [("aes-256-ccm", 7), ("aes-128-xts", 16)])
def test_a_fresh_iv_leads_the_output(keytile, name, iv_bytes, config):
    options = [name, "-", "-", "--key-file", "key", "--config", config]
    first, second = (keytile("encrypt", *options, stdin=DATA).stdout for _ in range(2))
    assert first[:iv_bytes] != second[:iv_bytes]
    assert first[iv_bytes:] == reference.aes(name[-3:], KEY, DATA, first[:iv_bytes])
    assert keytile("decrypt", *options, stdin=first).stdout == DATA


@pytest.mark.parametrize(
    ("mode", "size"),
    [("ctr", 0), ("ccm", 0), ("ctr", 1027), *((mode, 270_000) for mode in ("ccm", "ecb", "xts"))],
)
def test_files_open_whether_one_job_takes_them_or_a_stream(keytile, tmp_path, mode, size):
    data = random.Random(size).randbytes(size)
    (tmp_path / "plain").write_bytes(data)
    options = [f"aes-{128 if mode == 'xts' else 256}-{mode}", "--key-file", "key", "--no-pad"]
    keytile("encrypt", *options, "plain", "sealed")
    sealed = (tmp_path / "sealed").read_bytes()
    iv = sealed[: {"ecb": 0, "ccm": 7}.get(mode, 16)]
    assert sealed == iv + reference.aes(mode, KEY, data, iv)
    assert keytile("decrypt", *options, "sealed", "-").stdout == data


def test_a_short_file_costs_less_than_a_stream(keytile):
    options = ["encrypt", *GCM, "--iv", "00" * 12, "--json"]
    whole, parts = (keytile(*options, name, "out", stdin=DATA).stdout for name in ("plain", "-"))
    assert 2 * json.loads(whole)["cycles"] < json.loads(parts)["cycles"]


def test_ccm_takes_a_short_tag_and_aad_from_a_file(keytile):
    options = ["--key-file", "key", "--iv", "00" * 13, "--tag-length", 6, "--aad-file", "plain"]
    sealed = keytile("encrypt", "aes-256-ccm", "plain", "-", *options).stdout
    assert sealed == reference.aes("ccm", KEY, DATA, bytes(13), DATA, 6)


@pytest.mark.parametrize(("size", "sector"), [(1000, 96), (270_000, 512), (600_000, 300_000)])
def test_xts_numbers_its_sectors(keytile, size, sector):
    data = random.Random(size).randbytes(size)
    options = [
        "aes-128-xts",
        "-",
        "-",
        "--key-file",
        "key",
        "--sector-size",
        sector,
        "--sector",
        255,
    ]
    sealed = keytile("encrypt", *options, stdin=data).stdout
    assert sealed == b"".join(
        reference.aes("xts", KEY, data[at : at + sector], (255 + i).to_bytes(16, "little"))
        for i, at in enumerate(range(0, size, sector))
    )
    assert keytile("decrypt", *options, stdin=sealed).stdout == data


def test_an_output_may_be_the_input_and_plaintext_is_private(keytile, tmp_path):
    keytile("encrypt", *GCM, "plain", "plain")
    keytile("decrypt", *GCM, "plain", "plain")
    assert (tmp_path / "plain").read_bytes() == DATA
    assert stat.S_IMODE((tmp_path / "plain").stat().st_mode) == 0o600


@pytest.mark.parametrize("damage", [lambda data: data[:-1] + b"?", lambda data: data[:20]])
@pytest.mark.parametrize("output", ["-", "plain", "new"])
def test_a_wrong_tag_releases_nothing(keytile, tmp_path, output, damage):
    sealed = bytes(12) + reference.aes("gcm", KEY, b"secret" * 50_000, bytes(12))
    keytile.error("decrypt", *GCM, "-", output, stdin=damage(sealed), status=1)
    assert names(tmp_path) == ["key", "plain"]
    assert (tmp_path / "plain").read_bytes() == DATA


@pytest.mark.parametrize(("kept", "cause"), [(1027, "the file has changed"), (27, "too short")])
def test_a_short_file_that_was_cut_releases_nothing(keytile, tmp_path, kept, cause):
    (tmp_path / "cut").write_bytes((bytes(12) + reference.aes("gcm", KEY, DATA, bytes(12)))[:kept])
    assert cause in keytile.error("decrypt", *GCM, "cut", "-", status=1)


def test_wrong_padding_is_a_failed_check(keytile):
    sealed = reference.aes("ecb", KEY, bytes(32))
    options = ["decrypt", "aes-256-ecb", "-", "-", "--key-file", "key"]
    assert "padding" in keytile.error(*options, stdin=sealed, status=1)
    assert keytile(*options, "--no-pad", stdin=sealed).stdout == bytes(32)


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + KEY.hex().upper().encode() + b"\r\n\r\n",
        b"0x" + KEY.hex().encode(),
        KEY.hex(":").encode(),
        f"{KEY.hex()[:31]}\r\n{KEY.hex()[31:]}".encode(),
        ", ".join(f"0x{byte:02x}" for byte in KEY).encode(),
    ],
)
def test_a_key_file_may_be_saved_in_many_ways(keytile, tmp_path, content):
    (tmp_path / "clé du jour").write_bytes(content)
    options = ["aes-256-ecb", "-", "-", "--no-pad", "--key-file", "clé du jour"]
    assert keytile("encrypt", *options, stdin=KEY).stdout == reference.aes("ecb", KEY, KEY)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("aes-128-gcm plain out --key-file key", "a key of 16 bytes; this one has 32"),
        ("aes-256-gcm plain out --key-raw key", "this one has 65"),
        ("aes-256-gcm plain out --key-file plain", "not hex text"),
        (f"aes-256-gcm plain out --key {KEY.hex()}x", "--key is not hex"),
        (f"aes-256-gcm plain out --key {KEY.hex()}0", "odd number"),
        ("aes-256-gcm plain out --key-file key --iv 0x1,0x2", "odd number"),
        (f"aes-256-gcm plain out --key-file {KEY.hex()}", "No such file"),
        (f"aes-256-gcm plain out --key-file key {KEY.hex()}", "unrecognized"),
        ("aes-256-gcm plain out", "--key-file"),
        ("aes-256-gcm absent out --key-file key", "absent: No such file"),
        ("aes-256-gcm . out --key-file key", "Is a directory"),
        ("aes-256-gcm plain no/out --key-file key", "cannot write no/out"),
        ("aes-256-gcm plain key --key-file key", "would replace the key"),
        ("aes-256-gcm - out --key-file -", "only one input"),
        ("aes-256-gcm plain out --key-file key --tag-length 3", "tag of 4, 8"),
        ("aes-256-ccm plain out --key-file key --iv 00", "7 to 13 bytes"),
        ("aes-256-ctr plain out --key-file key --aad 00", "authenticates nothing"),
        ("aes-256-ecb plain out --key-file key --iv 00", "no IV"),
        ("aes-256-cbc plain out --key-file key --no-pad", "whole number"),
        ("aes-128-xts - out --key-file key", "16 bytes to 16 MiB"),
        (f"aes-128-xts plain out --key {'00' * 32}", "halves"),
        ("aes-128-xts plain out --key-file key --sector-size 990", "under 16 bytes"),
        ("rot13 plain out --key-file key", "is not aes-"),
        ("aes-256-gcm plain /dev/full --key-file key", "No space left"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(keytile, tmp_path, arguments, cause):
    line = keytile.error("encrypt", *arguments.split())
    assert cause in line
    assert KEY.hex()[:20] not in line
    assert names(tmp_path) == ["key", "plain"]


def test_appending_through_dev_stdout_keeps_what_was_there(keytile, tmp_path):
    with (tmp_path / "plain").open("ab") as file:
        command = [keytile.program, "encrypt", *GCM, "key", "/dev/stdout"]
        subprocess.run(command, cwd=tmp_path, stdout=file, check=True)
    assert (tmp_path / "plain").read_bytes()[: -(12 + 65 + 16)] == DATA


@pytest.mark.parametrize("output", ["-", "/dev/stdout"])
def test_json_reports_errors_too_and_needs_standard_output(keytile, output):
    assert "must be a file" in keytile.json("encrypt", *GCM, "plain", output, status=2)["error"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_command_leaves_no_file(keytile, tmp_path, number):
    command = [keytile.program, "decrypt", *GCM, "/dev/zero", "out"]
    command = ["env", "--default-signal", *command]  # A background job inherits SIGINT ignored.
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not any(p.stat().st_size for p in tmp_path.glob(".k*")):
            time.sleep(0.05)
        process.send_signal(number)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 128 + number
    assert names(tmp_path) == ["key", "plain"]


def test_memory_does_not_grow_with_the_file(keytile, tmp_path):
    def peak(size):
        (tmp_path / "plain").write_bytes(bytes(size))
        process = subprocess.Popen([keytile.program, "encrypt", *GCM, "plain", "out"], cwd=tmp_path)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return usage.ru_maxrss * 1024

    keytile("encrypt", *GCM, "plain", "out")  # A build would count too.
    assert peak(10_000_000) - peak(1_000_000) < 3_000_000


def test_keygen_writes_a_private_key_and_keeps_an_old_one(keytile, tmp_path):
    keytile("keygen", "aes-192", "new")
    first = (tmp_path / "new").read_text()
    assert len(bytes.fromhex(first)) == 24
    assert stat.S_IMODE((tmp_path / "new").stat().st_mode) == 0o600
    assert "--force" in keytile.error("keygen", "aes-192", "new")
    assert (tmp_path / "new").read_text() == first
    keytile("keygen", "aes-256-xts", "new", "--force")
    assert len(bytes.fromhex((tmp_path / "new").read_text())) == 64


def test_cmac_is_computed_and_checked(keytile):
    tag, options = (
        reference.aes("cmac", KEY, DATA).hex(),
        ["cmac-aes", "plain", "--key-file", "key"],
    )
    assert keytile.json("mac", *options)["mac"] == tag
    keytile("mac", *options, "--verify", tag[:16])
    assert "does not match" in keytile.error("mac", *options, "--verify", tag[::-1], status=1)
    keytile.error("mac", *options, "--verify", "")
