// Keccak-p[1600] and Keccak-p[400] (FIPS 202, 3.2) as loops, with XCrypto's instructions for the
// indices. A lane has 2^.Lshift bytes, and is handled in pieces of a word at most.
#include "xcrypto.inc"

#define STATE a0
#define CONSTANT a1
#define X a2
#define Y a3
#define DISTANCES a4
#define FIVE a5
#define MOVED a6  // The lanes after rho and pi. The parities are at sp.
#define ROUNDS a7

.macro get piece, offset, base
  .if .Llane == 8
  xc.ld.w \piece, \offset, \base
  .else
  xc.ld.hu \piece, 0, \offset, \base
  .endif
.endm

.macro put piece, offset, base
  .if .Llane == 8
  xc.st.w \piece, \offset, \base
  .else
  xc.st.h \piece, 0, \offset, \base
  .endif
.endm

.macro whole_lane operation, low, high, base
  \operation \low, 0, \base
  .if .Llane == 8
  \operation \high, 4, \base
  .endif
.endm

// The lane in c0 and c1, or else in c4 and c5, becomes the sum of both.
.macro add_lanes low, high
  xor2 \low, c0, c4
  .if .Llane == 8
  xor2 \high, c1, c5
  .endif
.endm

// Rotates the lane in c0 and c1 right by c6, which is 1 to 64. c8 is 64.
.macro rotate
  .if .Llane == 8
  xc.psub w, c7, c8, c6
  xc.msrl c2, c0, c1, c6
  xc.msll c0, c0, c1, c7
  xor2 c0, c0, c2
  xor2 c1, c1, c3
  .else
  xc.prot h, c0, c0, c6
  .endif
.endm

// t0 = the address of a lane.
.macro locate index, y, base
  xc.sha3.\index t0, X, \y, .Lshift
  add t0, t0, \base
.endm

.macro parities
  mv t0, STATE
  mv t1, sp
  addi t2, sp, 5 * .Llane
1:
  .irp y, 0, 1, 2, 3, 4
  get c\y, (5 * \y * .Llane), t0
  .endr
  xor3 c0, c1, c2
  xor3 c0, c3, c4
  put c0, 0, t1
  addi t0, t0, .Lpiece
  addi t1, t1, .Lpiece
  bne t1, t2, 1b
.endm

.macro theta_rho_pi
  la DISTANCES, distances
  li X, 0
1:
  locate x4, zero, sp
  whole_lane get, c4, c5, t0
  locate x1, zero, sp
  whole_lane get, c0, c1, t0
  xc.ld.liu c6, 63
  rotate
  add_lanes c4, c5
  li Y, 0
2:
  locate xy, Y, STATE
  whole_lane get, c0, c1, t0
  xc.ld.bu c6, 0, 0, 0, DISTANCES
  add_lanes c0, c1
  rotate
  locate yx, Y, MOVED
  whole_lane put, c0, c1, t0
  addi DISTANCES, DISTANCES, 1
  addi Y, Y, 1
  bne Y, FIVE, 2b
  addi X, X, 1
  bne X, FIVE, 1b
.endm

.macro chi_piece d, next, after
  bop \d, \next, \after, (.Ld ^ (~.Lx & .Ly))
.endm

.macro chi
  mv t0, MOVED
  mv t1, STATE
  addi t2, STATE, 25 * .Llane
1:
  .rept .Llane / .Lpiece
  .irp x, 0, 1, 2, 3, 4
  get c\x, (\x * .Llane), t0
  .endr
  copy c5, c0
  copy c7, c1
  chi_piece c0, c1, c2
  chi_piece c1, c2, c3
  chi_piece c2, c3, c4
  chi_piece c3, c4, c5
  chi_piece c4, c5, c7
  addi t0, t0, .Lpiece
  .irp x, 0, 1, 2, 3, 4
  put c\x, (\x * .Llane), t1
  .endr
  addi t1, t1, .Lpiece
  .endr
  addi t0, t0, 4 * .Llane
  addi t1, t1, 4 * .Llane
  bne t1, t2, 1b
.endm

.macro permutation name, shift, piece, rounds
  .set .Lshift, \shift
  .set .Llane, 1 << \shift
  .set .Lpiece, \piece
function \name
  addi sp, sp, -240
  addi MOVED, sp, 40
  la CONSTANT, kt_hash_constants + 1024
  li ROUNDS, \rounds
  li FIVE, 5
  constant c8, 64
  xc.gpr2xcr c6, zero
3:
  parities
  theta_rho_pi
  chi
  whole_lane get, c0, c1, STATE
  whole_lane get, c4, c5, CONSTANT
  add_lanes c0, c1
  addi CONSTANT, CONSTANT, 8
  whole_lane put, c0, c1, STATE
  addi ROUNDS, ROUNDS, -1
  bnez ROUNDS, 3b
  addi sp, sp, 240
end_function \name
.endm

permutation kt_xcrypto_keccak1600, 3, 4, 24
permutation kt_xcrypto_keccak400, 1, 2, 20

// How far rho rotates each lane to the right (FIPS 202, 3.2.2), with y counting faster than x.
  .section .rodata.keccak_distances, "a"
distances:
  .set .Lentry, 0
  .rept 25
  .set .Lleft, 0
  .set .Lwalk, 5
  .set .Lt, 1
  .rept 24
  .if .Lwalk == .Lentry
  .set .Lleft, (.Lt * (.Lt + 1) / 2) % 64
  .endif
  .set .Lwalk, 5 * (.Lwalk % 5) + (2 * (.Lwalk / 5) + 3 * (.Lwalk % 5)) % 5
  .set .Lt, .Lt + 1
  .endr
  .byte 64 - .Lleft
  .set .Lentry, .Lentry + 1
  .endr
