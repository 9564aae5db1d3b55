"""What each operation of the computing bank means, on integers."""

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from keytile import codes
from support.fips197 import sbox

ROW, LANE = 2**512 - 1, 2**64 - 1
RCON = [1, 2, 4, 8, 16, 32, 64, 128, 0x1B, 0x36]


def split(value, bits, total=512):
    return [value >> at & 2**bits - 1 for at in range(0, total, bits)]


def join(parts, bits):
    return sum(part << bits * i for i, part in enumerate(parts))


def right(value, by, bits):
    return (value >> by | value << bits - by) & 2**bits - 1


def iota(round_):
    """FIPS 202, algorithms 5 and 6."""
    register, constant = 1, 0
    for t in range(7 * round_ + 7):
        if t >= 7 * round_:
            constant |= (register & 1) << 2 ** (t % 7) - 1
        register = register << 1 ^ (0x171 if register & 0x80 else 0)
    return constant


SOURCES = {
    "row": lambda a, b, n: a,
    "not": lambda a, b, n: ~a & ROW,
    "and": lambda a, b, n: a & b,
    "or": lambda a, b, n: a | b,
    "xor": lambda a, b, n: a ^ b,
    "fill": lambda a, b, n: join([n] * 64, 8),
    "iota": lambda a, b, n: join([iota(n)] * 8, 64),
    "rcon": lambda a, b, n: join([RCON[n] << 40] * 8, 64),
}


def _lanes(*order):
    return lambda v, p: join([[*split(v, 64), 0][i] for i in order], 64)


def _lane(value, position):
    return split(value, 64)[position // 64]


UNITS = {
    "none": lambda v, p: v,
    "left1": lambda v, p: v << 1 & ROW,
    "left4": lambda v, p: v << 4 & ROW,
    "left32": lambda v, p: v << 32 & ROW,
    "left64": lambda v, p: v << 64 & ROW,
    "right64": lambda v, p: v >> 64,
    "plane_left": _lanes(4, 0, 1, 2, 3, 4, 5, 6),
    "plane_right": _lanes(1, 2, 3, 4, 0, 6, 7, 8),
    "rotate1": lambda v, p: join([right(lane, 63, 64) for lane in split(v, 64)], 64),
    "rotate8": lambda v, p: join([right(lane, 8, 64) for lane in split(v, 64)], 64),
    "rot_word": lambda v, p: join([right(word, 8, 32) for word in split(v, 32)], 32),
    "shift_rows": lambda v, p: join([split(v, 8)[i & ~15 | 5 * i % 16] for i in range(64)], 8),
    "key_step": lambda v, p: join([right(split(v, 32)[i | 3], 8, 32) for i in range(16)], 32),
    "rotator": lambda v, p: join([right(_lane(v, p), p % 64, 64)] * 8, 64),
    "sbox": lambda v, p: join([sbox(byte) for byte in split(_lane(v, p), 8, 64)] * 8, 8),
}


class Model:
    def __init__(self, rows):
        self.rows, self.digit = list(rows), 0

    def do(self, detail, operation):
        position, kept = detail & 511, detail >> 16
        target, a, b, control = split(operation, 8, 32)
        b += self.digit * (control >> 3 & 1)
        source = SOURCES[codes.member("csram_source", control & 7)[0]]
        value = source(self.rows[a], self.rows[b % 128], b)
        result = UNITS[codes.member("csram_unit", control >> 4)[0]](value, position)
        mask = join([LANE * (kept >> lane & 1) for lane in range(8)], 64)
        self.rows[target] = self.rows[target] & mask | result & ~mask
        self.digit = UNITS["rotator"](value, position) & 15


def aes128(key, block):
    """OpenSSL's, on the low 16 bytes of two rows."""
    key, block = ((row % 2**128).to_bytes(16, "little") for row in (key, block))
    encryptor = Cipher(algorithms.AES(key), modes.ECB()).encryptor()
    return int.from_bytes(encryptor.update(block), "little")
