import hashlib
import runpy

import pytest
from dilithium_py.ml_dsa import HASH_ML_DSA_44_WITH_SHA512, ML_DSA_44

from keytile import reference
from keytile.build.tree import ROOT
from keytile.device import aes, lattice, vault
from keytile.device.lattice import Message
from keytile.errors import CheckError, InputError
from keytile.lattices import DSAS, KEMS

KEM, DSA = KEMS[1], DSAS[0]
IV = bytes(12)


@pytest.mark.parametrize("kem", KEMS, ids=lambda kem: kem.name)
def test_secrets_cross_with_a_peer_both_ways(device, kem):
    device.memory.skew = 3
    with lattice.generate(device, kem.name, exportable=True) as key:
        public = lattice.public_key(key)
        assert public.data == reference.lattice_public_key(kem, key.export())
        secret, ciphertext = public.encapsulate()
        assert reference.decapsulate(kem, key.export(), ciphertext) == secret
        assert public.encapsulate()[0] != secret
        secret, ciphertext = reference.encapsulate(kem, public.data)
        assert lattice.decapsulate(key, ciphertext) == secret


@pytest.mark.parametrize("dsa", DSAS, ids=lambda dsa: dsa.name)
def test_signatures_cross_with_a_peer_both_ways(device, dsa):
    device.memory.skew = 5
    seed, text, context = bytes(range(32)), b"x" * 1001, bytes(range(255))
    with device.import_key(dsa.name, seed) as key:
        public, signature = lattice.public_key(key), lattice.sign(key, Message(text, context))
    assert reference.ml_dsa_accepts(dsa, public.data, text, signature, context)
    public.verify(Message(text, context), reference.ml_dsa_sign(dsa, seed, text, context))
    with pytest.raises(CheckError):
        public.verify(text, signature)


def test_a_secret_goes_from_slot_to_slot_and_keys_aes(fast):
    seed = bytes(range(64))
    key = fast.import_key(KEM.name, seed)
    sender, ciphertext = lattice.public_key(key).encapsulate_key("aes_gcm")
    receiver = lattice.decapsulate_key(key, ciphertext, "aes_gcm")
    sealed = reference.aes("gcm", reference.decapsulate(KEM, seed, ciphertext), b"text", IV)
    assert aes.encrypt(sender, b"text", iv=IV) == sealed
    assert aes.decrypt(receiver, sealed, iv=IV) == b"text"


def test_nothing_secret_of_a_protected_key_can_be_read(fast):
    kem, dsa = lattice.generate(fast, KEM.name), lattice.generate(fast, DSA.name)
    secret, ciphertext = lattice.public_key(kem).encapsulate_key("aes_gcm")
    for attempt in (
        kem.export,
        secret.export,
        lambda: lattice.expand(kem),
        lambda: lattice.expand(dsa),
        lambda: lattice.decapsulate(kem, ciphertext),
        lambda: lattice.decapsulate_key(kem, ciphertext, "aes_gcm", exportable=True),
        lambda: lattice.decapsulate_key(kem, ciphertext, "aes_gcm").export(),
        lambda: lattice.sign_deterministic(dsa, b"text", rnd=bytes(32)),
        lambda: lattice.sign(kem, b"text"),
        lambda: lattice.decapsulate(dsa, ciphertext),
    ):
        with pytest.raises(InputError, match="forbids"):
            attempt()


def test_a_protected_seed_can_be_wrapped(fast):
    key, wrapping = lattice.generate(fast, DSA.name), fast.generate_key("wrap", 32)
    again = vault.unwrap(wrapping, vault.wrap(wrapping, key))
    lattice.public_key(key).verify(b"", lattice.sign(again, b""))


def test_every_form_of_message_and_both_paths(fast):
    fast.path = "registers"
    public, expanded = lattice.expand(fast.import_key(DSA.name, bytes(32), exportable=True))
    signature = ML_DSA_44.sign(expanded.data, b"text", b"ctx", deterministic=True)
    for message in (
        Message(b"text", b"ctx"),
        Message(b"\0\3ctxtext", form="formatted"),
        lattice.streamed(expanded, [b"te", b"xt"], b"ctx"),
    ):
        assert lattice.sign_deterministic(expanded, message) == signature
        public.verify(message, signature)
    assert lattice.sign(expanded, b"text") != lattice.sign(expanded, b"text")

    digest = Message(hashlib.sha512(b"text").digest(), b"ctx", "prehashed", "sha512")
    public.verify(digest, HASH_ML_DSA_44_WITH_SHA512.sign(expanded.data, b"text", b"ctx"))


def test_an_expanded_key_signs_a_long_message_by_its_mu(fast):
    _, expanded = lattice.expand(fast.import_key(DSA.name, bytes(32), exportable=True))
    parts = [b"long", bytes(fast.memory.chunk)]
    message = lattice.streamed(expanded, parts, b"ctx")
    assert message.form == "mu"
    signature = ML_DSA_44.sign(expanded.data, b"".join(parts), b"ctx", deterministic=True)
    assert lattice.sign_deterministic(expanded, message) == signature


def test_wrong_lengths_are_refused_and_cost_no_slot(fast):
    kem, dsa = lattice.generate(fast, KEM.name), lattice.generate(fast, DSA.name)
    signer, signature = lattice.public_key(dsa), lattice.sign(dsa, b"")
    short = lattice.PublicKey(fast, KEM.name, bytes(KEM.public_bytes - 1))
    for wrong in (b"", signature[:-1], signature + b"\0"):
        with pytest.raises(CheckError):
            signer.verify(b"", wrong)
    for attempt in (
        short.encapsulate,
        lambda: short.encapsulate_key("aes_gcm"),
        lambda: lattice.decapsulate_key(kem, bytes(KEM.result_bytes + 1), "aes_gcm"),
        lambda: lattice.sign(dsa, Message(bytes(63), form="mu")),
        lambda: lattice.sign(dsa, Message(bytes(64), b"ctx", form="mu")),
        lambda: lattice.sign(dsa, Message(bytes(31), form="prehashed")),
    ):
        with pytest.raises(InputError, match="length"):
            attempt()
    assert len([fast.generate_key("hmac", 16) for _ in range(14)]) == 14
    with pytest.raises(InputError, match="slot"):
        lattice.sign(dsa, b"")


def test_the_hybrid_exchange_runs(capsys):
    runpy.run_path(ROOT / "examples" / "hybrid.py", run_name="__main__")
    assert "sent 1,216 bytes, and OpenSSL 1,120\nBoth have the same 64" in capsys.readouterr().out
