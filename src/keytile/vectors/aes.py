"""The vectors of AES and its modes."""

from collections.abc import Callable
from functools import partial

from keytile.device import aes
from keytile.device.aes import BLOCK
from keytile.device.device import Device
from keytile.errors import CheckError
from keytile.vectors.vector import Suite, Vector

MONTE_CARLO_BLOCKS = 1000


def _decrypts(vector: Vector) -> bool:
    return "decrypt" in (vector.text("direction"), vector.text("section"))


def _must_fail(vector: Vector) -> bool:
    verdicts = ("fail" in vector, vector.text("result")[:4] == "fail")
    return any(verdicts) or vector.text("testpassed") == "false"


def _is_refused(decrypt: Callable[[], object]) -> bool:
    try:
        decrypt()
    except CheckError:
        return True
    return False


def _cipher(purpose: str, device: Device, vector: Vector) -> bool:
    vector.need_whole_bytes("payloadlen", "dataunitlen")
    if vector.text("testtype") == "mct":
        rounds = vector.rounds("resultsarray")
        return all(_monte_carlo(purpose, _decrypts(vector), device, each) for each in rounds)
    plaintext, ciphertext = vector.hex("pt", "plaintext"), vector.hex("ct", "ciphertext")
    iv = _iv(purpose, vector)
    with device.import_key(purpose, vector.hex("key"), exportable=True) as key:
        if _decrypts(vector):
            return aes.decrypt(key, ciphertext, iv=iv) == plaintext
        return aes.encrypt(key, plaintext, iv=iv) == ciphertext


def _iv(purpose: str, vector: Vector) -> bytes:
    if "dataunitseqnumber" in vector or vector.text("tweakmode") == "number":
        return aes.tweak(vector.number("dataunitseqnumber", "sequencenumber"))
    return b"" if purpose == "aes_ecb" else vector.hex("iv", "i", "tweakvalue")


def _monte_carlo(purpose: str, decrypt: bool, device: Device, vector: Vector) -> bool:
    """AESAVS, 6.4: one message, in which each output is a later input.

    In ECB it is the next input. In the chained modes the IV is the second input, and an output is
    the input after the next. So the device can go along one buffer, in one repeated request.
    """
    plaintext, ciphertext = vector.hex("pt", "plaintext"), vector.hex("ct", "ciphertext")
    first, last = (ciphertext, plaintext) if decrypt else (plaintext, ciphertext)
    iv = _iv(purpose, vector)
    step = BLOCK + len(iv)
    with (
        device.import_key(purpose, vector.hex("key"), exportable=True) as key,
        aes.Stream(key, decrypt=decrypt, iv=iv) as stream,
        device.memory as memory,
    ):
        chain = memory.put(first + iv + bytes(BLOCK * MONTE_CARLO_BLOCKS))
        buffers = [chain.window(0, step, stride=step), chain.window(step, step, stride=step)]
        repeats = BLOCK * MONTE_CARLO_BLOCKS // step
        device.service.call("aes_update", [stream.handle], buffers, repeats)
        return memory.get(chain)[-BLOCK:] == last


def _cavp_monte_carlo(purpose: str, device: Device, vector: Vector) -> bool:
    return _monte_carlo(purpose, _decrypts(vector), device, vector)


def _authenticated(
    purpose: str, device: Device, vector: Vector, *, iv: bytes, aad: bytes, sealed: bytes, tag: int
) -> bool:
    with device.import_key(purpose, vector.hex("key"), exportable=True) as key:
        decrypt = partial(aes.decrypt, key, sealed, iv=iv, aad=aad, tag_length=tag)
        if _must_fail(vector):
            return _is_refused(decrypt)
        plaintext = _unless_empty(vector, "plen", "pt", "payload")
        # A CAVP file has no field for its direction, but gives the input before the output.
        order = [name for name in vector.fields if name in ("ct", "pt", "payload")]
        if _decrypts(vector) or ("direction" not in vector and order[0] == "ct"):
            return decrypt() == plaintext
        return aes.encrypt(key, plaintext, iv=iv, aad=aad, tag_length=tag) == sealed


def _unless_empty(vector: Vector, length: str, *names: str) -> bytes:
    """CAVP's CCM files write an empty string as one zero byte."""
    return b"" if vector.text(length) == "0" else vector.hex(*names)


def _gcm(device: Device, vector: Vector) -> bool:
    vector.need_whole_bytes("ivlen", "ptlen", "payloadlen", "aadlen", "taglen")
    iv, aad, tag = vector.hex("iv"), vector.hex("aad"), vector.hex("tag")
    sealed = vector.hex("ct") + tag
    return _authenticated("aes_gcm", device, vector, iv=iv, aad=aad, sealed=sealed, tag=len(tag))


def _ccm(device: Device, vector: Vector) -> bool:
    vector.need_whole_bytes("payloadlen", "aadlen")
    iv, aad = vector.hex("iv", "nonce"), _unless_empty(vector, "alen", "aad", "adata")
    tag = vector.number("tlen") if "tlen" in vector else vector.number("taglen") // 8
    sealed = vector.hex("ct")
    return _authenticated("aes_ccm", device, vector, iv=iv, aad=aad, sealed=sealed, tag=tag)


def _cmac(device: Device, vector: Vector) -> bool:
    vector.need_whole_bytes("msglen", "maclen")
    message, tag = _unless_empty(vector, "mlen", "message", "msg"), vector.hex("mac", "output")
    with device.import_key("aes_cmac", vector.hex("key"), exportable=True) as key:
        if vector.text("direction") == "ver" or "result" in vector:
            must_fail = _must_fail(vector) or vector.text("result").startswith("f")
            return _is_refused(lambda: aes.verify_cmac(key, message, tag)) == must_fail
        return aes.cmac(key, message, len(tag)) == tag


_PLAIN_MODES = {"ECB": "aes_ecb", "CBC": "aes_cbc", "CFB128": "aes_cfb", "OFB": "aes_ofb"}

SUITES = [
    *(
        Suite(partial(_cavp_monte_carlo, purpose), rsp=f"AESVS MCT test data for {mode}|^{mode}MCT")
        for mode, purpose in _PLAIN_MODES.items()
    ),
    *(
        Suite(
            partial(_cipher, purpose),
            acvp=f"ACVP-AES-{mode}",
            rsp=rf"AESVS \w+ test data for {mode}|^{mode}(GFSbox|KeySbox|MMT|VarKey|VarTxt)",
        )
        for mode, purpose in _PLAIN_MODES.items()
    ),
    Suite(partial(_cipher, "aes_ctr"), acvp="ACVP-AES-CTR", rsp=r"AES Counter|^aes-\d+-ctr"),
    Suite(partial(_cipher, "aes_xts"), acvp="ACVP-AES-XTS", rsp="XTSGen"),
    Suite(_gcm, acvp="ACVP-AES-(GCM|GMAC)", rsp="GCM ?(En|De)crypt"),
    Suite(_ccm, acvp="ACVP-AES-CCM", rsp=r'"CCM-\w+" information|^(DVPT|VADT|VNT|VPT|VTT)\d'),
    Suite(_cmac, acvp="CMAC-AES", rsp=r"AES-\d+-CMAC|CMAC(Gen|Ver)[\s\S]*AES|^nist-800-38b-aes"),
]
