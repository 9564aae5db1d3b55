"""The vectors of ML-KEM and ML-DSA: NIST's, and the known answers that `cryptography` ships."""

from keytile import lattices
from keytile.device import hashes, lattice
from keytile.device.device import Device
from keytile.device.lattice import ExpandedKey, Message, PublicKey
from keytile.lattices import ParameterSet
from keytile.vectors.curves import as_expected, hash_name
from keytile.vectors.vector import Skip, Suite, Vector


def _set(vector: Vector) -> ParameterSet:
    """An `.rsp` file does not name it."""
    for chosen in lattices.SETS.values():
        if "parameterset" in vector:
            if vector.text("parameterset") == chosen.title.lower():
                return chosen
        elif len(vector.hex("pk")) == chosen.public_bytes:
            return chosen
    raise Skip("a parameter set that the device does not have")


def _public(device: Device, vector: Vector) -> PublicKey:
    return PublicKey(device, _set(vector).name, vector.hex("pk", "ek"))


def _private(device: Device, vector: Vector) -> ExpandedKey:
    return ExpandedKey(device, _set(vector).name, vector.hex("sk", "dk"))


def _key_pair(device: Device, vector: Vector) -> bool:
    seed = vector.hex("d") + vector.hex("z") if "d" in vector else vector.hex("xi", "seed")
    with device.import_key(_set(vector).name, seed, exportable=True) as key:
        return lattice.expand(key) == (_public(device, vector), _private(device, vector))


def _kem(device: Device, vector: Vector) -> bool:
    """The engine checks a key whenever it uses one."""
    match vector.text("function"):
        case "encapsulation":
            result = _public(device, vector).encapsulate(vector.hex("m"))
            return result == (vector.hex("k"), vector.hex("c"))
        case "decapsulation":
            return lattice.decapsulate(_private(device, vector), vector.hex("c")) == vector.hex("k")
        case "encapsulationkeycheck":
            return as_expected(vector, _public(device, vector).encapsulate)
        case "decapsulationkeycheck":
            key, ciphertext = _private(device, vector), bytes(_set(vector).result_bytes)
            return as_expected(vector, lambda: lattice.decapsulate(key, ciphertext))
    raise Skip("a function that ML-KEM does not have")


def _message(device: Device, vector: Vector) -> Message:
    if vector.text("externalmu") == "true":
        return Message(vector.hex("mu"), form="mu")
    if vector.text("signatureinterface") != "external":
        return Message(vector.hex("message"), form="formatted")
    message, context = vector.hex("message"), vector.hex("context")
    if vector.text("prehash") != "prehash":
        return Message(message, context)
    if hash_name(vector) not in hashes.FUNCTIONS:
        raise Skip("a hash that the device does not have")
    return lattice.prehashed(device, hash_name(vector), [message], context)


def _sign(device: Device, vector: Vector) -> bool:
    rnd = b"" if vector.text("deterministic") == "true" else vector.hex("rnd")
    signature = lattice.sign_deterministic(_private(device, vector), _message(device, vector), rnd)
    return signature == vector.hex("signature")


def _verify(device: Device, vector: Vector) -> bool:
    signer, message = _public(device, vector), _message(device, vector)
    signature = vector.hex("signature")
    return as_expected(vector, lambda: signer.verify(message, signature))


def _kem_answers(device: Device, vector: Vector) -> bool:
    """`ct_n` is a forged ciphertext."""
    key = _private(device, vector)
    expected = vector.hex("ss"), vector.hex("ct")
    return (
        _key_pair(device, vector)
        and _public(device, vector).encapsulate(vector.hex("msg")) == expected
        and lattice.decapsulate(key, vector.hex("ct")) == vector.hex("ss")
        and lattice.decapsulate(key, vector.hex("ct_n")) == vector.hex("ss_n")
    )


def _dsa_answers(device: Device, vector: Vector) -> bool:
    """`sm` is the signature and then the message."""
    message = Message(vector.hex("msg"), vector.hex("ctx"))
    signature = lattice.sign_deterministic(_private(device, vector), message)
    _public(device, vector).verify(message, signature)
    return _key_pair(device, vector) and signature + message.data == vector.hex("sm")


SUITES = [
    Suite(_key_pair, "ML-(KEM|DSA)/keyGen"),
    Suite(_kem, "ML-KEM/encapDecap"),
    Suite(_sign, "ML-DSA/sigGen"),
    Suite(_verify, "ML-DSA/sigVer"),
    Suite(_kem_answers, rsp=r"^kat_MLKEM_\d+\.rsp$"),
    Suite(_dsa_answers, rsp=r"^kat_MLDSA_\d+_det_pure\.rsp$"),
]
