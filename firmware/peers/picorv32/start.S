// Takes the place of the runtime's start, since PicoRV32 has no mtvec.
  .section .text.start, "ax"
  .globl _start
_start:
  la sp, kt_stack_top
  j kt_start
