"""A job or three for each engine, with what NIST says that they give."""

from dataclasses import dataclass, field

from keytile import codes

_hex = bytes.fromhex


@dataclass(frozen=True)
class Output:
    """An output of `size` bytes, which must begin with `start`."""

    size: int
    start: bytes = b""


@dataclass(frozen=True)
class Job:
    """Operands by their numbers. `options` is an enum and its member, and `error` the outcome."""

    purpose: str
    options: tuple[str, str] | None = None
    inputs: dict[int, bytes] = field(default_factory=dict)
    outputs: dict[int, Output] = field(default_factory=dict)
    resumes: int = 0
    """The bytes of context that it takes from the job before it."""
    saves: int = 0
    error: str = "none"

    @property
    def option_bits(self) -> int:
        """`options` as the command has them."""
        return codes.number(*self.options) if self.options else 0


def _exactly(digits: str) -> Output:
    return Output(len(digits) // 2, _hex(digits))


_SEED = _hex(
    "a65ad0f345db4e0effe875c3a2e71f42c7129d620ff5c119a9ef55f05185e0fb"
    "8581f9317517276e06e9607ddbcbcc2e"
)
_RETURNED = _hex("d3e160c35b99f340b2628264d1751060e0045da383ff57a57d73a673d2b8d80d")
_D_AND_Z = _hex(
    "47b893474672ba92e4b12ee44fb32953af8e8503b5fb471d1614fb8a021a660a"
    "1f8cb39e9e30bc458a0dc5408884b1187fb217018df760fa57317703b844a0a9"
)
_EK = _hex("28266a088b3482439bca01afb7ca5c6136a979b5159985a9484b36b679a5f7b9")
_ON_CURVE = _hex(
    "04e0f7449c5588f24492c338f2bc8f7865f755b958d48edb0f2d0056e50c3fd5b7"
    "86d7e9255d0f4b6f44fa2cd6f8ba3c0aa828321d6d8cc430ca6284ce1d5b43a0"
)
_OFF_CURVE = _hex(
    "04f2d1c0dc0852c3d8a2a2500a23a44813ccce1ac4e58444175b440469ffc12273"
    "32bfe992831b305d8c37b9672df5d29fcb5c29b4a40534683e3ace23d24647dd"
)
_CHECK = ("pubkey_action", "check")

ANSWERS: dict[str, tuple[str, list[Job]]] = {
    "aes": (
        "AES-128, FIPS 197 C.1",
        [
            Job(
                "aes_ecb",
                inputs={0: bytes(range(16)), 4: bytes(range(0, 0x100, 0x11))},
                outputs={0: _exactly("69c4e0d86a7b0430d8cdb78070b4c55a")},
            )
        ],
    ),
    "hash": (
        "SHA-256 of abc, FIPS 180-4",
        [
            Job(
                "hash",
                ("hash", "sha256"),
                {4: b"abc"},
                {0: _exactly("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")},
            )
        ],
    ),
    "rng": (
        "Hash_DRBG on SHA-256, CAVP",
        [
            Job("seeded", inputs={2: _SEED, 4: _SEED}, saves=128),
            Job("seeded", outputs={0: Output(128)}, resumes=128, saves=128),
            Job("seeded", outputs={0: Output(128, _RETURNED)}, resumes=128, saves=128),
        ],
    ),
    "pubkey": (
        "public-key validation on P-256, CAVP",
        [
            Job("ecdsa_p256", _CHECK, {3: _ON_CURVE}),
            Job("ecdsa_p256", _CHECK, {3: _OFF_CURVE}, error="point"),
        ],
    ),
    "lattice": (
        "ML-KEM-512 key generation, ACVP",
        [Job("ml_kem_512", ("lattice_action", "key_pair"), {0: _D_AND_Z}, {1: Output(800, _EK)})],
    ),
}
"""Each engine's, with their source."""
