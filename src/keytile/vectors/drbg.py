"""The vectors of Hash_DRBG. The bits of the second request are the answer."""

from keytile.device.device import Device
from keytile.device.rng import Drbg
from keytile.vectors.vector import Skip, Suite, Vector


def _instance(device: Device, vector: Vector) -> Drbg:
    if vector.text("mode") != "sha2-256" and vector.text("section") != "sha-256":
        raise Skip("a Hash_DRBG on another function than SHA-256")
    vector.need_whole_bytes("returnedbitslen", "entropyinputlen", "noncelen")
    personalisation = vector.hex("persostring", "personalizationstring")
    return Drbg(device, vector.hex("entropyinput"), vector.hex("nonce"), personalisation)


def _generate(drbg: Drbg, vector: Vector, additional: bytes, entropy: bytes) -> bytes:
    """With `entropy`, the request has prediction resistance (SP 800-90A, 9.3.1)."""
    if entropy:
        drbg.reseed(entropy, additional)
    return drbg.generate(vector.number("returnedbitslen") // 8, b"" if entropy else additional)


def _acvp(device: Device, vector: Vector) -> bool:
    drbg, result = _instance(device, vector), None
    for step in vector.rounds("otherinput"):
        entropy, additional = step.hex("entropyinput"), step.hex("additionalinput")
        if step.text("intendeduse") == "reseed":
            drbg.reseed(entropy, additional)
        else:
            result = _generate(drbg, vector, additional, entropy)
    return result == vector.hex("returnedbits")


def _cavp(device: Device, vector: Vector) -> bool:
    drbg, resists = _instance(device, vector), vector.text("predictionresistance") == "true"
    if "entropyinputreseed" in vector:
        drbg.reseed(vector.hex("entropyinputreseed"), vector.hex("additionalinputreseed"))
    for again in ("", "+"):
        entropy = vector.hex(f"entropyinputpr{again}") if resists else b""
        result = _generate(drbg, vector, vector.hex(f"additionalinput{again}"), entropy)
    return result == vector.hex("returnedbits")


SUITES = [Suite(_acvp, acvp="hashDRBG"), Suite(_cavp, rsp=r"Hash_DRBG options|^Hash_DRBG\.")]
