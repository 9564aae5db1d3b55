// PRINCE with XCrypto: xc.lut for the S-box, and packed rotations for the linear layer. in_c.c has
// the same steps in C.
#include "xcrypto.inc"

#define LOW c0
#define HIGH c1
#define BOX_LOW c6
#define BOX_HIGH c7
#define ODD_ROWS c12
#define LOWER_ROWS c13
#define KEY_LOW c14
#define KEY_HIGH c15
#define CONSTANT a6

.macro box entries
  constant BOX_LOW, \entries
  constant BOX_HIGH, (\entries >> 32)
.endm

.macro substitute
  xc.lut LOW, LOW, BOX_LOW, BOX_HIGH
  xc.lut HIGH, HIGH, BOX_LOW, BOX_HIGH
.endm

// The masks are in c8 to c11.
.macro mix_word word
  bop c2, \word, c8, (.Lx & .Ly)
  .irp mask, c9, c10, c11
  xc.prot.i h, \word, \word, 12
  bop c2, \word, \mask, (.Ld ^ (.Lx & .Ly))
  .endr
.endm

// With its halves swapped, the low word has the same masks as the high one.
.macro mix
  mix_word HIGH
  copy HIGH, c2
  xc.prot.i w, LOW, LOW, 16
  mix_word LOW
  xc.prot.i w, LOW, c2, 16
.endm

// The odd rows move by 16 bits, and the lower ones by 32.
.macro shift_rows first, second
  xc.msrl.i c2, LOW, HIGH, 16
  xc.msrl.i c4, HIGH, LOW, 16
  take \first, c2, ODD_ROWS
  take \second, c4, ODD_ROWS
  copy c2, LOW
  take LOW, HIGH, LOWER_ROWS
  take HIGH, c2, LOWER_ROWS
.endm

.macro add_key
  words xc.ld.w, 0, CONSTANT, c2, c3
  xor3 LOW, KEY_LOW, c2
  xor3 HIGH, KEY_HIGH, c3
  addi CONSTANT, CONSTANT, 8
.endm

// The block is in a0 and a1, k0 in a2 and a3, and k1 in a4 and a5.
function kt_xcrypto_prince
  xor a0, a0, a2
  xor a1, a1, a3
  xc.gpr2xcr LOW, a0
  xc.gpr2xcr HIGH, a1
  xc.gpr2xcr KEY_LOW, a4
  xc.gpr2xcr KEY_HIGH, a5
  constant c8, 0x7d7dbebe
  constant c9, 0xbebed7d7
  constant c10, 0xd7d7ebeb
  constant c11, 0xebeb7d7d
  constant ODD_ROWS, 0x0f0f0f0f
  constant LOWER_ROWS, 0x00ff00ff
  box 0x4d5e087619ca23fb
  la CONSTANT, kt_prince_constants
  addi a0, CONSTANT, 8 * 6
  addi a1, CONSTANT, 8 * 11
1:
  add_key
  substitute
  mix
  beq CONSTANT, a0, 2f
  shift_rows HIGH, LOW
  j 1b
2:
  box 0x1ce5046a98df237b
3:
  substitute
  add_key
  bgtu CONSTANT, a1, 4f
  shift_rows LOW, HIGH
  mix
  j 3b
4:
  // The last key is k0 rotated right by one, plus its top bit.
  xc.gpr2xcr c6, a2
  xc.gpr2xcr c7, a3
  xc.msrl.i c2, c6, c7, 1
  xc.msrl.i c4, c7, c6, 1
  xc.psrl.i w, c7, c7, 31
  xor3 LOW, c2, c7
  xor2 HIGH, HIGH, c4
  xc.xcr2gpr a0, LOW
  xc.xcr2gpr a1, HIGH
end_function kt_xcrypto_prince
