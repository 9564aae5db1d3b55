// What the architecture tests need from a platform. This one is Linux, or kernel.S in its place.
#pragma once

// clang-format off
#define SYS_WRITE 64
#define SYS_EXIT 93

#define RVMODEL_BOOT
#define RVMODEL_IO_ASSERT_GPR_EQ(scratch, register, value)

#define RVMODEL_DATA_BEGIN .data; .balign 16; begin_signature:
#define RVMODEL_DATA_END .balign 4; end_signature:

// Writes the signature to standard output, and exits.
#define RVMODEL_HALT      \
  li a0, 1;               \
  la a1, begin_signature; \
  la a2, end_signature;   \
  sub a2, a2, a1;         \
  li a7, SYS_WRITE;       \
  ecall;                  \
  li a0, 0;               \
  li a7, SYS_EXIT;        \
  ecall
// clang-format on
