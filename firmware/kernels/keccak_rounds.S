// The 24 rounds of Keccak-f[1600] (FIPS 202, 3.2) on interleaved lanes. hash_in_zkn.c declares it.
//
// A round takes the columns' parities and leaves those of its result, so it loads and stores each
// word once. That needs every register, which is why this is not in C.

// Registers, by number. `half` is 0 for a lane's even bits and 1 for its odd bits.
#define TEMPORARY 1
#define THETA(column, half) (5 + 2 * ((column) % 5) + (half))
#define PARITY(column, half) (15 + 2 * ((column) % 5) + (half))
#define ROW(column) (25 + (column) % 5)
#define FROM x30
#define TO x31

#define WORD(lane, half) (8 * (lane) + 4 * (half))

// The stack frame, after the saved registers.
#define CONSTANT 52
#define CONSTANTS_END 56
#define FRAME 64

// With this, `%(expression)` passes a macro the value, which can then name a register.
.altmacro

.macro compute operation, result, left, right
  \operation x\result, x\left, x\right
.endm

.macro rotate_left result, operand, count
  rori x\result, x\operand, (32 - \count) % 32
.endm

.macro access operation, number, displacement, base
  \operation x\number, \displacement(\base)
.endm

.macro saved_registers operation
  .set slot, 0
  .irp name, ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
    \operation \name, slot(sp)
    .set slot, slot + 4
  .endr
.endm

// Sets `bits` to rho's rotation of the lane `source`, by the walk of 3.2.2.
.macro find_rotation
  .set bits, 0
  .set walk, 1
  .set step, 1
  .rept 24
    .if walk == source
      .set bits, step * (step + 1) / 2 % 64
    .endif
    .set walk, walk / 5 + 5 * ((2 * (walk % 5) + 3 * (walk / 5)) % 5)
    .set step, step + 1
  .endr
.endm

// Loads one half of row `y` as theta, rho and pi leave it. An odd rotation swaps the halves.
.macro theta_rho_pi y, half
  .irp i, 0, 1, 2, 3, 4
    .set source, (\i + 3 * \y) % 5 + 5 * \i
    find_rotation
    .set taken, (\half + bits) % 2
    access lw, %(ROW(\i)), %(WORD(source, taken)), FROM
    compute xor, %(ROW(\i)), %(ROW(\i)), %(THETA(source, taken))
    .if bits + taken > 1
      rotate_left %(ROW(\i)), %(ROW(\i)), %((bits + taken) / 2)
    .endif
  .endr
.endm

// Stores that half after chi and iota. The first row starts the parities, and the rest add to them.
.macro chi_iota y, half
  .irp i, 0, 1, 2, 3, 4
    .set target, TEMPORARY
    .if \y == 0
      .set target, PARITY(\i, \half)
    .endif
    compute andn, %(target), %(ROW(\i + 2)), %(ROW(\i + 1))
    compute xor, %(target), %(target), %(ROW(\i))
    .if \y > 0
      compute xor, %(PARITY(\i, \half)), %(PARITY(\i, \half)), %(target)
    .elseif \i == 0
      access lw, TEMPORARY, CONSTANT, sp
      access lw, TEMPORARY, %(WORD(0, \half)), ra
      compute xor, %(target), %(target), TEMPORARY
    .endif
    access sw, %(target), %(WORD(\i + 5 * \y, \half)), TO
  .endr
.endm

.section .text.kt_keccak_rounds, "ax"
.balign 4
.global kt_keccak_rounds
  .type kt_keccak_rounds, @function
kt_keccak_rounds:
  addi sp, sp, -FRAME
  saved_registers sw
  mv FROM, a0
  addi TO, a0, WORD(25, 0)
  sw a1, CONSTANT(sp)
  addi a1, a1, WORD(24, 0)
  sw a1, CONSTANTS_END(sp)

  .irp i, 0, 1, 2, 3, 4
    .irp h, 0, 1
      access lw, %(PARITY(\i, \h)), %(WORD(\i, \h)), FROM
      .irp j, 1, 2, 3, 4
        access lw, TEMPORARY, %(WORD(\i + 5 * \j, \h)), FROM
        compute xor, %(PARITY(\i, \h)), %(PARITY(\i, \h)), TEMPORARY
      .endr
    .endr
  .endr

.Lround:
  .irp i, 0, 1, 2, 3, 4
    rotate_left TEMPORARY, %(PARITY(\i + 1, 1)), 1
    compute xor, %(THETA(\i, 0)), %(PARITY(\i + 4, 0)), TEMPORARY
    compute xor, %(THETA(\i, 1)), %(PARITY(\i + 4, 1)), %(PARITY(\i + 1, 0))
  .endr
  .irp j, 0, 1, 2, 3, 4
    .irp h, 0, 1
      theta_rho_pi \j, \h
      chi_iota \j, \h
    .endr
  .endr

  // Theta's registers are free until the next round.
  mv t0, FROM
  mv FROM, TO
  mv TO, t0
  lw t0, CONSTANT(sp)
  lw t1, CONSTANTS_END(sp)
  addi t0, t0, WORD(1, 0)
  sw t0, CONSTANT(sp)
  bne t0, t1, .Lround

  saved_registers lw
  addi sp, sp, FRAME
  ret
  .size kt_keccak_rounds, . - kt_keccak_rounds

// The kernels end here, on a whole word. An edit to them then cannot shift the drivers by half a
// word, which would change what their jumps cost.
.balign 4
