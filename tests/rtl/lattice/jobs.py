"""Jobs for the lattice engine, and other people's implementations to compare them with."""

from dilithium_py import ml_dsa
from kyber_py import ml_kem

from support.engine import IN_KEY, IN_NONCE, OUT_SECRET, Engine, Job, Purpose, codes

Action = codes("lattice_action", "engines/lattice/kt_lattice_codes.rdl")

IN_SIGNATURE, IN_LONG_KEY, IN_CIPHERTEXT, IN_PREFIX, IN_MESSAGE = 2, 3, 4, 4, 5
OUT_PUBLIC = 1

# Each with the bytes of a public key, an expanded key, and a ciphertext or a signature.
KEMS = {
    Purpose.ML_KEM_512: (ml_kem.ML_KEM_512, 800, 1632, 768),
    Purpose.ML_KEM_768: (ml_kem.ML_KEM_768, 1184, 2400, 1088),
    Purpose.ML_KEM_1024: (ml_kem.ML_KEM_1024, 1568, 3168, 1568),
}
DSAS = {
    Purpose.ML_DSA_44: (ml_dsa.ML_DSA_44, 1312, 2560, 2420),
    Purpose.ML_DSA_65: (ml_dsa.ML_DSA_65, 1952, 4032, 3309),
    Purpose.ML_DSA_87: (ml_dsa.ML_DSA_87, 2592, 4896, 4627),
}
SETS = KEMS | DSAS


def peer(purpose):
    return SETS[purpose][0]


async def reset(dut):
    return await Engine.reset(dut, patience=200_000)


async def outputs(engine, job, stall=0.0):
    """Those of a job that must succeed, in order."""
    return tuple((await engine.outputs(job, stall)).values())


def _private(key):
    return {IN_KEY if len(key) <= 64 else IN_LONG_KEY: key}


def key_pair(purpose, seed, expanded=True):
    _, public_bytes, expanded_bytes, _ = SETS[purpose]
    secret = {OUT_SECRET: expanded_bytes} if expanded else {}
    return Job(purpose, Action.KEY_PAIR, {IN_KEY: seed}, secret | {OUT_PUBLIC: public_bytes})


def encapsulate(purpose, public, m):
    lengths = {OUT_SECRET: 32, OUT_PUBLIC: SETS[purpose][3]}
    return Job(purpose, Action.ENCAPSULATE, {IN_NONCE: m, IN_LONG_KEY: public}, lengths)


def decapsulate(purpose, key, ciphertext):
    inputs = _private(key) | {IN_CIPHERTEXT: ciphertext}
    return Job(purpose, Action.DECAPSULATE, inputs, {OUT_SECRET: 32})


def sign(purpose, key, message, prefix=b"", rnd=b"", action=Action.SIGN):
    inputs = _private(key) | {IN_NONCE: rnd, IN_PREFIX: prefix, IN_MESSAGE: message}
    return Job(purpose, action, inputs, {OUT_PUBLIC: SETS[purpose][3]})


def verify(purpose, public, message, signature, prefix=b"", action=Action.VERIFY):
    inputs = {IN_SIGNATURE: signature, IN_LONG_KEY: public, IN_PREFIX: prefix, IN_MESSAGE: message}
    return Job(purpose, action, inputs)
