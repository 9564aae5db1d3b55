"""The curves, and the constants that the microcode needs of each."""

import functools
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

from keytile.microcode.assembler.machine import COMPACT_DIGIT, ENTRIES, FAST_DIGIT, HEADROOM, WINDOW

Affine = tuple[int, int]
Constants = dict[str, int | list[int]]


@dataclass(frozen=True, kw_only=True)
class Curve(ABC):
    """A curve over the field of `p` elements, with a base point of prime order `n`."""

    name: str
    p: int
    n: int
    base: Affine

    @property
    def bytes(self) -> int:
        return -(-self.p.bit_length() // 8)

    @property
    def radix_bits(self) -> int:
        step = math.lcm(FAST_DIGIT, COMPACT_DIGIT)
        return -(-(self.p.bit_length() + HEADROOM) // step) * step

    @abstractmethod
    def add(self, first: Affine, second: Affine) -> Affine: ...

    @abstractmethod
    def negate(self, point: Affine) -> Affine: ...

    def element(self, value: int) -> int:
        """A member of the field, in Montgomery's form."""
        return (value << self.radix_bits) % self.p

    def constants(self) -> Constants:
        columns = -(-self.n.bit_length() // WINDOW)
        comb = self._comb(columns)
        constants: Constants = {
            "bytes": self.bytes,
            "bits": self.p.bit_length(),
            "columns": columns,
            "top_column": WINDOW * (columns - 1) + 1,
            "above_columns": 1 << WINDOW * columns,
            "2^256 mod n": (1 << 256 + self.radix_bits) % self.n,
            "comb_x": [self.element(x) for x, _ in comb],
            "comb_y": [self.element(y) for _, y in comb],
        }
        for name, modulus in (("p", self.p), ("n", self.n)):
            constants[name] = modulus
            constants[f"-1/{name}"] = pow(-modulus, -1, 1 << 2 * FAST_DIGIT)
            constants[f"radix^2 mod {name}"] = pow(4, self.radix_bits, modulus)
        return constants

    def _comb(self, columns: int) -> list[Affine]:
        """Tooth j is 2^(j * columns) times the base. Entry i adds to the last tooth each other one
        if bit j of i is set, and subtracts it if not."""
        teeth = [self.base]
        while len(teeth) < WINDOW:
            teeth.append(functools.reduce(lambda q, _: self.add(q, q), range(columns), teeth[-1]))

        def entry(i: int) -> Affine:
            signed = (t if i >> j & 1 else self.negate(t) for j, t in enumerate(teeth[:-1]))
            return functools.reduce(self.add, signed, teeth[-1])

        return [entry(i) for i in range(ENTRIES)]


@dataclass(frozen=True, kw_only=True)
class Weierstrass(Curve):
    """y^2 = x^3 + ax + b, of prime order. The microcode needs a = 0 or -3, and p = 3 mod 4."""

    a: int

    def add(self, first: Affine, second: Affine) -> Affine:
        (x1, y1), (x2, y2) = first, second
        rise, run = (3 * x1 * x1 + self.a, 2 * y1) if first == second else (y2 - y1, x2 - x1)
        slope = rise * pow(run, -1, self.p)
        x3 = (slope * slope - x1 - x2) % self.p
        return x3, (slope * (x1 - x3) - y1) % self.p

    def negate(self, point: Affine) -> Affine:
        return point[0], self.p - point[1]

    def constants(self) -> Constants:
        x, y = self.base
        return super().constants() | {
            "1/2": self.element((self.p + 1) // 2),
            "a": self.element(self.a),
            "b": self.element(y * y - x**3 - self.a * x),
            "ones_unless_a_is_0": {0: 0, -3: -1}[self.a],
            "root_exponent": (self.p + 1) // 4,
        }


@dataclass(frozen=True, kw_only=True)
class Curve25519(Curve):
    """-x^2 + y^2 = 1 + dx^2y^2, and the Montgomery curve that is equivalent to it (RFC 7748)."""

    @property
    def d(self) -> int:
        return -121665 * pow(121666, -1, self.p)

    def add(self, first: Affine, second: Affine) -> Affine:
        (x1, y1), (x2, y2) = first, second
        t = self.d * x1 * x2 * y1 * y2
        x3 = (x1 * y2 + x2 * y1) * pow(1 + t, -1, self.p)
        y3 = (y1 * y2 + x1 * x2) * pow(1 - t, -1, self.p)
        return x3 % self.p, y3 % self.p

    def negate(self, point: Affine) -> Affine:
        return self.p - point[0], point[1]

    def constants(self) -> Constants:
        return super().constants() | {
            "d": self.element(self.d),
            "2A": self.element(2 * 486662),
            "a24": self.element(121665),
            "root_of_-1": self.element(pow(2, (self.p - 1) // 4, self.p)),
            "root_exponent": (self.p - 5) // 8,
            "2^254": 1 << 254,
        }


def _hex(*parts: str) -> int:
    return int("".join(parts), 16)


# SP 800-186, 3.2.1 and 3.2.3; SEC 2, 2.4.1.
CURVES = (
    Weierstrass(
        name="p256",
        p=2**256 - 2**224 + 2**192 + 2**96 - 1,
        a=-3,
        n=0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551,
        base=(
            0x6B17D1F2E12C4247F8BCE6E563A440F277037D812DEB33A0F4A13945D898C296,
            0x4FE342E2FE1A7F9B8EE7EB4A7C0F9E162BCE33576B315ECECBB6406837BF51F5,
        ),
    ),
    Weierstrass(
        name="p384",
        p=2**384 - 2**128 - 2**96 + 2**32 - 1,
        a=-3,
        n=2**384 - 0x389CB27E0BC8D220A7E5F24DB74F58851313E695333AD68D,
        base=(
            _hex(
                "AA87CA22BE8B05378EB1C71EF320AD746E1D3B628BA79B98",
                "59F741E082542A385502F25DBF55296C3A545E3872760AB7",
            ),
            _hex(
                "3617DE4A96262C6F5D9E98BF9292DC29F8F41DBD289A147C",
                "E9DA3113B5F0B8C00A60B1CE1D7E819D7A431D7C90EA0E5F",
            ),
        ),
    ),
    Weierstrass(
        name="p521",
        p=2**521 - 1,
        a=-3,
        n=2**521 - 0x5AE79787C40D069948033FEB708F65A2FC44A36477663B851449048E16EC79BF7,
        base=(
            _hex(
                "00C6858E06B70404E9CD9E3ECB662395B4429C648139053FB521F828AF606B4D3D",
                "BAA14B5E77EFE75928FE1DC127A2FFA8DE3348B3C1856A429BF97E7E31C2E5BD66",
            ),
            _hex(
                "011839296A789A3BC0045C8A5FB42C7D1BD998F54449579B446817AFBD17273E66",
                "2C97EE72995EF42640C550B9013FAD0761353C7086A272C24088BE94769FD16650",
            ),
        ),
    ),
    Weierstrass(
        name="secp256k1",
        p=2**256 - 2**32 - 977,
        a=0,
        n=2**256 - 0x14551231950B75FC4402DA1732FC9BEBF,
        base=(
            0x79BE667EF9DCBBAC55A06295CE870B07029BFCDB2DCE28D959F2815B16F81798,
            0x483ADA7726A3C4655DA4FBFC0E1108A8FD17B448A68554199C47D08FFB10D4B8,
        ),
    ),
    Curve25519(
        name="25519",
        p=2**255 - 19,
        n=2**252 + 0x14DEF9DEA2F79CD65812631A5CF5D3ED,
        base=(
            0x216936D3CD6E53FEC0A4E231FDD6DC5C692CC7609525A7B2C9562D608F25D51A,
            0x6666666666666666666666666666666666666666666666666666666666666658,
        ),
    ),
)
