import hashlib
import random

import pytest
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.x963kdf import X963KDF

from keytile import curves, keyfiles, reference
from keytile.curves import ED25519, P256, P521, SECP256K1, X25519
from keytile.device import aes, pubkey
from keytile.device.pubkey import PublicKey
from keytile.errors import CheckError, InputError

DIGEST = hashlib.sha256(b"sample").digest()


def each(*chosen):
    return pytest.mark.parametrize("curve", chosen, ids=lambda curve: curve.name)


def pair(curve):
    secret = b"\1" + random.randbytes(curve.size - 1)
    return secret, reference.public_key(curve, secret)


@each(*(curve for curve in curves.CURVES if curve.signing))
def test_a_protected_key_signs_for_openssl_and_never_leaves(device, curve):
    with pubkey.generate(device, curve.signing) as key:
        signature = pubkey.sign(key, DIGEST)
        assert reference.accepts(curve, pubkey.public_key(key).point, DIGEST, signature)
        with pytest.raises(InputError, match="forbids"):
            key.export()


@each(P256, ED25519)
def test_only_openssls_own_signature_verifies(device, curve):
    secret, point = pair(curve)
    signer, signature = (
        PublicKey(device, curve.signing, point),
        reference.sign(curve, secret, DIGEST),
    )
    signer.verify(DIGEST, signature)
    for message, wrong in ((DIGEST[::-1], signature), (DIGEST, signature[:-1]), (DIGEST, b"")):
        with pytest.raises(CheckError, match="signature"):
            signer.verify(message, wrong)


@each(P256, X25519)
def test_a_protected_keys_secret_goes_only_to_a_protected_slot(device, curve):
    (ours, _), (_, theirs) = pair(curve), pair(curve)
    key = device.import_key(curve.agreement, ours)
    with pubkey.agree_key(key, theirs, "aes_ecb") as shared:
        expected = reference.aes("ecb", reference.agree(curve, ours, theirs), DIGEST)
        assert aes.encrypt(shared, DIGEST) == expected
        with pytest.raises(InputError, match="forbids"):
            shared.export()
    with pytest.raises(InputError, match="forbids"):
        pubkey.agree(key, theirs)
    with pytest.raises(InputError, match="forbids"):
        pubkey.agree_key(key, theirs, "aes_ecb", exportable=True)


def test_no_nonce_that_software_could_know_meets_a_protected_key(fast):
    secret, point = pair(P256)
    signing, agreement = (fast.import_key(use, secret) for use in ("ecdsa_p256", "ecdh_p256"))
    for attempt in (
        lambda: pubkey.sign_with(signing, DIGEST, DIGEST),
        lambda: pubkey.sign_deterministic(signing, "sha256", DIGEST),
        lambda: pubkey.multiply(signing, point),
        lambda: pubkey.ecmqv(agreement, agreement, point, point),
        lambda: pubkey.decrypt(agreement, point + bytes(32)),
        lambda: pubkey.sign(agreement, DIGEST),
    ):
        with pytest.raises(InputError, match="forbids"):
            attempt()


def test_an_unknown_purpose_or_hash_is_bad_input(fast):
    secret, point = pair(P256)
    with pytest.raises(InputError, match="'rot13' is not a purpose"):
        pubkey.agree_key(fast.import_key("ecdh_p256", secret), point, "rot13")
    with pytest.raises(InputError, match="'md5' is not one of"):
        pubkey.sign_deterministic(fast.import_key("ecdsa_p256", secret, True), "md5", DIGEST)


def test_new_keys_and_nonces_differ(fast):
    first, second = (pubkey.generate(fast, "ecdsa_p256", exportable=True) for _ in range(2))
    assert first.export() != second.export()
    assert pubkey.public_key(first).point == reference.public_key(P256, first.export())
    assert pubkey.sign(first, DIGEST) != pubkey.sign(first, DIGEST)


@pytest.mark.parametrize(("path", "skew"), [("dma", 1), ("registers", 0), ("registers", 1)])
@each(P521, ED25519)
def test_every_path_and_alignment_gives_the_same(fast, curve, path, skew):
    fast.path, fast.memory.skew = path, skew
    secret, point = pair(curve)
    signature = pubkey.sign(fast.import_key(curve.signing, secret), DIGEST)
    assert reference.accepts(curve, point, DIGEST, signature)
    PublicKey(fast, curve.signing, point).verify(DIGEST, signature)


@pytest.mark.parametrize("name", ["sha224", "sha512"])
@each(P256, P521, SECP256K1)
def test_rfc_6979_matches_openssl(fast, curve, name):
    secret, digest = pair(curve)[0], reference.digest(name, b"test")
    key = fast.import_key(curve.signing, secret, exportable=True)
    assert pubkey.sign_deterministic(key, name, digest) == reference.sign(curve, secret, digest)


def test_rfc_6979_gives_up_on_a_key_out_of_range(fast):
    with pytest.raises(InputError, match="range"):
        pubkey.sign_deterministic(fast.import_key("ecdsa_p256", bytes(32), True), "sha256", DIGEST)


@each(P256, P521)
def test_ecmqv_gives_the_product_of_both_implicit_signatures(fast, curve):
    """SEC 1, 3.4, with all four private keys at hand."""
    ours, theirs = [pair(curve), pair(curve)], [pair(curve), pair(curve)]
    order = keyfiles.private_key(curve, ours[0][0]).curve.group_order
    half = 2 ** -(-order.bit_length() // 2)

    def implicit(static, ephemeral):
        x = int.from_bytes(ephemeral[1][1 : 1 + curve.size])
        return int.from_bytes(ephemeral[0]) + (x % half + half) * int.from_bytes(static[0])

    product = (implicit(*ours) * implicit(*theirs) % order).to_bytes(curve.size)
    keys = (fast.import_key(curve.agreement, secret, exportable=True) for secret, _ in ours)
    secret = pubkey.ecmqv(*keys, theirs[0][1], theirs[1][1])
    assert secret == reference.public_key(curve, product)[1 : 1 + curve.size]


def ecies_by_openssl(curve, secret, point, message):
    """What follows the ephemeral point in a ciphertext."""
    keys = X963KDF(SHA256(), 64, b"for the KDF").derive(reference.agree(curve, secret, point))
    encrypted = reference.aes("ctr", keys[:32], message, bytes(16))
    return encrypted + reference.hmac("sha256", keys[32:], encrypted + b"for the MAC")


@pytest.mark.parametrize(("curve", "length"), [(P256, 0), (P256, 1000), (P521, 17)])
def test_ecies_matches_openssls_primitives_both_ways(fast, curve, length):
    (secret, point), message = pair(curve), random.randbytes(length)
    infos = b"for the KDF", b"for the MAC"
    sealed = PublicKey(fast, curve.agreement, point).encrypt(message, *infos)
    ephemeral, rest = sealed[: curve.point_size], sealed[curve.point_size :]
    assert rest == ecies_by_openssl(curve, secret, ephemeral, message)

    key = fast.import_key(curve.agreement, secret, exportable=True)
    compressed = bytes([2 + ephemeral[-1] % 2]) + ephemeral[1 : 1 + curve.size]
    assert pubkey.decrypt(key, sealed, *infos) == message
    assert pubkey.decrypt(key, compressed + rest, *infos) == message
    with pytest.raises(CheckError, match="tag"):
        pubkey.decrypt(key, sealed, infos[0])
    with pytest.raises(InputError, match="length"):
        pubkey.decrypt(key, sealed[: curve.point_size + 31])


def test_points_add_double_and_multiply(fast):
    def point(k):
        return reference.public_key(P256, k.to_bytes(32))

    five = PublicKey(fast, "ecdh_p256", point(5))
    assert (five.add(point(6)), five.add(five.point)) == (point(11), point(10))
    assert pubkey.multiply(
        fast.import_key("ecdh_p256", bytes(31) + b"\7", True), five.point
    ) == point(35)
    with pytest.raises(InputError, match="not a valid point"):
        five.add(b"\0")


def test_ed25519_signs_whole_blocks_by_words(device):
    secret, message = bytes(range(32)), bytes(range(251)) * 9
    with device.import_key("ed25519", secret) as key:
        assert pubkey.sign(key, message) == reference.sign(ED25519, secret, message)


@pytest.mark.parametrize("size", [65, 300_001])
def test_ed25519_verifies_a_long_message_in_the_hash_engines_time(fast, size):
    secret, message = bytes(range(32)), bytes(size)
    signature = reference.sign(ED25519, secret, message)
    signer = pubkey.PublicKey(fast, "ed25519", reference.public_key(ED25519, secret))
    signer.verify(message, signature)
    assert fast.cycles < 30_000 + size // 2
    with pytest.raises(CheckError):
        signer.verify([message, b"!"], signature)
