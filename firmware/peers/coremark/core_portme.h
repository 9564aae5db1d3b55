// What EEMBC's CoreMark asks of a port. A tick is a clock cycle.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define HAS_FLOAT 0
#define HAS_STDIO 1
#define HAS_PRINTF 1
#define MAIN_HAS_NOARGC 0
#define MAIN_HAS_NORETURN 0
#define MULTITHREAD 1
#define SEED_METHOD SEED_VOLATILE
#define MEM_METHOD MEM_STATIC
#define MEM_LOCATION "SRAM"
#define COMPILER_VERSION __VERSION__
#define COMPILER_FLAGS "see keytile.bench.cpu"

#define align_mem(pointer) (void *)(((uintptr_t)(pointer) + 3) & ~(uintptr_t)3)

typedef int16_t ee_s16;
typedef int32_t ee_s32;
typedef uint8_t ee_u8;
typedef uint16_t ee_u16;
typedef uint32_t ee_u32;
typedef uintptr_t ee_ptr_int;
typedef size_t ee_size_t;
typedef uint32_t CORE_TICKS;

typedef struct {
  ee_u8 unused;
} core_portable;

extern ee_u32 default_num_contexts;

void portable_init(core_portable *port, int *argc, char *argv[]);
void portable_fini(core_portable *port);
