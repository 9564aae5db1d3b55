// Just enough of Linux for the bench to run the same file as qemu-user: `write` reports its words,
// and `exit` ends the run. The program runs in user mode, under timer interrupts at ever different
// distances. Their number is the last report.
#include "model_test.h"
#include "riscv_test.h"

RVTEST_CODE_BEGIN
  la t0, saved
  csrw mscratch, t0
  la t0, rvtest_entry_point
  csrw mepc, t0
  csrw mstatus, zero
  li t0, MIP_MTIP
  csrw mie, t0
  sw t0, ALARM(zero)
  mret

.global mtvec_handler
mtvec_handler:
  csrrw sp, mscratch, sp
  sw t0, 0(sp)
  csrr t0, mcause
  bgez t0, system_call
  sw zero, LINES(zero)
  lw t0, 4(sp)
  addi t0, t0, 1
  sw t0, 4(sp)
  andi t0, t0, 31
  addi t0, t0, 16
  sw t0, ALARM(zero)
resume:
  lw t0, 0(sp)
  csrrw sp, mscratch, sp
  mret

system_call:
  mv TESTNUM, t0
  li t0, CAUSE_USER_ECALL
  bne t0, TESTNUM, unexpected_trap
  li t0, SYS_EXIT
  beq a7, t0, exit
  li t0, SYS_WRITE
  bne a7, t0, unexpected_trap
  add a2, a2, a1
1:
  lw t0, 0(a1)
  sw t0, REPORT(zero)
  addi a1, a1, 4
  bltu a1, a2, 1b
  csrr t0, mepc
  addi t0, t0, 4
  csrw mepc, t0
  j resume

exit:
  lw t0, 4(sp)
  sw t0, REPORT(zero)
  sw a0, EXIT(zero)
  j .

.data
.balign 4
saved: .word 0, 0  // t0, and the number of interrupts.
