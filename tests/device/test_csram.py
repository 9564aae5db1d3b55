import hashlib
import random
import re
import subprocess

import pytest

from keytile import reference
from keytile.device import csram
from keytile.device.csram import CURVES
from keytile.errors import InputError
from keytile.vectors import runner
from support.vectors import PACKAGED, acvp, cavp

K163, B163 = CURVES["k-163"], CURVES["b-163"]


def vectors(*folders, pattern="*"):
    paths = [path for path in runner.find(folders) if path.match(pattern)]
    return [vector for path in paths for vector in runner.load(path)[1]]


def encrypts(device, published):
    chosen = [v for v in published if "resultsarray" not in v and len(v.hex("key")) == 16]
    for v in chosen:
        ciphertext = csram.aes128_ecb(device, v.hex("key"), v.hex("pt", "plaintext"))
        assert ciphertext == v.hex("ct", "ciphertext"), v.place
    return len(chosen)


def hashes(device, name, published):
    chosen = [v for v in published if "msg" in v and ("md" in v or "output" in v)]
    lengths = ("len", "outlen", "outputlen")
    chosen = [v for v in chosen if not any(n in v and v.number(n) % 8 for n in lengths)]
    for v in chosen:
        message, expected = v.hex("msg") * (v.text("len") != "0"), v.hex("md", "output")
        assert csram.digest(device, name, message, len(expected)) == expected, v.place
    return len(chosen)


def test_nists_aes_vectors_pass(fast):
    assert encrypts(fast, vectors(PACKAGED / "ciphers/AES/ECB", pattern="ECB[GKV]*128.rsp")) > 500


@pytest.mark.parametrize("name", ["sha3-224", "sha3-256", "sha3-384", "sha3-512"])
def test_nists_sha3_vectors_pass(fast, name):
    published = vectors(PACKAGED / "hashes/SHA3", pattern=f"SHA3_{name[5:]}ShortMsg.rsp")
    assert hashes(fast, name, published[:2] + published[-2:] + published[39:42]) == 7


@pytest.mark.regress
def test_every_acvp_vector_of_aes_128_and_sha3_passes(fast):
    assert encrypts(fast, vectors(*acvp("ACVP-AES-ECB*"))) > 500
    assert hashes(fast, "sha3-256", vectors(*acvp("SHA3-256*"))) > 100
    assert hashes(fast, "shake128", vectors(*acvp("SHAKE-128*"))) > 10


@pytest.mark.parametrize("skew", [0, 1])
def test_odd_lengths_and_alignments_agree_with_openssl(fast, skew):
    fast.memory.skew, data = skew, random.Random(1).randbytes(496)
    assert csram.aes128_ecb(fast, data[:16], data) == reference.aes("ecb", data[:16], data)
    for size, length in [(0, 1), (167, 168), (168, 169), (495, 401)]:
        expected = hashlib.shake_128(data[:size]).digest(length)
        assert csram.digest(fast, "shake128", data[:size], length) == expected


@pytest.mark.parametrize("name", CURVES)
def test_a_key_pair_of_each_curve_is_nists(fast, name):
    check, published = runner.load(PACKAGED / "asymmetric/ECDSA/FIPS_186-3/KeyPair.rsp")
    assert check(fast, next(v for v in published if v.text("curve") == name))


@pytest.mark.regress
def test_every_cdh_vector_of_the_binary_curves_passes(fast):
    check, published = runner.load(next(cavp("ecccdh*")[0].iterdir()))
    chosen = [v for v in published if v.text("curve") in CURVES]
    assert len(chosen) == 200
    assert [v.place for v in chosen if not check(fast, v)] == []


def openssl(*arguments, stdin=b""):
    return subprocess.run(
        ["openssl", *arguments], input=stdin, capture_output=True, check=True
    ).stdout


def field(text, label):
    (digits,) = re.findall(rf"{label}.*:\s*\n((?: +.*\n)+)", text.decode())
    return bytes.fromhex(digits.replace(":", " "))


@pytest.mark.parametrize(("name", "theirs"), [("b-163", "sect163r2"), ("k-233", "sect233k1")])
def test_key_agreement_crosses_with_openssl(fast, tmp_path, name, theirs):
    curve, ours, peer = CURVES[name], tmp_path / "ours.pem", tmp_path / "peer.pem"
    openssl("ecparam", "-name", theirs, "-genkey", "-noout", "-out", ours)
    other = openssl("ecparam", "-name", theirs, "-genkey", "-noout")
    peer.write_bytes(openssl("pkey", "-pubout", stdin=other))
    cofactor = ["-pkeyopt", "ecdh_cofactor_mode:1"]
    expected = openssl("pkeyutl", "-derive", "-inkey", ours, "-peerkey", peer, *cofactor)

    scalar = field(openssl("pkey", "-in", ours, "-text"), "priv").rjust(curve.size, b"\0")
    point = field(openssl("pkey", "-text", stdin=other), "pub")
    assert curve.agree(fast, scalar, point) == expected


def test_the_ends_of_the_scalars_range_work_and_what_lies_beyond_is_refused(fast):
    parameters = openssl("ecparam", "-name", "sect163r2", "-param_enc", "explicit", "-text")
    order, generator = int.from_bytes(field(parameters, "Order")), field(parameters, "Generator")

    def times(scalar, point=b""):
        return B163.multiply(fast, scalar.to_bytes(21), point)

    def negated(point):
        return point[:22] + bytes(x ^ y for x, y in zip(point[1:22], point[22:], strict=True))

    assert times(1) == generator
    assert times(order - 1) == negated(generator)
    assert times(order - 2) == negated(times(2, generator))
    for scalar in (0, order, 2**168 - 1):
        with pytest.raises(InputError, match="out of its range"):
            times(scalar)


def test_bad_points_and_lengths_are_refused(fast):
    scalar = (5).to_bytes(21)
    good = K163.multiply(fast, scalar)
    of_order_two = b"\4" + bytes(21) + (1).to_bytes(21)
    too_large = good[:1] + bytes([good[1] | 0x80]) + good[2:]
    off_the_curve = good[:-1] + bytes([good[-1] ^ 1])
    for point in (b"", good[:-1], b"\2" + good[1:], off_the_curve, too_large, of_order_two):
        with pytest.raises(InputError, match="not a valid point"):
            K163.agree(fast, scalar, point)
    for refused, cause in [
        (lambda: K163.agree(fast, scalar[1:], good), "key's length"),
        (lambda: csram.aes128_ecb(fast, bytes(32), bytes(16)), "key's length"),
        (lambda: csram.aes128_ecb(fast, bytes(16), bytes(17)), "data's length"),
        (lambda: csram.digest(fast, "sha256", b""), "no such operation"),
    ]:
        with pytest.raises(InputError, match=cause):
            refused()


def test_key_agreement_takes_one_time_for_any_scalar(fast):
    peer, times = K163.multiply(fast, (7).to_bytes(21)), set()
    for scalar in (1, 2**162 - 1, 0x5A5A << 100):
        before = fast.cycles
        K163.agree(fast, scalar.to_bytes(21), peer)
        times.add(fast.cycles - before)
    assert len(times) == 1
