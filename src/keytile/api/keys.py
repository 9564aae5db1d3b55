"""Private and public keys, as `cryptography` has them. An algorithm is a key's purpose."""

from typing import Self

from keytile import curves, keyfiles, lattice_files, lattices
from keytile.api import digests
from keytile.api.secrets import SecretKey
from keytile.api.session import OnDevice, call, counted
from keytile.device import hashes, lattice, pubkey
from keytile.device.device import Device, Key
from keytile.errors import InputError

_SIGNING = {curve.signing for curve in curves.CURVES if curve.signing}
_SIGNING |= {chosen.name for chosen in lattices.DSAS}
_AGREEING = {curve.agreement for curve in curves.CURVES if curve.agreement}
_ENCAPSULATING = {chosen.name for chosen in lattices.KEMS}


class _Asymmetric(OnDevice):
    def __init__(self, device: Device, algorithm: str) -> None:
        super().__init__(device)
        self.algorithm = _known(algorithm)
        self._lattice = lattices.SETS.get(algorithm)

    @property
    def _curve(self) -> curves.Curve:
        return curves.for_purpose(self.algorithm)

    def _require(self, algorithms: set[str], verb: str) -> None:
        if self.algorithm not in algorithms:
            raise InputError(f"a key for {self.algorithm} cannot {verb}")

    def _for_curve(self, data: bytes, hash: str | None, context: bytes) -> bytes:
        """What the engine signs."""
        if context or (hash and not self._curve.is_weierstrass):
            raise InputError(f"{self.algorithm} takes no {'context' if context else 'hash'}")
        if not self._curve.is_weierstrass:
            return data
        return hashes.digest(self.device, digests.function(hash or "sha256").name, data)

    def _for_lattice(self, data: bytes, hash: str | None, context: bytes) -> lattice.Message:
        if hash:
            return lattice.prehashed(self.device, digests.function(hash).name, [data], context)
        return lattice.Message(data, context)


class PublicKey(_Asymmetric):
    """A point, or a lattice's public key. It takes no slot, and is validated at each use."""

    def __init__(self, algorithm: str, data: bytes, device: Device | None = None) -> None:
        """`data` is as SEC 1, RFC 7748, RFC 8032, FIPS 203 or FIPS 204 encodes it."""
        with call(device) as device:
            super().__init__(device, algorithm)
        self._data = data

    @classmethod
    def from_pem(cls, algorithm: str, content: bytes) -> Self:
        """From a SubjectPublicKeyInfo, in PEM or DER."""
        key = keyfiles.read_public(content, "the key")
        _check_kind(algorithm, key.curve if isinstance(key, keyfiles.KeyBytes) else key.set)
        return cls(algorithm, key.data)

    def public_bytes_raw(self) -> bytes:
        """What the constructor takes."""
        return self._data

    def public_pem(self) -> bytes:
        """What OpenSSL would write."""
        if self._lattice:
            return lattice_files.public_pem(self._lattice, self._data)
        return keyfiles.public_pem(self._curve, self._data)

    @counted
    def verify(
        self, signature: bytes, data: bytes, hash: str | None = None, *, context: bytes = b""
    ) -> None:
        """Raises `CheckError` unless the signature is right. The rest is as for `sign`."""
        self._require(_SIGNING, "verify")
        if self._lattice:
            self._on_lattice.verify(self._for_lattice(data, hash, context), signature)
        else:
            decoded = keyfiles.decode_signature(self._curve, signature, "the signature")
            point = pubkey.PublicKey(self.device, self.algorithm, self._data)
            point.verify(self._for_curve(data, hash, context), decoded)

    @counted
    def encapsulate(self) -> tuple[bytes, bytes]:
        """A secret of ML-KEM, and its ciphertext."""
        self._require(_ENCAPSULATING, "encapsulate")
        return self._on_lattice.encapsulate()

    @counted
    def encapsulate_key(self, purpose: str) -> tuple[SecretKey, bytes]:
        """The same, with the secret as a protected key."""
        self._require(_ENCAPSULATING, "encapsulate")
        secret, ciphertext = self._on_lattice.encapsulate_key(purpose)
        return SecretKey(secret), ciphertext

    @property
    def _on_lattice(self) -> lattice.PublicKey:
        return lattice.PublicKey(self.device, self.algorithm, self._data)


class PrivateKey(_Asymmetric):
    """A key in a slot. Unless it is exportable, neither it nor a secret that it gives can leave."""

    def __init__(self, key: Key) -> None:
        super().__init__(key.device, key.purpose)
        self.slot = self._hold(key)

    @classmethod
    def generate(cls, algorithm: str, *, exportable: bool = False) -> Self:
        """A new key for an algorithm such as "ecdsa_p256", "x25519" or "ml_kem_768"."""
        generate = lattice.generate if _known(algorithm) in lattices.SETS else pubkey.generate
        with call() as device:
            return cls(generate(device, algorithm, exportable))

    @classmethod
    def from_bytes(cls, algorithm: str, data: bytes) -> Self:
        """From a scalar or a seed. The host has seen it, so it is exportable."""
        with call() as device:
            return cls(device.import_key(_known(algorithm), data, exportable=True))

    @classmethod
    def from_pem(cls, algorithm: str, content: bytes) -> Self:
        """Likewise from PKCS #8 or SEC 1, in PEM or DER. A lattice's key must have its seed."""
        key = keyfiles.read_private(content, "the key")
        if isinstance(key, keyfiles.KeyBytes):
            _check_kind(algorithm, key.curve)
            return cls.from_bytes(algorithm, key.data)
        _check_kind(algorithm, key.set)
        if not key.seed:
            raise InputError("the key has no seed, only its expanded form")
        return cls.from_bytes(algorithm, key.seed)

    @counted
    def private_bytes_raw(self) -> bytes:
        """The scalar or the seed."""
        return self.slot.export()

    def private_pem(self) -> bytes:
        """The key in PKCS #8."""
        if self._lattice:
            return lattice_files.private_pem(self._lattice, self.private_bytes_raw())
        return keyfiles.private_pem(self._curve, self.private_bytes_raw())

    @counted
    def public_key(self) -> PublicKey:
        """Its other half."""
        if self._lattice:
            return PublicKey(self.algorithm, lattice.public_key(self.slot).data, self.device)
        return PublicKey(self.algorithm, pubkey.public_key(self.slot).point, self.device)

    @counted
    def sign(self, data: bytes, hash: str | None = None, *, context: bytes = b"") -> bytes:
        """A message's signature. ECDSA's is in DER, over SHA-256 unless `hash` names another.

        ML-DSA takes a `context`, and with a `hash` it is HashML-DSA.
        """
        self._require(_SIGNING, "sign")
        if self._lattice:
            return lattice.sign(self.slot, self._for_lattice(data, hash, context))
        signature = pubkey.sign(self.slot, self._for_curve(data, hash, context))
        return keyfiles.encode_signature(self._curve, signature)

    @counted
    def exchange(self, peer: PublicKey) -> bytes:
        """The secret of ECDH or X25519."""
        return pubkey.agree(self.slot, self._point_of(peer))

    @counted
    def exchange_key(self, peer: PublicKey, purpose: str) -> SecretKey:
        """That secret as a protected key."""
        return SecretKey(pubkey.agree_key(self.slot, self._point_of(peer), purpose))

    @counted
    def decapsulate(self, ciphertext: bytes) -> bytes:
        """The secret of ML-KEM. A forged ciphertext gives an unrelated one."""
        self._require(_ENCAPSULATING, "decapsulate")
        return lattice.decapsulate(self.slot, ciphertext)

    @counted
    def decapsulate_key(self, ciphertext: bytes, purpose: str) -> SecretKey:
        """That secret as a protected key."""
        self._require(_ENCAPSULATING, "decapsulate")
        return SecretKey(lattice.decapsulate_key(self.slot, ciphertext, purpose))

    def _point_of(self, peer: PublicKey) -> bytes:
        self._require(_AGREEING, "exchange")
        if peer.algorithm != self.algorithm:
            raise InputError(f"the keys are for {self.algorithm} and {peer.algorithm}")
        return peer.public_bytes_raw()


def _known(algorithm: str) -> str:
    names = _SIGNING | _AGREEING | _ENCAPSULATING
    if algorithm not in names:
        raise InputError(f"{algorithm!r} is not one of {', '.join(sorted(names))}")
    return algorithm


def _check_kind(algorithm: str, kind: curves.Curve | lattices.ParameterSet) -> None:
    if kind != (lattices.SETS.get(_known(algorithm)) or curves.for_purpose(algorithm)):
        raise InputError(f"the key is one of {kind.title}, and not for {algorithm}")
