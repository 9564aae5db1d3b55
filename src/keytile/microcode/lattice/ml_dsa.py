"""ML-DSA. The algorithms' numbers and the names are those of FIPS 204."""

from keytile.lattices import Dsa, packed
from keytile.microcode.lattice.language import ZERO, A, Bytes, Code, Hash, Program, Vector
from keytile.microcode.lattice.machine import HINTS, Form, Memory, Op, Poly, Sink, Source, When

H = Hash.SHAKE256

FRESH = Vector(Memory.INBOX)  # While signing, y stays in the first seven.

S1_HAT, W, S2_HAT, Y_HAT, T0_HAT = (Vector(Memory.WORK, 8 * i) for i in range(5))
PRODUCT, C_HAT = S1_HAT[7], Y_HAT[7]
Z_HAT, T1_HAT = Y_HAT, T0_HAT[0]  # Only while verifying.

T1 = Code(Form.TOP, 10)
BALL = Code(Form.BINOMIAL, 8)


class MlDsa(Program):
    def __init__(self, dsa: Dsa) -> None:
        super().__init__(dsa.q)
        self.dsa, self.k, self.l = dsa, dsa.k, dsa.l
        self.s_code = Code(Form.SHORT, dsa.s_bits, limit=dsa.eta)
        self.z_code = Code(Form.CENTERED, dsa.z_bits, limit=dsa.gamma1 - dsa.beta - 1)
        self.after_inverse = self.radix * pow(256, -1, dsa.q)  # Undoes DOT's and the NTT's factors.

        self.xi = self.rnd = Bytes(0, 32)
        self.noise_seed = self.xi.then(64)  # rho' and rho''.
        self.mu = self.noise_seed.then(64)
        self.commitment = self.mu.then(dsa.commitment_bytes)
        self.marks = Bytes(256, packed(1))  # A bit for each coefficient of w.

        self.sk = Bytes(512, dsa.expanded_bytes)
        self.rho = Bytes(self.sk.at, 32)
        self.key = self.rho.then(32)
        self.tr = self.key.then(64)
        self.s1 = self.tr.then(packed(dsa.s_bits))
        self.s2 = self.s1.times(dsa.l).then(packed(dsa.s_bits))
        self.t0 = self.s2.times(dsa.k).then(packed(13))
        self.t1 = Bytes(5504, packed(10))

        # These take the place of s1, s2 and t0, once those are unpacked.
        self.ball = self.tr.then(256)
        self.z = self.ball.then(packed(dsa.z_bits))
        self.hints = Bytes(HINTS, (dsa.omega + dsa.k + 15) // 16 * 16)  # Whole beats.

        for routine in (self.key_pair, self.sign, self.verify, self.expand_seed, self.challenge):
            self.label(routine.__name__)
            routine()

    def key_pair(self) -> None:
        self.go(Op.CALL, "expand_seed")
        self.write(self.sk, When.SECRET)
        self.write(self.rho)
        self.write(self.t1.times(self.k))
        self.finish()

    def expand_seed(self) -> None:
        """Algorithm 6."""
        bounded = Code(Form.BOUNDED_2 if self.dsa.eta == 2 else Form.BOUNDED_4, 4)
        self.read(self.xi)
        self.hash(H, self.xi, tail=bytes([self.k, self.l]))
        self.squeeze(self.rho, self.noise_seed, self.key)
        self.expand_matrix(self.rho)
        with self.loop(self.l) as i:
            self.sample(FRESH[i], bounded, self.noise_seed, nonce_bytes=2)
            self.show(FRESH[i])
            self.ntt(S1_HAT[i], FRESH[i])
            self.pack(self.s_code, Sink.BUFFER, self.s1[i])
        with self.loop(self.k) as i:
            self.dot(PRODUCT, A[i], S1_HAT[0], self.l)
            self.sample(FRESH[i], bounded, self.noise_seed, nonce_bytes=2)
            self.inverse_ntt(PRODUCT)
            self.show(FRESH[i])
            self.pack(self.s_code, Sink.BUFFER, self.s2[i])
            self.combine(ZERO, FRESH[i], self.after_inverse, PRODUCT, show=True)
            self.pack(T1, Sink.BUFFER, self.t1[i])
            self.pack(Code(Form.BOTTOM, 13), Sink.BUFFER, self.t0[i])
        self.hash_public_key()
        self.emit(Op.RESET_NONCE)
        self.emit(Op.RETURN)

    def sign(self) -> None:
        """Algorithm 7."""
        self.go(Op.CALL, "expand_seed", When.SEED)
        self.clear(self.rnd)
        self.read(self.rnd, When.NONCE)
        self.read(self.sk, When.NO_SEED)
        self.expand_matrix(self.rho, When.NO_SEED)
        for vector, code, encoded, count in (
            (S1_HAT, self.s_code, self.s1, self.l),
            (S2_HAT, self.s_code, self.s2, self.k),
            (T0_HAT, Code(Form.CENTERED, 13), self.t0, self.k),
        ):
            with self.loop(count) as i:
                self.unpack(FRESH[i], code, encoded[i])
                self.ntt(vector[i], FRESH[i])
        self.finish("range", When.FAILED)
        self.hash_message("mu to sign")
        self.hash(H, self.key, self.rnd, self.mu)
        self.squeeze(self.noise_seed)

        self.label("attempt")
        self.finish("corrupt", When.EXHAUSTED)  # Appendix C allows that after 814 attempts.
        self.emit(Op.RESET_VERDICT)
        self.commit()
        self.go(Op.CALL, "challenge")
        self.respond()

        self.clear(self.hints)
        self.move(Source.BUFFER, Sink.HINT_ENCODER, self.marks.times(self.k))
        for part in (self.commitment, self.z.times(self.l), self.hints):
            self.write(part)
        self.finish()

    def commit(self) -> None:
        """Lines 11 to 15."""
        with self.loop(self.l) as i:
            mask = Code(Form.CENTERED, self.dsa.z_bits)
            self.sample(FRESH[i], mask, self.noise_seed, nonce_bytes=2)
            self.ntt(Y_HAT[i], FRESH[i])
        with self.hashing(H):
            self.absorb(self.mu)
            with self.loop(self.k) as i:
                self.dot(W[i], A[i], Y_HAT[0], self.l)
                self.inverse_ntt(W[i])
                self.combine(W[i], ZERO, self.after_inverse, W[i], show=True)
                self.pack(Code(Form.HIGH, self.dsa.w1_bits), Sink.SPONGE)
        self.squeeze(self.commitment)

    def respond(self) -> None:
        """Lines 18 to 30, with the likeliest rejection first.

        A hint says that c t0 changes the high bits. It can change them only by one, so their
        parities before and after tell.
        """
        gamma2 = self.dsa.gamma2
        with self.loop(self.k) as i:
            self.times_challenge(S2_HAT[i])
            self.combine(W[i], W[i], -self.after_inverse, PRODUCT, show=True)
            parity = Code(Form.PARITY, 1, limit=gamma2 - self.dsa.beta - 1)
            self.pack(parity, Sink.BUFFER, self.marks[i])
        with self.loop(self.l) as i:
            self.times_challenge(S1_HAT[i])
            self.combine(ZERO, FRESH[i], self.after_inverse, PRODUCT, show=True)
            self.pack(self.z_code, Sink.BUFFER, self.z[i])
        with self.loop(self.k) as i:
            self.times_challenge(T0_HAT[i])
            self.combine(ZERO, ZERO, self.after_inverse, PRODUCT, show=True)
            self.pack(Code(Form.CENTERED, 1, limit=gamma2 - 1), Sink.NOWHERE)
            self.combine(ZERO, W[i], self.after_inverse, PRODUCT, show=True)
            self.pack(Code(Form.HINT, 1), Sink.BUFFER, self.marks[i])
        self.go(Op.JUMP, "attempt", When.FAILED)

    def times_challenge(self, y: Poly) -> None:
        """Also gives the attempt up, if the check that has been running meanwhile fails."""
        self.dot(PRODUCT, C_HAT, y)
        self.inverse_ntt(PRODUCT)
        self.go(Op.JUMP, "attempt", When.FAILED)

    def verify(self) -> None:
        """Algorithm 8."""
        self.read(self.commitment)
        with self.loop(self.l) as i:
            self.unpack(FRESH[i], self.z_code, Source.INPUT)
            self.ntt(Z_HAT[i], FRESH[i])
        self.read(self.hints)
        self.read(self.rho)
        self.expand_matrix(self.rho)
        self.read(self.t1.times(self.k))
        self.hash_public_key()
        self.hash_message("mu to verify")
        self.go(Op.CALL, "challenge")
        self.clear(self.marks.times(self.k))
        self.move(Source.NOTHING, Sink.HINT_DECODER, self.marks)
        with self.hashing(H):
            self.absorb(self.mu)
            with self.loop(self.k) as i:
                self.dot(W[0], A[i], Z_HAT[0], self.l)
                self.unpack(FRESH[0], T1, self.t1[i])
                self.ntt(T1_HAT, FRESH[0])
                self.dot(PRODUCT, C_HAT, T1_HAT)
                self.combine(W[0], W[0], -1, PRODUCT)
                self.inverse_ntt(W[0])
                self.combine(ZERO, ZERO, self.after_inverse, W[0], show=True)
                self.pack(Code(Form.HINTED, self.dsa.w1_bits), Sink.SPONGE, self.marks[i])
        self.move(Source.SPONGE, Sink.COMPARE, self.commitment)
        self.finish("signature", When.FAILED)
        self.finish()

    def challenge(self) -> None:
        """Algorithm 29, and the transform of its result."""
        self.hash(H, self.commitment)
        self.clear(self.ball)
        self.move(Source.SPONGE, Sink.BALL, self.ball)
        self.unpack(FRESH[7], BALL, self.ball)
        self.ntt(C_HAT, FRESH[7])
        self.emit(Op.RETURN)

    def hash_public_key(self) -> None:
        self.hash(H, self.rho, self.t1.times(self.k))
        self.squeeze(self.tr)

    def hash_message(self, end: str) -> None:
        self.read(self.mu, When.MU)
        self.go(Op.JUMP, end, When.MU)
        with self.hashing(H):
            self.absorb(self.tr)
            self.move(Source.OPERAND, Sink.SPONGE, when=When.PREFIX)
            self.move(Source.OPERAND, Sink.SPONGE, when=When.MESSAGE)
        self.squeeze(self.mu)
        self.label(end)
