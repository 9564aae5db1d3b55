import hashlib
import hmac
import shutil
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from keytile.chip.folder import Chip
from keytile.chip.report import Report

PROGRAMS = Path(__file__).with_name("programs")
ON_CHIP = ["--chip", "chip"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_provisioning_refuses_a_folder_in_use_and_keeps_secrets_private(keytile, chip):
    before = contents(chip)
    assert "is not empty" in keytile.error("provision", "chip")
    assert contents(chip) == before
    for name in (".", "puf.bin", "signer/p384.pem", "signer/ml-dsa-87.pem"):
        assert (chip / name).stat().st_mode & 0o077 == 0


def test_a_chip_for_ones_own_signer_runs_ones_own_program(keytile, tmp_path):
    keytile("keygen", "p384", "a.pem", "a.pub")
    keytile("keygen", "ml-dsa-87", "b.pem", "b.pub")
    assert "P-384 key and then" in keytile.error("provision", "new", "--signer", "b.pub", "a.pub")
    assert not list(tmp_path.glob("*new*")) + list(tmp_path.glob(".keytile*"))
    keytile("provision", "new", "--signer", "a.pub", "b.pub")
    assert "there is no image (empty)" in keytile.error("boot", "new", status=1)

    keytile("image", "build", "app.img", PROGRAMS / "updater.c", "--version", 7)
    assert "is not signed" in keytile.error("image", "install", "app.img", "--chip", "new")
    keytile("image", "sign", "app.img", "a.pem", "b.pem")
    facts, image = keytile.json("image", "inspect", "app.img"), (tmp_path / "app.img").read_bytes()
    assert (facts["version"], facts["measurement"]) == (7, hashlib.sha512(image[:2773]).hexdigest())
    public = serialization.load_pem_public_key((tmp_path / "b.pub").read_bytes())
    public.verify(image[2869:7496], image[:2773], b"keytile image")

    keytile("image", "install", "app.img", "--chip", "new", "--programmer")
    assert keytile("boot", "new", "--run").stdout == b"version 7\n"

    (tmp_path / "bad.img").write_bytes(image[:-1] + b"?")
    assert "not the one" in keytile.error("image", "inspect", "bad.img", status=1)
    assert keytile.json("boot", "new", "--image", "bad.img", status=1)["refusals"][0] == "payload"
    before = contents(tmp_path / "new")
    keytile.error("image", "install", "bad.img", "--chip", "new", "--programmer", status=1)
    assert contents(tmp_path / "new") == before
    (tmp_path / "cut.img").write_bytes(image[:5000])
    assert "length that its header gives" in keytile.error("image", "inspect", "cut.img")


def test_an_update_keeps_the_identity_and_the_keys_and_rules_the_old_image_out(
    keytile, chip, factory, tmp_path
):
    (tmp_path / "mac.key").write_text("0b" * 20 + "\n")
    keytile("keys", "import", "hmac-sha256", "old", "mac.key", *ON_CHIP)
    keytile("image", "build", "two.img", "--version", 2)
    keytile("image", "sign", "two.img", *factory.keys)
    keytile("image", "install", "two.img", *ON_CHIP)

    facts = keytile.json("boot", "chip", "--nonce", "0102", "--report", "report.bin")
    assert (facts["slot"], facts["version"]) == (1, 2)
    identity = serialization.load_pem_public_key((factory.folder / "identity.pem").read_bytes())
    point = identity.public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )
    assert Report.check((tmp_path / "report.bin").read_bytes(), b"\1\2", point).version == 2
    assert Chip(chip).state().otp[4] == 0b11
    mac = keytile.json("mac", "hmac-sha256", "mac.key", "--key", "chip:old", *ON_CHIP)["mac"]
    assert mac == hmac.digest(b"\x0b" * 20, (tmp_path / "mac.key").read_bytes(), "sha256").hex()


def test_stored_keys_serve_the_other_commands(keytile, chip, port, tmp_path):
    """A chip that stays on, behind a port, saves a boot for each command."""
    on_chip, text = [*ON_CHIP, "--port", port(*ON_CHIP)], b"attack at dawn"
    (tmp_path / "text").write_bytes(text)
    for kind, name, *options in [
        ["aes-256", "disk"],
        ["p256", "id"],
        ["p256", "dh", "--agree"],
        ["ml-kem-768", "kem"],
        ["ml-dsa-44", "pq"],
    ]:
        keytile("keys", "generate", kind, name, *options, *on_chip)
    listed = keytile.json("keys", "list", *ON_CHIP)["keys"]
    assert listed["disk"] == {"purpose": "aes_gcm", "bytes": 32, "exportable": False}
    assert list(listed) == ["dh", "disk", "id", "kem", "pq"]

    def crypt(verb, name, data, **status):
        arguments = verb, "aes-256-gcm", "-", "-", "--key-file", f"chip:{name}", *on_chip
        return keytile(*arguments, stdin=data, **status).stdout

    assert crypt("decrypt", "disk", crypt("encrypt", "disk", text)) == text
    keytile("sign", "chip:id", "text", "sig", *on_chip)
    public = serialization.load_pem_public_key((chip / "keys/id.pub").read_bytes())
    public.verify((tmp_path / "sig").read_bytes(), text, ec.ECDSA(hashes.SHA256()))
    keytile("sign", "chip:pq", "text", "sig", *on_chip)
    keytile("verify", "chip:pq", "text", "sig", *on_chip)

    keytile("encapsulate", "chip/keys/kem.pub", "sealed", "secret")
    assert "never leaves the chip" in keytile.error(
        "decapsulate", "chip:kem", "sealed", "out", *on_chip
    )
    keytile("decapsulate", "chip:kem", "sealed", "chip:shared", *on_chip)
    keytile("keygen", "p256", "peer.pem", "peer.pub")
    keytile("derive", "peer.pem", "chip/keys/dh.pub", "agreed")
    keytile("derive", "chip:dh", "peer.pub", "chip:agreed", *on_chip)
    for name, file in (("shared", "secret"), ("agreed", "agreed")):
        sealed = crypt("encrypt", name, text)
        assert AESGCM((tmp_path / file).read_bytes()).decrypt(sealed[:12], sealed[12:], b"") == text

    assert "is for ecdh_p256" in keytile.error("sign", "chip:dh", "text", "sig", *on_chip)
    assert "has a key named id" in keytile.error("keys", "generate", "p384", "id", *on_chip)
    wrapped = (chip / "keys/disk.key").read_bytes()
    (chip / "keys/forged.key").write_bytes(wrapped[:5] + b"\5" + wrapped[6:])
    assert crypt("encrypt", "forged", text, status=1) == b""
    (chip / "keys/forged.key").write_bytes(b"")
    (chip / "keys/._disk.key").write_bytes(b"\0\5\x16\7")  # As macOS leaves on a stick.
    after = keytile.json("keys", "list", *ON_CHIP, status=2)
    assert list(after["keys"]) == sorted([*listed, "shared", "agreed"])
    assert after["error"].startswith("chip/keys/forged.key is not a wrapped key")
    assert "_disk" not in after["error"]
    keytile("keys", "delete", "id", *ON_CHIP)
    assert not list(chip.glob("keys/id.*"))


def test_what_names_no_key_or_no_chip_gets_one_line(keytile, chip, tmp_path):
    assert "no report" in keytile.error("boot", "chip", "--run", "--report", "report.bin")
    for arguments, cause in [
        ("keys list", "need --chip"),
        ("keys list --chip .", "not a chip's folder"),
        ("keys delete ../otp --chip chip", "a key's name has"),
        ("sign chip:none x y --chip chip", "no key named none"),
        ("mac cmac-aes x --key chip:none", "need --chip"),
        ("keygen aes-128 chip:new --chip chip", "keys generate"),
        ("image build a.img --version 0", "from 1 to 2016"),
        ("hash sha256 - --port nowhere", "cannot open the port nowhere"),
    ]:
        assert cause in keytile.error(*arguments.split())
    shutil.copy(chip / "puf.bin", chip / "flash.bin")
    assert "flash.bin must have 2,097,152 bytes" in keytile.error("boot", "chip")


@pytest.mark.parametrize("name", ["main.c", "start.s"])
def test_an_image_never_replaces_a_source(keytile, tmp_path, name):
    (tmp_path / name).write_text("work")
    assert f"would replace {name}" in keytile.error("image", "build", name)
    assert (tmp_path / name).read_text() == "work"
