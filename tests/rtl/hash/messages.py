"""Jobs for the hash engine, and OpenSSL's results for them."""

import hashlib
import hmac
import random
from dataclasses import dataclass, replace

from support.engine import IN_CONTEXT, IN_KEY, OUT_CONTEXT, Job, Purpose, codes

Hash = codes("hash", "engines/hash/kt_hash_codes.rdl")
SHAKES = [Hash.SHAKE128, Hash.SHAKE256]
FIXED = [function for function in Hash if function not in SHAKES]

IN_MESSAGE, IN_TAG, OUT_DIGEST = 4, 5, 0


def block_bytes(function):
    return hashlib.new(function.name.lower()).block_size


def context_bytes(function):
    return 216 if function >= Hash.SHA3_224 else 80


@dataclass(frozen=True)
class Message:
    """With a key, even an empty one, the result is an HMAC."""

    function: Hash
    data: bytes
    key: bytes | None = None
    length: int | None = None

    @classmethod
    def random(cls, function, size, key_size=None, length=None):
        key = None if key_size is None else random.randbytes(key_size)
        return cls(function, random.randbytes(size), key, length)

    def twin(self):
        """Another message of the same shape."""
        key_size = None if self.key is None else len(self.key)
        return self.random(self.function, len(self.data), key_size, self.length)

    @property
    def expected(self):
        name = self.function.name.lower()
        if self.function in SHAKES:
            return hashlib.new(name, self.data).digest(self.length or 32)
        if self.key is None:
            return hashlib.new(name, self.data).digest()[: self.length]
        return hmac.digest(self.key, self.data, name)[: self.length]

    def job(self):
        purpose = Purpose.HASH if self.key is None else Purpose.HMAC
        inputs = {IN_KEY: self.key or b"", IN_MESSAGE: self.data}
        return Job(purpose, self.function, inputs, {OUT_DIGEST: len(self.expected)})

    def part(self, data, context=b"", *, last=False, output=0):
        """A job for some of the message. Unless it is the last, it saves a context."""
        job = self.job()
        saving = {OUT_DIGEST: output, OUT_CONTEXT: context_bytes(self.function)}
        inputs = job.inputs | {IN_CONTEXT: context, IN_MESSAGE: data}
        return replace(job, inputs=inputs, output_bytes=job.output_bytes if last else saving)

    def verifying(self, tag):
        job = self.job()
        return replace(job, inputs=job.inputs | {IN_TAG: tag}, output_bytes={})


async def check(engine, message, stall=0.0):
    assert (await engine.outputs(message.job(), stall))[OUT_DIGEST] == message.expected, message
