// FIPS 197 with XCrypto's AES instructions. Each picks its bytes from two columns, so that between
// them they also do ShiftRows.
#include "xcrypto.inc"

// The members of kt_aes_schedule_t.
.set .Lrounds, 0
.set .Lforward, 4
.set .Linverse, 244

// From the state in c0 to c3 into c4 to c7. The odd rows come from the columns named here.
.macro substitute way, odd0, odd1, odd2, odd3
  xc.aessub.\way c4, c0, \odd0
  xc.aessub.\way c5, c1, \odd1
  xc.aessub.\way c6, c2, \odd2
  xc.aessub.\way c7, c3, \odd3
.endm

.macro mix way, column, upper, lower, key
  xc.aesmix.\way \column, \upper, \lower
  xor2 \column, \column, \key
.endm

// The last round only takes two rows from each column.
.macro join key, upper, lower
  bop \key, \upper, c12, (.Ld ^ (.Lx & .Ly))
  bop \key, \lower, c12, (.Ld ^ (.Lx & ~.Ly))
.endm

// A kt_aes_block_t.
.macro cipher name, way, keys, odd:vararg
function \name
  lw a3, .Lrounds(a0)
  words xc.ld.w, 0, a1, c0, c1, c2, c3
  words xc.ld.w, \keys, a0, c8, c9, c10, c11
  xor2 c0, c0, c8
  xor2 c1, c1, c9
  xor2 c2, c2, c10
  xor2 c3, c3, c11
  addi a3, a3, -1
1:
  substitute \way, \odd
  words xc.ld.w, (\keys + 16), a0, c8, c9, c10, c11
  mix \way, c0, c4, c6, c8
  mix \way, c1, c5, c7, c9
  mix \way, c2, c6, c4, c10
  mix \way, c3, c7, c5, c11
  addi a0, a0, 16
  addi a3, a3, -1
  bnez a3, 1b

  substitute \way, \odd
  words xc.ld.w, (\keys + 16), a0, c8, c9, c10, c11
  constant c12, 0x0000ffff
  join c8, c4, c6
  join c9, c5, c7
  join c10, c6, c4
  join c11, c7, c5
  words xc.st.w, 0, a2, c8, c9, c10, c11
end_function \name
.endm

cipher kt_xcrypto_aes_encrypt, enc, .Lforward, c1, c2, c3, c0
cipher kt_xcrypto_aes_decrypt, dec, .Linverse, c3, c0, c1, c2

.macro on_a_word name, instruction
function \name
  xc.gpr2xcr c0, a0
  \instruction c0, c0, c0
  xc.xcr2gpr a0, c0
end_function \name
.endm

on_a_word kt_xcrypto_sub_word, xc.aessub.enc
on_a_word kt_xcrypto_unmix_column, xc.aesmix.dec
