"""Runs a job through the mailbox or through `import keytile`. Each gives the result and cycles."""

import keytile
from keytile import keyfiles
from keytile.device import aes, hashes, lattice, pubkey, rng


def by_mailbox(job, config):
    """At odd addresses. The cycles are all of the SoC's, with the service's and the mailbox's."""
    with keytile.Device(config, seed=1) as device:
        device.memory.skew = 3
        rng.random_bytes(device, 1)  # The entropy source starts up once.
        keyless = job.action in ("hash", "random", "keygen")
        key = None if keyless else device.import_key(job.algorithm, job.secret, exportable=True)
        began = device.simulator.run(0).cycles
        result = (_lattice if job.lattice else _classical)(job, device, key)
        return result, device.simulator.run(0).cycles - began


def _classical(job, device, key):
    def signed():
        whole = job.algorithm == "ed25519"
        return job.message if whole else hashes.digest(device, "sha256", job.message)

    match job.action:
        case "encrypt":
            return job.iv + aes.encrypt(key, job.message, iv=job.iv)
        case "decrypt":
            return aes.decrypt(key, job.given, iv=job.iv)
        case "mac" if job.algorithm == "hmac":
            return hashes.hmac(key, "sha256", job.message)
        case "mac":
            return aes.cmac(key, job.message)
        case "hash":
            return hashes.digest(device, job.algorithm, job.message)
        case "random":
            return rng.random_bytes(device, job.size)
        case "sign":
            return pubkey.sign(key, signed())
        case "verify":
            pubkey.PublicKey(device, job.algorithm, job.public).verify(signed(), job.given)
            return b""
        case "keygen":
            key = pubkey.generate(device, job.algorithm, exportable=True)
            return key.export() + pubkey.public_key(key).point
        case "derive":
            return pubkey.agree(key, job.public)


def _lattice(job, device, key):
    match job.action:
        case "sign":
            return lattice.sign(key, job.message)
        case "verify":
            lattice.PublicKey(device, job.algorithm, job.public).verify(job.message, job.given)
            return b""
        case "keygen":
            key = lattice.generate(device, job.algorithm, exportable=True)
            return key.export() + lattice.public_key(key).data
        case "encapsulate":
            secret, ciphertext = lattice.PublicKey(device, job.algorithm, job.public).encapsulate()
            return ciphertext + secret
        case "decapsulate":
            return lattice.decapsulate(key, job.given)


def by_python(job, config):
    """The cycles are those in the drivers, with the key's import."""
    with keytile.Device(config, seed=1) as device, keytile.use(device):
        keytile.urandom(1)
        began = device.cycles
        return _api(job), device.cycles - began


def _api(job):
    aeads = {"gcm": keytile.AESGCM, "ccm": keytile.AESCCM}
    match job.action:
        case "encrypt" if job.mode in aeads:
            return job.iv + aeads[job.mode](job.secret).encrypt(job.iv, job.message)
        case "encrypt":
            context = keytile.Cipher(job.secret, job.mode, job.iv).encryptor()
            return job.iv + context.update(job.message) + context.finalize()
        case "decrypt":
            return aeads[job.mode](job.secret).decrypt(job.iv, job.given)
        case "mac" if job.algorithm == "hmac":
            return keytile.HMAC(job.secret, job.message).digest()
        case "mac":
            return keytile.AESCMAC(job.secret).tag(job.message)
        case "hash":
            return keytile.new(job.algorithm, job.message).digest()
        case "random":
            return keytile.urandom(job.size)
        case "keygen":
            key = keytile.PrivateKey.generate(job.algorithm, exportable=True)
            return key.private_bytes_raw() + key.public_key().public_bytes_raw()

    public = keytile.PublicKey(job.algorithm, job.public)
    match job.action:
        case "verify":
            public.verify(encoded(job, job.given), job.message)
            return b""
        case "encapsulate":
            secret, ciphertext = public.encapsulate()
            return ciphertext + secret

    private = keytile.PrivateKey.from_bytes(job.algorithm, job.secret)
    match job.action:
        case "sign":
            return decoded(job, private.sign(job.message))
        case "derive":
            return private.exchange(public)
        case "decapsulate":
            return private.decapsulate(job.given)


def encoded(job, signature):
    """As files and the library have it."""
    return signature if job.lattice else keyfiles.encode_signature(job.curve, signature)


def decoded(job, signature):
    """As the device has it."""
    return signature if job.lattice else keyfiles.decode_signature(job.curve, signature, "it")
