"""The parameter sets of ML-KEM (FIPS 203, section 8) and ML-DSA (FIPS 204, section 4)."""

from dataclasses import dataclass
from typing import ClassVar

from keytile.errors import InputError


def packed(bits: int) -> int:
    """The bytes of a polynomial with `bits` in each coefficient."""
    return 32 * bits


@dataclass(frozen=True)
class _Named:
    name: str
    """Its purpose."""
    oid: str

    @property
    def title(self) -> str:
        return self.name.upper().replace("_", "-")


@dataclass(frozen=True)
class Kem(_Named):
    """A parameter set of ML-KEM. Its result is a ciphertext."""

    q: ClassVar[int] = 3329
    seed_bytes: ClassVar[int] = 64

    k: int
    eta1: int
    eta2: int
    du: int
    dv: int

    @property
    def public_bytes(self) -> int:
        return self.k * packed(12) + 32

    @property
    def expanded_bytes(self) -> int:
        return self.k * packed(12) + self.public_bytes + 64

    @property
    def result_bytes(self) -> int:
        return self.k * packed(self.du) + packed(self.dv)


@dataclass(frozen=True)
class Dsa(_Named):
    """A parameter set of ML-DSA. Its result is a signature."""

    q: ClassVar[int] = 8380417
    seed_bytes: ClassVar[int] = 32

    k: int
    l: int  # noqa: E741
    eta: int
    tau: int
    gamma1: int
    gamma2: int
    omega: int
    commitment_bytes: int

    @property
    def beta(self) -> int:
        return self.tau * self.eta

    @property
    def s_bits(self) -> int:
        return (2 * self.eta).bit_length()

    @property
    def z_bits(self) -> int:
        return self.gamma1.bit_length()

    @property
    def w1_bits(self) -> int:
        return ((self.q - 1) // (2 * self.gamma2) - 1).bit_length()

    @property
    def public_bytes(self) -> int:
        return 32 + self.k * packed(10)

    @property
    def expanded_bytes(self) -> int:
        return 128 + (self.k + self.l) * packed(self.s_bits) + self.k * packed(13)

    @property
    def result_bytes(self) -> int:
        return self.commitment_bytes + self.l * packed(self.z_bits) + self.omega + self.k


ParameterSet = Kem | Dsa

_NIST = "2.16.840.1.101.3.4"
_NARROW, _WIDE = (Dsa.q - 1) // 88, (Dsa.q - 1) // 32

KEMS = (
    Kem("ml_kem_512", f"{_NIST}.4.1", k=2, eta1=3, eta2=2, du=10, dv=4),
    Kem("ml_kem_768", f"{_NIST}.4.2", k=3, eta1=2, eta2=2, du=10, dv=4),
    Kem("ml_kem_1024", f"{_NIST}.4.3", k=4, eta1=2, eta2=2, du=11, dv=5),
)
DSAS = (
    Dsa("ml_dsa_44", f"{_NIST}.3.17", 4, 4, 2, 39, 2**17, _NARROW, omega=80, commitment_bytes=32),
    Dsa("ml_dsa_65", f"{_NIST}.3.18", 6, 5, 4, 49, 2**19, _WIDE, omega=55, commitment_bytes=48),
    Dsa("ml_dsa_87", f"{_NIST}.3.19", 8, 7, 2, 60, 2**19, _WIDE, omega=75, commitment_bytes=64),
)
_ALL: tuple[ParameterSet, ...] = (*KEMS, *DSAS)
SETS = {chosen.name: chosen for chosen in _ALL}


def for_purpose(purpose: str) -> ParameterSet:
    """The parameter set of a purpose such as "ml_dsa_65"."""
    if purpose not in SETS:
        raise InputError(f"{purpose!r} is not the purpose of a key of ML-KEM or ML-DSA")
    return SETS[purpose]
