// Lets a test expect a trap, and run a function in user mode.
#pragma once

#include "kt_soc.h"

enum { kIllegal = 2, kLoadMisaligned = 4, kLoadFault, kStoreMisaligned, kStoreFault, kUserEcall };

// The first handler skips the 32-bit instruction that trapped. The second returns from `as_user`.
__asm__(
    ".text\n"
    ".balign 4\n"
    "skip_instruction:\n"
    "  csrw mscratch, t0; csrr t0, mepc; addi t0, t0, 4; csrw mepc, t0; csrr t0, mscratch; mret\n"
    ".balign 4\n"
    "leave_user:\n"
    "  csrr sp, mscratch; lw ra, 0(sp); lw t0, 4(sp); csrw mtvec, t0\n"
    "  .set offset, 8\n"
    "  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11\n"
    "  lw s\\n, offset(sp); .set offset, offset + 4\n"
    "  .endr\n"
    "  addi sp, sp, 64; csrr a0, mcause; ret\n"
    "as_user:\n"
    "  addi sp, sp, -64; csrw mscratch, sp; sw ra, 0(sp)\n"
    "  .set offset, 8\n"
    "  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11\n"
    "  sw s\\n, offset(sp); .set offset, offset + 4\n"
    "  .endr\n"
    "  la t0, leave_user; csrrw t0, mtvec, t0; sw t0, 4(sp)\n"
    "  csrw mepc, a0; csrw mstatus, zero; la ra, 1f; mret\n"
    "1: ecall\n");

void skip_instruction(void);

// Returns the cause of the function's first trap, or kUserEcall if it returns.
uint32_t as_user(void (*function)(void));

// Gives user mode all of memory but these 32 aligned bytes.
static inline void hide_from_users(const void *granule) {
  __asm__ volatile("csrw pmpaddr0, %0; csrw pmpaddr1, %1; csrw pmpcfg0, %2"
                   :
                   : "r"((uintptr_t)granule / 4 + 3), "r"(~0u), "r"(0x1f18)
                   : "memory");
}

// The cause of the trap that a statement takes, or zero.
#define CAUSE_OF(...)                                                                        \
  __extension__({                                                                            \
    uintptr_t handler = (uintptr_t)skip_instruction;                                         \
    __asm__ volatile("csrw mcause, zero; csrrw %0, mtvec, %0" : "+r"(handler) : : "memory"); \
    (void)({ __VA_ARGS__; });                                                                \
    __asm__ volatile("csrw mtvec, %0" : : "r"(handler) : "memory");                          \
    KT_CSR_READ(mcause);                                                                     \
  })

#define TRAPS(statement, cause, address) \
  (CAUSE_OF(statement) == (cause) && KT_CSR_READ(mtval) == (uintptr_t)(address))
#define ILLEGAL(...) (CAUSE_OF(__VA_ARGS__) == kIllegal)
