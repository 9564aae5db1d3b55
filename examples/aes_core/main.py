"""One program on two AES back ends: OpenSSL, or the RTL of kt_aes_core under cocotb.

python examples/aes_core/main.py software
python examples/aes_core/main.py hardware
"""

import argparse
from typing import Protocol

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

# FIPS 197 (2001), appendix C.
KEYS = [bytes(range(16)), bytes(range(32))]
PLAINTEXT = bytes.fromhex("00112233445566778899aabbccddeeff")


class Aes(Protocol):
    def encrypt(self, key: bytes, block: bytes) -> bytes: ...

    def decrypt(self, key: bytes, block: bytes) -> bytes: ...


class SoftwareAes:
    def encrypt(self, key: bytes, block: bytes) -> bytes:
        return Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(block)

    def decrypt(self, key: bytes, block: bytes) -> bytes:
        return Cipher(algorithms.AES(key), modes.ECB()).decryptor().update(block)


def program(aes: Aes) -> list[str]:
    """The application. It is ordinary blocking code and cannot tell which back end it has."""
    lines = []
    for key in KEYS:
        ciphertext = aes.encrypt(key, PLAINTEXT)
        recovered = aes.decrypt(key, ciphertext)
        lines.append(f"AES-{8 * len(key)} encrypts to {ciphertext.hex()}")
        lines.append(f"AES-{8 * len(key)} decrypts to {recovered.hex()}")
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description="Runs AES in software or on the simulated RTL.")
    parser.add_argument("backend", choices=["software", "hardware"])
    if parser.parse_args().backend == "software":
        print(*program(SoftwareAes()), sep="\n")
    else:
        from simulator import run_under_cocotb

        run_under_cocotb("hardware")


if __name__ == "__main__":
    main()
