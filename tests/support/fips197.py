"""The S-box, from its definition in FIPS 197."""


def multiply(a, b):
    """Section 4.2."""
    product = 0
    for bit in range(8):
        product ^= a * (b >> bit & 1)
        a = a << 1 ^ 0x11B * (a >> 7)
    return product


def sbox(byte):
    """Section 5.1.1."""
    reciprocal = next((b for b in range(256) if multiply(byte, b) == 1), 0)
    result = 0x63
    for shift in (0, 4, 5, 6, 7):
        result ^= reciprocal * 0x101 >> shift & 0xFF
    return result
