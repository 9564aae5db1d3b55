// Arithmetic on 256 bits with XCrypto. The result is at a0, and the operands are at a1 and a2.
#include "xcrypto.inc"

.macro chain name, instruction
function \name
  words xc.ld.w, 0, a2, c8, c9, c10, c11, c12, c13, c14, c15
  xc.gpr2xcr c1, zero
  .set .Li, 0
  .irp b, c8, c9, c10, c11, c12, c13, c14, c15
  xc.ld.w c2, .Li, a1
  \instruction c0, c2, \b, c1
  xc.st.w c0, .Li, a0
  .set .Li, .Li + 4
  .endr
  xc.st.w c1, 32, a0
end_function \name
.endm

chain kt_xcrypto_add256, xc.madd.3
chain kt_xcrypto_subtract256, xc.msub.3

// Adds the word at a1 times b, which is in c8 to c15, to the words at a0, or sets them to it.
.macro row adds
  xc.ld.w c2, 0, a1
  xc.gpr2xcr c1, zero
  .set .Li, 0
  .irp b, c8, c9, c10, c11, c12, c13, c14, c15
  xc.mmul.3 c0, c2, \b, c1
  .if \adds
  xc.ld.w c3, .Li, a0
  xc.macc.1 c0, c3
  .endif
  xc.st.w c0, .Li, a0
  .set .Li, .Li + 4
  .endr
  xc.st.w c1, 32, a0
.endm

function kt_xcrypto_multiply256
  words xc.ld.w, 0, a2, c8, c9, c10, c11, c12, c13, c14, c15
  addi a2, a1, 28
  row 0
1:
  addi a0, a0, 4
  addi a1, a1, 4
  row 1
  bne a1, a2, 1b
end_function kt_xcrypto_multiply256
