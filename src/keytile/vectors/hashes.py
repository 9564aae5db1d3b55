"""The vectors of SHA-2, SHA-3, SHAKE and HMAC."""

from collections.abc import Iterator
from functools import partial

from keytile.device import hashes
from keytile.device.device import SLOT_BYTES, Device
from keytile.device.hashes import FUNCTIONS, Function
from keytile.errors import InputError
from keytile.vectors.vector import Skip, Suite, Vector

MONTE_CARLO_HASHES = 1000

_SHAKE_SEED_BYTES = 16
_SHAKE_LIMITS = [
    ("minoutlen", "minimum output length (bits)"),
    ("maxoutlen", "maximum output length (bits)"),
]


def _message(vector: Vector) -> bytes:
    """CAVP writes the empty message as one zero byte."""
    vector.need_whole_bytes("len", "msglen")
    return b"" if vector.text("len") == "0" else vector.hex("msg")


def _hash(function: Function, device: Device, vector: Vector) -> bool:
    if "largemsg" in vector:
        raise Skip("a message of gigabytes")
    vector.need_whole_bytes("outlen", "outputlen")
    if vector.text("testtype") == "mct":
        seed, last = _message(vector), b""
        for result in vector.rounds("resultsarray"):
            last = _monte_carlo(function, device, vector, seed, last)
            if last != result.hex("md"):
                return False
        return True
    expected = vector.hex("md", "output")
    length = len(expected) if function.extendable else None
    return hashes.digest(device, function.name, _message(vector), length) == expected


def _cavp_monte_carlo(function: Function, device: Device, vector: Vector) -> bool:
    seed, expected = vector.hex("seed", "msg"), vector.hex("md", "output")
    last = Vector(vector.place, vector.previous).hex("md", "output") if vector.previous else b""
    return _monte_carlo(function, device, vector, seed, last) == expected


def _monte_carlo(
    function: Function, device: Device, vector: Vector, seed: bytes, last: bytes
) -> bytes:
    """One checkpoint of SHAVS, 6.4, or SHA3VS, 6.2.3. `last` is the one before, if there is one."""
    if function.extendable:
        return _shake_chain(function, device, vector, seed, last)
    digests = [last or seed] * (1 if function.name.startswith("sha3-") else 3)
    if vector.text("mctversion") != "alternate":
        return _digest_chain(function, device, b"".join(digests))
    for _ in range(MONTE_CARLO_HASHES):  # ACVP's variant keeps every message as long as the seed.
        message = b"".join(digests).ljust(len(seed), b"\0")[: len(seed)]
        digests = [*digests[1:], hashes.digest(device, function.name, message)]
    return digests[-1]


def _digest_chain(function: Function, device: Device, first: bytes) -> bytes:
    """Each message is the last few digests, so one repeated request can go along one buffer."""
    size = function.size
    with device.memory as memory:
        chain = memory.put(first + bytes(size * MONTE_CARLO_HASHES))
        buffers = [chain.window(0, len(first), size), chain.window(len(first), size, size)]
        values = [function.code, device.path_code]
        device.service.call("hash_message", values, buffers, MONTE_CARLO_HASHES)
        return memory.get(chain)[-size:]


def _shake_chain(
    function: Function, device: Device, vector: Vector, seed: bytes, last: bytes
) -> bytes:
    """SHA3VS, 6.3.3: an output's start is the next message, and its end picks the next length."""
    least, most = (vector.number(*names) for names in _SHAKE_LIMITS)
    lengths = range(-(-least // 8), most // 8 + 1)
    if not lengths:
        raise InputError(f"{vector.place} allows no length of output")
    for _ in range(MONTE_CARLO_HASHES):
        length = lengths[int.from_bytes(last[-2:]) % len(lengths) if last else -1]
        message = (last or seed).ljust(_SHAKE_SEED_BYTES, b"\0")[:_SHAKE_SEED_BYTES]
        last = hashes.digest(device, function.name, message, length)
    return last


def _hmac(function: Function, device: Device, vector: Vector) -> bool:
    """With the key in memory, and in a slot too if it fits one."""
    vector.need_whole_bytes("keylen", "maclen")
    secret, message, tag = vector.hex("key"), _message(vector), vector.hex("mac", "md")
    tags = {hashes.hmac_with(device, function.name, secret, message, len(tag))}
    if 0 < len(secret) <= SLOT_BYTES:
        with device.import_key("hmac", secret, exportable=True) as key:
            tags.add(hashes.hmac(key, function.name, message, len(tag)))
    return tags == {tag}


def _cavp_hmac(device: Device, vector: Vector) -> bool:
    name = f"sha{8 * vector.number('l')}"
    if name not in FUNCTIONS:
        raise Skip("the device has no SHA-1")
    return _hmac(FUNCTIONS[name], device, vector)


def _suites(function: Function) -> Iterator[Suite]:
    # Such as SHA2-512/256 in ACVP, "SHA-512/256 Monte" in a title and SHA512_256Monte.rsp.
    name = function.name.replace("-", "[-/_]").replace("shake", "shake-?")
    if not function.extendable and not function.name.startswith("sha3-"):
        name = name.replace("sha", "sha(2?-)?")
    start = rf'(^|"){name} ?'
    yield Suite(partial(_cavp_monte_carlo, function), rsp=f"{start}Monte")
    yield Suite(
        partial(_hash, function), acvp=name, rsp=f"{start}(Short|Long)Msg", first_field="len"
    )
    if function.extendable:
        yield Suite(partial(_hash, function), rsp=f"{start}VariableOut")
    else:
        rfc = rf"Test Cases for HMAC-{name}(?!\S)|^rfc-4231-{name}\."
        yield Suite(partial(_hmac, function), acvp=f"HMAC-{name}", rsp=rfc, first_field="len")


SUITES = [suite for function in FUNCTIONS.values() for suite in _suites(function)]
SUITES.append(Suite(_cavp_hmac, rsp=r"#\s*HMAC information|^HMAC\.rsp"))
