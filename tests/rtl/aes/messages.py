"""Messages for the AES engine: the jobs that process them, and the results of `cryptography`."""

import random
from dataclasses import dataclass, replace

from cryptography.hazmat.decrepit.ciphers.modes import CFB, OFB
from cryptography.hazmat.primitives.ciphers import Cipher, modes
from cryptography.hazmat.primitives.ciphers.aead import AESCCM
from cryptography.hazmat.primitives.ciphers.algorithms import AES
from cryptography.hazmat.primitives.cmac import CMAC as Cmac

from support.engine import IN_CONTEXT, IN_KEY, OUT_CONTEXT, Error, Job, Purpose

IN_IV, IN_AAD, IN_DATA, IN_TAG = 2, 3, 4, 5
OUT_DATA, OUT_TAG = 0, 1
CONTEXT_BYTES = 80
BLOCK = 16

MODES = [purpose for purpose in Purpose if purpose.name.startswith("AES_")]
ECB, CBC, CFB128, OFB128, CTR, CMAC, CCM, GCM, XTS = MODES

TAG_BYTES = {CMAC: range(1, 17), CCM: range(4, 17, 2), GCM: [4, 8, 12, 13, 14, 15, 16]}
IV_BYTES = {ECB: [0], CMAC: [0], CCM: range(7, 14), GCM: [12, 12, 12, 8, 11, 13, 16, 32, 45]}


def key_lengths(mode):
    return [32, 64] if mode == XTS else [16, 24, 32]


@dataclass(frozen=True)
class Message:
    mode: Purpose
    key: bytes
    iv: bytes
    aad: bytes
    plaintext: bytes
    tag_bytes: int

    @classmethod
    def random(cls, mode, key=None, iv=None, aad=None, data=None, tag=None):
        """Random content of the given lengths. The other lengths are random too."""
        if key is None:
            key = random.choice(key_lengths(mode))
        if iv is None:
            iv = random.choice(IV_BYTES.get(mode, [BLOCK]))
        if aad is None:
            aad = _random_length() if mode in (CCM, GCM) else 0
        if data is None:
            data = _random_length() + (BLOCK if mode == XTS else 0)
            data -= data % BLOCK if mode in (ECB, CBC) else 0
        if tag is None:
            tag = random.choice(TAG_BYTES.get(mode, [0]))
        return cls(mode, *map(random.randbytes, (key, iv, aad, data)), tag)

    def twin(self):
        """Other content of the same lengths."""
        lengths = map(len, (self.key, self.iv, self.aad, self.plaintext))
        return self.random(self.mode, *lengths, self.tag_bytes)

    def sealed(self):
        """The ciphertext and the tag."""
        if self.mode == CMAC:
            mac = Cmac(AES(self.key))
            mac.update(self.plaintext)
            return b"", mac.finalize()[: self.tag_bytes]
        if self.mode == CCM:
            sealed = AESCCM(self.key, self.tag_bytes).encrypt(self.iv, self.plaintext, self.aad)
            return sealed[: -self.tag_bytes], sealed[-self.tag_bytes :]
        mode = {
            ECB: lambda _: modes.ECB(),
            CBC: modes.CBC,
            CFB128: CFB,
            OFB128: OFB,
            CTR: modes.CTR,
            GCM: modes.GCM,
            XTS: modes.XTS,
        }[self.mode](self.iv)
        encryptor = Cipher(AES(self.key), mode).encryptor()
        if self.aad:
            encryptor.authenticate_additional_data(self.aad)
        ciphertext = encryptor.update(self.plaintext) + encryptor.finalize()
        return ciphertext, encryptor.tag[: self.tag_bytes] if self.mode == GCM else b""

    def expected(self, decrypt):
        """The engine's data and tag outputs."""
        if decrypt:
            return b"" if self.mode == CMAC else self.plaintext, b""
        return self.sealed()

    def job(self, decrypt=False):
        """The whole message as one job."""
        ciphertext, tag = self.sealed()
        data = ciphertext if decrypt and self.mode != CMAC else self.plaintext
        inputs = {IN_KEY: self.key, IN_IV: self.iv, IN_AAD: self.aad, IN_DATA: data}
        inputs[IN_TAG] = tag if decrypt else b""
        outputs = {OUT_DATA: len(ciphertext), OUT_TAG: 0 if decrypt else len(tag)}
        return Job(self.mode, int(decrypt), inputs, outputs)

    def parts(self, decrypt, count):
        """The message as `count` jobs, cut at random among the places that the engine allows."""
        whole = self.job(decrypt)
        aad, data = self.aad, whole.inputs[IN_DATA]
        held_back = {CMAC: 1, XTS: BLOCK}.get(self.mode, 0)
        places = [*range(0, len(aad), BLOCK), len(aad)]
        places += [len(aad) + offset for offset in range(BLOCK, len(data) - held_back + 1, BLOCK)]
        cuts = [0, *sorted(random.choices(places, k=count - 1)), len(aad) + len(data)]

        jobs = []
        for number in range(count):
            start, end = cuts[number : number + 2]
            piece = data[max(start - len(aad), 0) : max(end - len(aad), 0)]
            job = changed(whole, {IN_AAD: aad[start:end], IN_DATA: piece})
            if number < count - 1:
                job = suspending(job)
            if number == 0 and count > 1 and self.mode == CCM:
                job = declaring(job, len(aad), len(data), self.tag_bytes)
            jobs.append(job)
        return jobs


def changed(job, inputs=None, output_bytes=None):
    """The job with other operands. The output data follows the input data unless it is given."""
    inputs = job.inputs | (inputs or {})
    data_bytes = {OUT_DATA: 0 if job.purpose == CMAC else len(inputs[IN_DATA])}
    output_bytes = job.output_bytes | data_bytes | (output_bytes or {})
    return replace(job, inputs=inputs, output_bytes=output_bytes)


def suspending(job):
    return changed(job, {IN_TAG: b""}, {OUT_TAG: 0, OUT_CONTEXT: CONTEXT_BYTES})


def resuming(job, context):
    return changed(job, {IN_IV: b"", IN_CONTEXT: context})


def declaring(job, aad_bytes, data_bytes, tag_bytes):
    """The first part of a CCM message of these lengths."""
    totals = aad_bytes.to_bytes(8, "little") + data_bytes.to_bytes(8, "little")
    job = changed(job, {IN_IV: totals + job.inputs[IN_IV]})
    return replace(job, options=job.options | tag_bytes << 4)


async def check(engine, message, decrypt=False, parts=1, stall=0.0, between=None):
    """Compares the engine's result with the reference, and returns the cycles that it took."""
    data, context, cycles = b"", None, 0
    for job in message.parts(decrypt, parts):
        if context and between:
            await between()
        outcome = await engine.run(resuming(job, context) if context else job, stall)
        assert outcome.error == Error.NONE, (message, decrypt, job)
        data += outcome.outputs[OUT_DATA]
        context = outcome.outputs.get(OUT_CONTEXT)
        cycles += outcome.cycles
    assert (data, outcome.outputs[OUT_TAG]) == message.expected(decrypt), (message, decrypt)
    return cycles


def _random_length():
    return random.choice([0, BLOCK * random.randint(1, 4), *random.sample(range(1, 100), 3)])
