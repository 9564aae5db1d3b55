"""What `import keytile` offers: the device in the manner of `hashlib` and `cryptography`."""

from keytile.api.ciphers import AESCCM, AESCMAC, AESGCM, Cipher, CipherContext
from keytile.api.digests import (
    HMAC,
    Hash,
    algorithms_available,
    new,
    sha3_224,
    sha3_256,
    sha3_384,
    sha3_512,
    sha224,
    sha256,
    sha384,
    sha512,
    shake_128,
    shake_256,
)
from keytile.api.keys import PrivateKey, PublicKey
from keytile.api.secrets import SecretKey, urandom
from keytile.api.session import last_cycles, use
from keytile.config import Config
from keytile.device.device import Device
from keytile.errors import CheckError, DeviceError, InputError, KeytileError

__all__ = [
    "AESCCM",
    "AESCMAC",
    "AESGCM",
    "HMAC",
    "CheckError",
    "Cipher",
    "CipherContext",
    "Config",
    "Device",
    "DeviceError",
    "Hash",
    "InputError",
    "KeytileError",
    "PrivateKey",
    "PublicKey",
    "SecretKey",
    "algorithms_available",
    "last_cycles",
    "new",
    "sha3_224",
    "sha3_256",
    "sha3_384",
    "sha3_512",
    "sha224",
    "sha256",
    "sha384",
    "sha512",
    "shake_128",
    "shake_256",
    "urandom",
    "use",
]
