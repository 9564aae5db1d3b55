"""What the computing instructions give, from their definitions in the RISC-V unprivileged manual.

Operands are unsigned 32-bit numbers, and a result still has to be cut to 32 bits.
"""

MASK = 2**32 - 1


def signed(value, bits=32):
    value &= 2**bits - 1
    return value - 2**bits if value >> bits - 1 else value


def _quotient(a, b):
    """Rounds towards zero."""
    if b == 0:
        return -1
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


def _bits(a):
    """Bit 0 first."""
    return f"{a:032b}"[::-1]


def _gather(a, source):
    """Bit `i` of the result is bit `source(i)` of `a`."""
    return sum((a >> source(i) & 1) << i for i in range(32))


BINARY = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "slt": lambda a, b: signed(a) < signed(b),
    "sltu": lambda a, b: a < b,
    "and": lambda a, b: a & b,
    "or": lambda a, b: a | b,
    "xor": lambda a, b: a ^ b,
    "sll": lambda a, b: a << b % 32,
    "srl": lambda a, b: a >> b % 32,
    "sra": lambda a, b: signed(a) >> b % 32,
    # M
    "mul": lambda a, b: a * b,
    "mulh": lambda a, b: signed(a) * signed(b) >> 32,
    "mulhsu": lambda a, b: signed(a) * b >> 32,
    "mulhu": lambda a, b: a * b >> 32,
    "div": lambda a, b: _quotient(signed(a), signed(b)),
    "divu": _quotient,
    "rem": lambda a, b: a - b * _quotient(signed(a), signed(b)),
    "remu": lambda a, b: a - b * _quotient(a, b),
    # Zba
    "sh1add": lambda a, b: 2 * a + b,
    "sh2add": lambda a, b: 4 * a + b,
    "sh3add": lambda a, b: 8 * a + b,
    # Zbb
    "andn": lambda a, b: a & ~b,
    "orn": lambda a, b: a | ~b,
    "xnor": lambda a, b: ~(a ^ b),
    "min": lambda a, b: min(a, b, key=signed),
    "minu": min,
    "max": lambda a, b: max(a, b, key=signed),
    "maxu": max,
    "rol": lambda a, b: _gather(a, lambda i: (i - b) % 32),
    "ror": lambda a, b: _gather(a, lambda i: (i + b) % 32),
    # Zbs
    "bclr": lambda a, b: a & ~(1 << b % 32),
    "bset": lambda a, b: a | 1 << b % 32,
    "binv": lambda a, b: a ^ 1 << b % 32,
    "bext": lambda a, b: a >> b % 32 & 1,
    # Zbkb
    "pack": lambda a, b: a & 0xFFFF | b << 16,
    "packh": lambda a, b: a & 0xFF | (b & 0xFF) << 8,
    # Zicond
    "czero.eqz": lambda a, b: a if b else 0,
    "czero.nez": lambda a, b: 0 if b else a,
}

UNARY = {
    "clz": lambda a: 32 - a.bit_length(),
    "ctz": lambda a: (_bits(a) + "1").index("1"),
    "cpop": int.bit_count,
    "sext.b": lambda a: signed(a, 8),
    "sext.h": lambda a: signed(a, 16),
    "orc.b": lambda a: sum(0xFF << i for i in range(0, 32, 8) if a >> i & 0xFF),
    "rev8": lambda a: int.from_bytes(a.to_bytes(4, "little"), "big"),
    "brev8": lambda a: _gather(a, lambda i: i // 8 * 8 + 7 - i % 8),
    "zip": lambda a: _gather(a, lambda i: i // 2 + i % 2 * 16),
    "unzip": lambda a: _gather(a, lambda i: i % 16 * 2 + i // 16),
}

# The forms whose second operand is a constant, of 12 signed bits or of 5.
IMMEDIATE = {f"{name}i": BINARY[name] for name in ("add", "slt", "and", "or", "xor")}
IMMEDIATE["sltiu"] = BINARY["sltu"]
SHIFT = {
    f"{name}i": BINARY[name]
    for name in ("sll", "srl", "sra", "ror", "bclr", "bset", "binv", "bext")
}

# These have no definition here: QEMU says what they give.
CRYPTO_BINARY = ["clmul", "clmulh", "clmulr", "xperm4", "xperm8"]
CRYPTO_BINARY += [
    f"sha512{name}" for name in ("sum0r", "sum1r", "sig0l", "sig0h", "sig1l", "sig1h")
]
CRYPTO_UNARY = ["sha256sum0", "sha256sum1", "sha256sig0", "sha256sig1"]
AES = ["aes32esi", "aes32esmi", "aes32dsi", "aes32dsmi"]

BRANCH = {
    "beq": lambda a, b: a == b,
    "bne": lambda a, b: a != b,
    "blt": lambda a, b: signed(a) < signed(b),
    "bge": lambda a, b: signed(a) >= signed(b),
    "bltu": lambda a, b: a < b,
    "bgeu": lambda a, b: a >= b,
}

LOAD_BYTES = {"lb": 1, "lbu": 1, "lh": 2, "lhu": 2, "lw": 4}
STORE_BYTES = {"sb": 1, "sh": 2, "sw": 4}

CORNERS = [0, 1, 2, 31, 32, 0x80, 0x8000, 0x00FF_0100, 0x7FFF_FFFF, 0x8000_0000, MASK - 1, MASK]
