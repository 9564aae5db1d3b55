"""The vectors of ECDSA, ECDH, X25519 and Ed25519."""

import hashlib
import re
from collections.abc import Callable

from keytile import curves, keyfiles
from keytile.curves import Curve
from keytile.device import csram, hashes, pubkey
from keytile.device.device import Device, Key
from keytile.device.pubkey import PublicKey
from keytile.errors import CheckError, InputError
from keytile.vectors import curve_files
from keytile.vectors.vector import Skip, Suite, Vector

_NAMES = curves.BY_NAME | {"k-256": curves.SECP256K1}
_LEGACY_HASH = "sha1"
_OTHER_CURVE = "a curve that the device does not have"


def _curve(vector: Vector) -> Curve:
    if vector.text("curve") not in _NAMES:
        raise Skip(_OTHER_CURVE)
    return _NAMES[vector.text("curve")]


def _binary_curve(vector: Vector) -> csram.BinaryCurve | None:
    return csram.CURVES.get(vector.text("curve"))


def _integer(vector: Vector, name: str) -> bytes:
    """Files drop and add leading zeros. A number that is too large stays too long."""
    size = (_binary_curve(vector) or _curve(vector)).size
    try:
        number = int(vector.value(name), 16)
        return number.to_bytes(max(size, (number.bit_length() + 7) // 8))
    except (OverflowError, TypeError, ValueError):
        raise InputError(f"{vector.place}: {name} is not hex") from None


def _point(vector: Vector, name: str = "q") -> bytes:
    return b"\4" + _integer(vector, f"{name}x") + _integer(vector, f"{name}y")


def _signature(vector: Vector) -> bytes:
    return _integer(vector, "r") + _integer(vector, "s")


def _key(device: Device, purpose: str, secret: bytes) -> Key:
    return device.import_key(purpose, secret, exportable=True)


def hash_name(vector: Vector) -> str:
    """FIPS 186-2 has only SHA-1, and so does not name it."""
    name = re.sub(r"^sha2?-", "sha", vector.text("hashalg") or _LEGACY_HASH).replace("/", "-")
    return name.replace("shake-", "shake")


def _digest(device: Device, vector: Vector) -> bytes:
    """The device has no SHA-1, but signs any digest, so the host supplies that one."""
    if vector.text("conformance") == "sp800-106":
        raise Skip("the randomized hashing of SP 800-106")
    name, message = hash_name(vector), vector.hex("msg", "message")
    if vector.text("componenttest") == "true":
        return message
    if name == _LEGACY_HASH:
        return hashlib.sha1(message).digest()
    return hashes.digest(device, name, message)


def as_expected(vector: Vector, attempt: Callable[[], object]) -> bool:
    """Whether `attempt` succeeds if and only if the vector is valid. It may fail by raising."""
    try:
        valid = attempt() is not False
    except (CheckError, InputError) as error:
        if str(error).startswith(vector.place):
            raise
        valid = False
    return valid == (
        vector.text("result")[:1] in ("", "p") and vector.text("testpassed") != "false"
    )


def _key_pair(device: Device, vector: Vector) -> bool:
    if binary := _binary_curve(vector):
        return binary.multiply(device, _integer(vector, "d")) == _point(vector)
    with _key(device, _curve(vector).signing, _integer(vector, "d")) as key:
        return pubkey.public_key(key).point == _point(vector)


def _validation(device: Device, vector: Vector) -> bool:
    return as_expected(vector, PublicKey(device, _curve(vector).signing, _point(vector)).check)


def _compressed(device: Device, vector: Vector) -> bool:
    """One times the point is the point, in full."""
    curve = _curve(vector)
    with _key(device, curve.signing, (1).to_bytes(curve.size)) as one:
        return pubkey.multiply(one, vector.hex("point")) == _point(vector, "")


def _ecdsa(device: Device, vector: Vector) -> bool:
    """Signs if the vector gives k, and verifies if not."""
    purpose, signature = _curve(vector).signing, _signature(vector)
    digest = _digest(device, vector)
    if "k" in vector:
        with _key(device, purpose, _integer(vector, "d")) as key:
            return pubkey.sign_with(key, digest, _integer(vector, "k")) == signature
    signer = PublicKey(device, purpose, _point(vector))
    return as_expected(vector, lambda: signer.verify(digest, signature))


def _sign_deterministic(device: Device, vector: Vector, secret: bytes) -> bytes:
    name = hash_name(vector)
    if name not in hashes.FUNCTIONS or hashes.FUNCTIONS[name].extendable:
        raise Skip(f"RFC 6979 with {name}, for which the device has no HMAC")
    with _key(device, _curve(vector).signing, secret) as key:
        return pubkey.sign_deterministic(key, name, _digest(device, vector))


def _deterministic(device: Device, vector: Vector) -> bool:
    return _sign_deterministic(device, vector, _integer(vector, "d")) == _signature(vector)


def _openssl_rfc6979(device: Device, vector: Vector) -> bool:
    curve, pem, encoded = _curve(vector), vector.value("pem"), vector.hex("output")
    if "digestsign" in vector:
        key = keyfiles.read_private(pem, vector.place)
        if not isinstance(key, keyfiles.KeyBytes):
            raise Skip(_OTHER_CURVE)
        signature = _sign_deterministic(device, vector, key.data)
        return keyfiles.encode_signature(curve, signature) == encoded
    signer = PublicKey(device, curve.signing, keyfiles.read_public(pem, vector.place).data)
    digest, signature = _digest(device, vector), keyfiles.decode_signature(curve, encoded, "Output")
    return as_expected(vector, lambda: signer.verify(digest, signature))


def _primitive(device: Device, vector: Vector) -> bool:
    scalar, peer = _integer(vector, "diut"), _point(vector, "qcavs")
    if binary := _binary_curve(vector):
        secret, point = binary.agree(device, scalar, peer), binary.multiply(device, scalar)
    else:
        with _key(device, _curve(vector).agreement, scalar) as key:
            secret, point = pubkey.agree(key, peer), pubkey.public_key(key).point
    return (secret, point) == (_integer(vector, "ziut"), _point(vector, "qiut"))


def _static_unified(device: Device, vector: Vector) -> bool:
    """SP 800-56A, 6.3.2, with the one-step KDF and a test of its output if the file has them."""

    def attempt() -> bool:
        with _key(device, _curve(vector).agreement, _integer(vector, "dsiut")) as key:
            if pubkey.public_key(key).point != _point(vector, "qsiut"):
                return False
            secret = pubkey.agree(key, _point(vector, "qscavs"))
        if secret != _integer(vector, "z") or "dkm" not in vector:
            return secret == _integer(vector, "z")
        tag, message = vector.hex("cavstag"), b"Standard Test Message" + vector.hex("nonce")
        block = (1).to_bytes(4) + secret + vector.hex("oi")
        derived = hashes.digest(device, hash_name(vector), block, len(vector.hex("dkm")))
        mac = hashes.hmac_with(device, vector.text("mac"), derived, message, len(tag))
        return (derived, mac) == (vector.hex("dkm"), tag)

    return as_expected(vector, attempt)


def _x25519(device: Device, vector: Vector) -> bool:
    if len(vector.hex("input_u")) != curves.X25519.size:
        raise Skip(_OTHER_CURVE)
    with _key(device, "x25519", vector.hex("input_scalar")) as key:
        return pubkey.agree(key, vector.hex("input_u")) == vector.hex("output_u")


def _ed25519(device: Device, vector: Vector) -> bool:
    """The signature depends on the public key that the engine computes, so it checks that too."""
    message, signature = vector.hex("message"), vector.hex("signature")
    PublicKey(device, "ed25519", vector.hex("public")).verify(message, signature)
    with _key(device, "ed25519", vector.hex("seed")) as key:
        return pubkey.sign(key, message) == signature


def _titled(kind: str) -> str:
    """DSA's and RSA's files have the same titles, but name no curves."""
    return rf'"{kind}".*\n.*Curves'


SUITES = [
    Suite(_key_pair, "ECDSA/keyGen", _titled("Key Pair"), parse=curve_files.cavp("d")),
    Suite(_validation, "ECDSA/keyVer", _titled("PKV"), parse=curve_files.cavp("qx")),
    Suite(
        _ecdsa,
        "ECDSA/sig(Gen|Ver)",
        _titled("Sig(Gen|Ver)") + r"|^SigGen\.txt$",
        parse=curve_files.cavp("msg"),
    ),
    Suite(_deterministic, "DetECDSA/sigGen"),
    Suite(_openssl_rfc6979, rsp="ecdsa_rfc6979", parse=curve_files.openssl),
    Suite(_compressed, rsp="^compressed_points"),
    Suite(_primitive, rsp="ECC CDH Primitive", parse=curve_files.cavp("count")),
    Suite(_static_unified, rsp="ECC Validity Test for dhStaticUnified", parse=curve_files.validity),
    Suite(_x25519, rsp="rfc7748"),
    Suite(_ed25519, rsp=r"^sign\.input$", parse=curve_files.ed25519),
]
