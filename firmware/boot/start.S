// From reset to C, for the ROM and for the first stage. A trap ends the boot.

  .section .text.start, "ax"
  .globl _start
_start:
  la sp, kt_stack_top
  la t0, trap
  csrw mtvec, t0
  call boot

  .balign 4
trap:
  la sp, kt_stack_top
  tail fail
