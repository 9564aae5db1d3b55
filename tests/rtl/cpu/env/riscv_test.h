// What riscv-tests needs from a platform. A trap goes to the test's mtvec_handler, or fails it.
#pragma once

#include "bench.h"
#include "encoding.h"

// clang-format off
#define TESTNUM gp

#define RVTEST_RV32U
#define RVTEST_RV32M
#define RVTEST_RV64U
#define RVTEST_RV64M

// The last PMP region opens all of memory to user mode.
#define PMP_OPEN (PMP_NAPOT | PMP_R | PMP_W | PMP_X)

#define RVTEST_CODE_BEGIN          \
  .section .text.start;            \
  .global _start, unexpected_trap; \
_start:                            \
  la t0, trap_vector;              \
  csrw mtvec, t0;                  \
  li t0, -1;                       \
  csrw pmpaddr7, t0;               \
  li t0, PMP_OPEN << 24;           \
  csrw pmpcfg1, t0;                \
  li TESTNUM, 0;                   \
  j test_begin;                    \
  .balign 4;                       \
trap_vector:                       \
  j mtvec_handler;                 \
unexpected_trap:                   \
  RVTEST_FAIL;                     \
test_begin:

#define RVTEST_CODE_END unimp

// The exit status of a failure is 1000 plus the number of the case.
#define RVTEST_PASS sw zero, EXIT(zero); j .
#define RVTEST_FAIL addi TESTNUM, TESTNUM, 1000; sw TESTNUM, EXIT(zero); j .

#define RVTEST_DATA_BEGIN .balign 16;
#define RVTEST_DATA_END
// clang-format on
