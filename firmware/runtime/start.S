// From reset to C, and from a trap to C and back.

  .section .text.start, "ax"
  .globl _start
_start:
  la sp, kt_stack_top
  la t0, trap_entry
  csrw mtvec, t0
  tail kt_start

// Applies a load or a store to each register that a C function may change.
.macro each_scratch_register operation
  .set offset, 0
  .irp register, ra, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, a5, a6, a7
  \operation \register, offset(sp)
  .set offset, offset + 4
  .endr
.endm

  .text
  .balign 4
trap_entry:
  csrw mscratch, t0
  csrr t0, mcause
  bgez t0, exception
  csrr t0, mscratch
  addi sp, sp, -64
  each_scratch_register sw
  csrr a0, mcause
  andi a0, a0, 0x1f
  call kt_dispatch
  each_scratch_register lw
  addi sp, sp, 64
  mret

// The stack may be what failed, so the report gets a new one.
exception:
  mv a0, sp
  la sp, kt_stack_top
  tail kt_exception
