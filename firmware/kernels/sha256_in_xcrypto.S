// SHA-256's compression (FIPS 180-4, 6.2.2) with XCrypto.
//
// A carry-less product with a power of two is a rotation, split between the product's two words. So
// one product and one XOR give the sum of three rotations. And xc.macc.2 adds two words at once.
#include "xcrypto.inc"

#define SUM c8  // Its carries go to c9, and are ignored.
#define LOW c10
#define HIGH c11
#define FACTOR0 c12
#define FACTOR1 c13
#define EXCESS c14
#define SCRATCH c15

.macro factor d, first, second, third
  constant \d, ((1 << (32 - \first)) | (1 << (32 - \second)) | (1 << (32 - \third)))
.endm

// LOW = the rotations of x, less EXCESS.
.macro rotations x, factor
  xc.mclmul.3 LOW, \x, \factor, EXCESS
  xor2 LOW, LOW, HIGH
.endm

// One of a sigma's rotations is a shift, so the bits that it wraps around must go.
.macro sigma x, factor, shift
  xc.psll.i w, EXCESS, \x, (32 - \shift)
  rotations \x, \factor
.endm

// W[t], at `offset` from a2. `oldest` has W[t-16] and `next` gets W[t-15]. `recent` has W[t-2],
// and gets W[t].
.macro schedule offset, oldest, next, recent
  xc.ld.w \next, (\offset - 4 * 15), a2
  xc.ld.w SUM, (\offset - 4 * 7), a2
  sigma \next, FACTOR0, 3
  xc.macc.2 SUM, \oldest, LOW
  sigma \recent, FACTOR1, 10
  xc.padd w, \recent, SUM, LOW
  xc.st.w \recent, \offset, a2
.endm

// W[t] is at `offset` from a2, and K[t] from a3.
.macro round offset, a, b, c, d, e, f, g, h
  xc.ld.w SUM, \offset, a2
  xc.ld.w SCRATCH, \offset, a3
  xc.macc.2 SUM, SCRATCH, \h
  rotations \e, FACTOR1
  copy \h, \g
  take \h, \f, \e
  xc.macc.2 SUM, LOW, \h
  xc.padd w, \d, \d, SUM
  rotations \a, FACTOR0
  copy \h, \a
  bop \h, \b, \c, ((.Ld & .Lx) | (.Ld & .Ly) | (.Lx & .Ly))
  xc.padd w, \h, \h, LOW
  xc.padd w, \h, \h, SUM
.endm

function kt_xcrypto_sha256
  addi sp, sp, -256
  words xc.ld.w, 32, a1, c0, c1, c2, c3, c4, c5, c6, c7
  words xc.st.w, 32, sp, c0, c1, c2, c3, c4, c5, c6, c7
  words xc.ld.w, 0, a1, c0, c1, c2, c3, c8, c9, c10, c11
  words xc.st.w, 0, sp, c0, c1, c2, c3, c8, c9, c10, c11
  factor FACTOR0, 7, 18, 3
  factor FACTOR1, 17, 19, 10
  addi a2, sp, 64
  addi a4, sp, 256
1:
  schedule 0, c0, c1, c6
  schedule 4, c1, c0, c7
  addi a2, a2, 8
  bne a2, a4, 1b

  words xc.ld.w, 0, a0, c0, c1, c2, c3, c4, c5, c6, c7
  factor FACTOR0, 2, 13, 22
  factor FACTOR1, 6, 11, 25
  xc.gpr2xcr EXCESS, zero
  mv a2, sp
  la a3, kt_hash_constants
2:
  round 0, c0, c1, c2, c3, c4, c5, c6, c7
  round 4, c7, c0, c1, c2, c3, c4, c5, c6
  round 8, c6, c7, c0, c1, c2, c3, c4, c5
  round 12, c5, c6, c7, c0, c1, c2, c3, c4
  round 16, c4, c5, c6, c7, c0, c1, c2, c3
  round 20, c3, c4, c5, c6, c7, c0, c1, c2
  round 24, c2, c3, c4, c5, c6, c7, c0, c1
  round 28, c1, c2, c3, c4, c5, c6, c7, c0
  addi a2, a2, 32
  addi a3, a3, 32
  bne a2, a4, 2b

  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
  xc.ld.w SCRATCH, (4 * \i), a0
  xc.padd w, c\i, c\i, SCRATCH
  .endr
  words xc.st.w, 0, a0, c0, c1, c2, c3, c4, c5, c6, c7
  addi sp, sp, 256
end_function kt_xcrypto_sha256
