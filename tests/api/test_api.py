import hashlib
import hmac
import random
import subprocess
import sys

import pytest
from cryptography.hazmat.primitives import cmac, hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, mlkem
from cryptography.hazmat.primitives.ciphers import Cipher, aead, algorithms, modes

import keytile

DATA = random.Random(1).randbytes(160)
KEY, IV = DATA[:32], DATA[32:48]


@pytest.fixture(autouse=True)
def on_device():
    with keytile.use(keytile.Device()) as device:
        yield device


def theirs(key):
    return serialization.load_pem_public_key(key.public_key().public_pem())


def test_hashes_are_hashlibs_and_go_on_after_a_copy_or_a_digest():
    for name in keytile.algorithms_available:
        ours, other = keytile.new(name, DATA), hashlib.new(name, DATA)
        length = [300] if "shake" in name else []
        copied = ours.copy()
        assert ours.hexdigest(*length) == other.hexdigest(*length)
        ours.update(memoryview(b"more"))
        assert copied.digest(*length) == other.digest(*length)
        other.update(b"more")
        assert (ours.name, ours.digest(*length)) == (other.name, other.digest(*length))


def test_a_long_message_streams_and_cannot_be_copied(on_device):
    on_device.memory.chunk = 100
    digest, shake, tag = keytile.sha256(DATA), keytile.shake_128(DATA), keytile.HMAC(KEY, DATA)
    with pytest.raises(keytile.InputError, match="copied"):
        digest.copy()
    assert digest.digest() == digest.digest() == hashlib.sha256(DATA).digest()
    with pytest.raises(keytile.InputError, match="ended"):
        digest.update(b"late")
    for length in (10, 200, 5):
        assert shake.digest(length) == hashlib.shake_128(DATA).digest(length)
    tag.verify(hmac.digest(KEY, DATA, "sha256"))


def test_a_tag_must_be_right_and_whole():
    ours, tag = keytile.HMAC(DATA * 2, DATA, "sha3_256"), hmac.digest(DATA * 2, DATA, "sha3_256")
    assert ours.digest() == tag
    other = cmac.CMAC(algorithms.AES(KEY))
    other.update(DATA)
    short = other.finalize()
    assert keytile.AESCMAC(KEY).tag(DATA) == short
    for verify, right in (
        (ours.verify, tag),
        (lambda t: keytile.AESCMAC(KEY).verify(t, DATA), short),
    ):
        verify(right)
        for wrong in (right[::-1], right[:1], b""):
            with pytest.raises(keytile.CheckError):
                verify(wrong)


@pytest.mark.parametrize("name", ["AESGCM", "AESCCM"])
def test_an_aead_is_cryptographys(name):
    ours = getattr(keytile, name)(KEY)
    sealed = ours.encrypt(IV[:12], DATA, b"header")
    assert sealed == getattr(aead, name)(KEY).encrypt(IV[:12], DATA, b"header")
    assert ours.decrypt(IV[:12], sealed, b"header") == DATA
    with pytest.raises(keytile.CheckError):
        ours.decrypt(IV[:12], sealed, None)
    with pytest.raises(keytile.CheckError):
        ours.decrypt(IV[:12], sealed[:15], b"header")


@pytest.mark.parametrize("mode", ["cbc", "ctr", "xts", "gcm"])
def test_a_context_is_cryptographys(mode):
    other = Cipher(algorithms.AES(KEY), getattr(modes, mode.upper())(IV)).encryptor()
    sealed = other.update(DATA) + other.finalize()
    ours = keytile.Cipher(KEY, mode, IV).encryptor()
    assert ours.update(DATA[:7]) + ours.update(DATA[7:]) + ours.finalize() == sealed
    assert ours.tag == getattr(other, "tag", b"")
    back = keytile.Cipher(KEY, mode, IV).decryptor()
    text = back.update(sealed)
    if mode == "gcm":
        with pytest.raises(keytile.InputError, match="tag"):
            back.finalize()
    assert text + (back.finalize_with_tag(ours.tag) if ours.tag else back.finalize()) == DATA


@pytest.mark.parametrize("algorithm", ["ecdsa_p256", "ed25519", "ml_dsa_44"])
def test_signatures_pass_in_cryptography(algorithm):
    key = keytile.PrivateKey.generate(algorithm)
    signature, public = key.sign(DATA), theirs(key)
    public.verify(signature, DATA, *[ec.ECDSA(hashes.SHA256())][: algorithm == "ecdsa_p256"])
    pem = public.public_bytes(
        serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    ours = keytile.PublicKey.from_pem(algorithm, pem)
    ours.verify(signature, DATA)
    with pytest.raises(keytile.CheckError):
        ours.verify(signature, DATA[1:])
    with pytest.raises(keytile.InputError):
        key.private_pem()
    with pytest.raises(keytile.InputError, match="not for x25519"):
        keytile.PublicKey.from_pem("x25519", pem)


def test_shared_secrets_are_cryptographys():
    other = ec.generate_private_key(ec.SECP256R1())
    point = other.public_key().public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.CompressedPoint
    )
    key = keytile.PrivateKey.generate("ecdh_p256", exportable=True)
    secret = keytile.PrivateKey.from_pem("ecdh_p256", key.private_pem()).exchange(
        keytile.PublicKey("ecdh_p256", point)
    )
    assert secret == other.exchange(ec.ECDH(), theirs(key))
    kept = key.exchange_key(keytile.PublicKey("ecdh_p256", point), "hmac")
    assert keytile.HMAC(kept, DATA).digest() == hmac.digest(secret, DATA, "sha256")

    other = mlkem.MLKEM768PrivateKey.generate()
    key = keytile.PrivateKey.from_bytes("ml_kem_768", other.private_bytes_raw())
    secret, ciphertext = key.public_key().encapsulate()
    assert secret == other.decapsulate(ciphertext) == key.decapsulate(ciphertext)
    with pytest.raises(keytile.InputError, match="cannot sign"):
        key.sign(DATA)


def test_each_call_reports_its_own_cycles(on_device):
    gcm, counts = keytile.AESGCM(KEY), []
    for data in (DATA, DATA * 100):
        before = on_device.cycles
        gcm.encrypt(IV, data)
        counts.append(keytile.last_cycles())
        assert counts[-1] == on_device.cycles - before
    assert 0 < counts[0] < counts[1]


def test_garbage_and_closing_give_slots_back():
    for _ in range(20):
        keytile.Cipher(KEY, "gcm", IV).encryptor().update(DATA)
    kept = [keytile.AESGCM(KEY) for _ in range(16)]
    with pytest.raises(keytile.InputError, match="slot"):
        keytile.AESGCM(KEY)
    kept[0].close()
    assert keytile.AESGCM(KEY).encrypt(IV, b"") == aead.AESGCM(KEY).encrypt(IV, b"", None)
    with pytest.raises(keytile.InputError):
        kept[0].encrypt(IV, DATA)


def test_an_hmacs_key_is_erased_when_its_last_copy_closes(on_device):
    with keytile.HMAC(KEY, DATA) as first:
        second = first.copy()
    with second:
        second.verify(hmac.digest(KEY, DATA, "sha256"))
        assert KEY in bytes(on_device.simulator.ram("soc.tile.keys.ram"))
    assert KEY not in bytes(on_device.simulator.ram("soc.tile.keys.ram"))


def test_a_key_is_refused_for_another_purpose_and_after_its_device():
    with keytile.use(keytile.Device()):
        key = keytile.SecretKey.generate("aes_ctr")
        with pytest.raises(keytile.InputError, match="for aes_ctr"):
            keytile.AESGCM(key)
    with pytest.raises(keytile.InputError, match="closed"):
        keytile.Cipher(key, "ctr", IV).encryptor()


def test_the_command_line_does_not_load_the_api():
    code = "import sys, keytile.cli.main, keytile.cli.hash; sys.exit('keytile.api' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
