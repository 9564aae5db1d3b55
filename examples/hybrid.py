"""The X25519MLKEM768 key exchange of TLS 1.3, between the device and OpenSSL.

Each share, and the secret, is ML-KEM's part followed by X25519's. To run it:
.venv/bin/python examples/hybrid.py
"""

from cryptography.hazmat.primitives.asymmetric.mlkem import MLKEM768PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from keytile.device import lattice, pubkey
from keytile.device.device import Device


def server(client_share: bytes) -> tuple[bytes, bytes]:
    """The software peer. Returns its share and its secret."""
    secret, ciphertext = MLKEM768PublicKey.from_public_bytes(client_share[:-32]).encapsulate()
    ephemeral = X25519PrivateKey.generate()
    agreed = ephemeral.exchange(X25519PublicKey.from_public_bytes(client_share[-32:]))
    return ciphertext + ephemeral.public_key().public_bytes_raw(), secret + agreed


def main() -> None:
    # TLS's key schedule takes the two secrets as one string, so these keys let them out.
    with (
        Device() as device,
        lattice.generate(device, "ml_kem_768", exportable=True) as kem,
        pubkey.generate(device, "x25519", exportable=True) as curve,
    ):
        client_share = lattice.public_key(kem).data + pubkey.public_key(curve).point
        server_share, theirs = server(client_share)
        ours = lattice.decapsulate(kem, server_share[:-32]) + pubkey.agree(
            curve, server_share[-32:]
        )

    print(f"The device sent {len(client_share):,} bytes, and OpenSSL {len(server_share):,}")
    if ours != theirs:
        raise SystemExit("The secrets differ")
    print(f"Both have the same {len(ours)} bytes, after {device.cycles:,} cycles on the device")


if __name__ == "__main__":
    main()
