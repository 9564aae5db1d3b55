"""ML-KEM. The algorithms' numbers and the names are those of FIPS 203."""

from keytile.lattices import Kem, packed
from keytile.microcode.lattice.language import (
    A_TRANSPOSED,
    ZERO,
    A,
    Bytes,
    Code,
    Hash,
    Index,
    Program,
    Vector,
)
from keytile.microcode.lattice.machine import Form, Memory, Op, Poly, Sink, Source, When

G, H, J = Hash.SHA3_512, Hash.SHA3_256, Hash.SHAKE256

KEY, FRESH = Vector(Memory.INBOX, 0), Vector(Memory.INBOX, 4)

# A dot product wants the twists of its second vector four slots after it.
V_HAT, V_TWISTED = Vector(Memory.WORK, 0), Vector(Memory.WORK, 4)
E_HAT = Vector(Memory.WORK, 8)
SUM = Vector(Memory.WORK, 16)[0]

WHOLE = Code(Form.PLAIN, 12, limit=Kem.q - 1)
MESSAGE = Code(Form.COMPRESSED, 1)


class MlKem(Program):
    def __init__(self, kem: Kem) -> None:
        super().__init__(kem.q)
        self.kem, self.k = kem, kem.k
        self.u_code, self.v_code = Code(Form.COMPRESSED, kem.du), Code(Form.COMPRESSED, kem.dv)
        self.after_inverse = self.radix * pow(128, -1, kem.q)  # Undoes DOT's and the NTT's factors.

        self.d = Bytes(0, 32)
        self.m = self.d.then(32)
        self.sigma = self.m.then(32)  # Also r.
        self.secret = self.sigma.then(32)
        self.rejection = self.secret.then(32)

        self.dk = self.rejection.then(kem.expanded_bytes)
        self.s = self.rejection.then(packed(12))
        self.ek = self.s.times(kem.k).then(kem.public_bytes)
        self.t = Bytes(self.ek.at, packed(12))
        self.rho = self.t.times(kem.k).then(32)
        self.h = self.ek.then(32)
        self.z = self.h.then(32)

        self.c = Bytes(4096, kem.result_bytes)
        self.u = Bytes(self.c.at, packed(kem.du))
        self.v = self.u.times(kem.k).then(packed(kem.dv))

        for routine in (self.key_pair, self.encapsulate, self.decapsulate, self.expand_seed):
            self.label(routine.__name__)
            routine()

    def key_pair(self) -> None:
        self.go(Op.CALL, "expand_seed")
        self.write(self.dk, When.SECRET)
        self.write(self.ek)
        self.finish()

    def expand_seed(self) -> None:
        """Algorithms 13 and 16."""
        self.read(self.d)
        self.read(self.z)
        self.hash(G, self.d, tail=bytes([self.k]))
        self.squeeze(self.rho, self.sigma)
        self.expand_matrix(self.rho)
        for vector in (V_HAT, E_HAT):
            with self.loop(self.k) as i:
                self.noise(FRESH[i], self.kem.eta1)
                self.ntt(vector[i], FRESH[i])
        with self.loop(self.k) as i:
            self.twist(i)
        with self.loop(self.k) as i:
            self.show(V_HAT[i])
            self.dot(SUM, A[i], V_HAT[0], self.k)
            self.pack(WHOLE, Sink.BUFFER, self.s[i])
            self.combine(ZERO, E_HAT[i], self.radix, SUM, show=True)
            self.pack(WHOLE, Sink.BUFFER, self.t[i])
        self.hash(H, self.ek)
        self.squeeze(self.h)
        self.emit(Op.RESET_NONCE)
        self.emit(Op.RETURN)

    def encapsulate(self) -> None:
        """Algorithm 17, after the modulus check of section 7.2."""
        self.read(self.m)
        self.read(self.ek)
        self.expand_matrix(self.rho)
        self.hash(H, self.ek)
        self.squeeze(self.h)
        self.prepare_encryption()
        self.write(self.secret)
        self.encrypt(Sink.OUTPUT)
        self.finish()

    def decapsulate(self) -> None:
        """Algorithm 18, after the hash check of section 7.3."""
        self.go(Op.CALL, "expand_seed", When.SEED)
        self.go(Op.JUMP, "decrypt", When.SEED)
        self.read(self.dk)
        self.expand_matrix(self.rho)
        self.hash(H, self.ek)
        self.move(Source.SPONGE, Sink.COMPARE, self.h)
        self.finish("corrupt", When.FAILED)

        self.label("decrypt")
        self.read(self.c)
        self.decrypt()
        self.prepare_encryption()
        self.encrypt(Sink.COMPARE)
        self.move(Source.BUFFER, Sink.OUTPUT, self.secret, by_verdict=True)  # Or `rejection`.
        self.finish()

    def decrypt(self) -> None:
        """Algorithm 15. The secret for a rejection is hashed meanwhile."""
        with self.loop(self.k) as i:
            self.unpack(FRESH[i], self.u_code, self.u[i])
            self.ntt(V_HAT[i], FRESH[i])
            self.unpack(KEY[i], WHOLE, self.s[i])
            self.twist(i)
        self.unpack(FRESH[0], self.v_code, self.v)
        self.dot(SUM, KEY[0], V_HAT[0], self.k)
        with self.hashing(J):
            self.absorb(self.z, self.c)
            self.inverse_ntt(SUM)
        self.squeeze(self.rejection)
        self.combine(ZERO, FRESH[0], -self.after_inverse, SUM, show=True)
        self.pack(MESSAGE, Sink.BUFFER, self.m)

    def prepare_encryption(self) -> None:
        """Derives the secret and the coins, and runs Algorithm 14 as far as y's transform."""
        self.hash(G, self.m, self.h)
        self.squeeze(self.secret, self.sigma)
        with self.loop(self.k) as i:
            self.noise(FRESH[i], self.kem.eta1)
            self.ntt(V_HAT[i], FRESH[i])
            self.unpack(KEY[i], WHOLE, self.t[i])
            self.twist(i)
        self.finish("range", When.FAILED)

    def encrypt(self, sink: Sink) -> None:
        """The rest of Algorithm 14."""
        with self.loop(self.k) as i:
            self.dot(SUM, A_TRANSPOSED[i], V_HAT[0], self.k)
            self.noise(FRESH[0], self.kem.eta2)
            self.inverse_ntt(SUM)
            self.combine(ZERO, FRESH[0], self.after_inverse, SUM, show=True)
            self.pack(self.u_code, sink, self.u[i])
        self.dot(SUM, KEY[0], V_HAT[0], self.k)
        self.noise(FRESH[0], self.kem.eta2)
        self.inverse_ntt(SUM)
        self.unpack(FRESH[1], MESSAGE, self.m)
        self.combine(SUM, FRESH[0], self.after_inverse, SUM)
        self.combine(ZERO, FRESH[1], 1, SUM, show=True)
        self.pack(self.v_code, sink, self.v)

    def noise(self, d: Poly, eta: int) -> None:
        """Algorithm 8."""
        self.sample(d, Code(Form.BINOMIAL, 2 * eta), self.sigma, nonce_bytes=1)

    def twist(self, i: Index) -> None:
        self.emit(Op.TWIST, d=V_TWISTED[i], y=V_HAT[i])
