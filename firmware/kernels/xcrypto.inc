// What the kernels in XCrypto share. None of them keeps XCrypto's registers for its caller.
#include "kt_xcrypto.h"

// The truth table of xc.bop is any expression in these, which stand for its three registers.
.set .Ld, 0xf0
.set .Lx, 0xcc
.set .Ly, 0xaa

.macro bop d, x, y, truth
  xc.bop \d, \x, \y, ((\truth) & 0xff)
.endm

.macro copy d, x
  bop \d, \x, \x, .Lx
.endm

// d = x ^ y
.macro xor2 d, x, y
  bop \d, \x, \y, (.Lx ^ .Ly)
.endm

// d ^= x ^ y
.macro xor3 d, x, y
  bop \d, \x, \y, (.Ld ^ .Lx ^ .Ly)
.endm

// Where the mask is set, d takes the bits of x.
.macro take d, x, mask
  bop \d, \x, \mask, ((.Lx & .Ly) | (.Ld & ~.Ly))
.endm

.macro constant d, value
  xc.ld.liu \d, ((\value) & 0xffff)
  xc.ld.hiu \d, (((\value) >> 16) & 0xffff)
.endm

// Loads or stores words that follow each other.
.macro words operation, offset, base, registers:vararg
  .set .Lat, \offset
  .irp register, \registers
  \operation \register, .Lat, \base
  .set .Lat, .Lat + 4
  .endr
.endm

.macro function name
  .section .text.\name, "ax"
  .globl \name
  .type \name, @function
  .balign 4
\name:
.endm

.macro end_function name
  ret
  .size \name, . - \name
  .balign 4  // What follows keeps its alignment, and its jumps their cost.
.endm
