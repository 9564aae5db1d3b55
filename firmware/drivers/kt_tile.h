// What all drivers share: the tile's handle, the status of a call, and register access.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kt_codes.h"

#define KT_OK KT_ERROR_NONE

typedef struct {
  uintptr_t base;
  kt_path_t path;  // How data reaches the engines: by DMA, unless this says otherwise.
} kt_tile_t;

// The same tile through its user window: whoever calls, the keys and jobs are a user's.
static inline kt_tile_t kt_tile_for_user(kt_tile_t tile) {
  return (kt_tile_t){tile.base + 0x8000, tile.path};
}

// The register `name` of the block at `base`, whose generated struct is `type`.
#define KT_REG(type, base, name) (*(volatile uint32_t *)((base) + offsetof(type, name)))

// Moves a value into a generated field such as KT_JOB_REGS__COMMAND__PURPOSE, or out of it.
#define KT_PUT(field, value) ((uint32_t)(value) << field##_bp)
#define KT_GET(field, word) (((word) & field##_bm) >> field##_bp)

// Orders memory, which the DMA uses, against the tile's registers.
static inline void kt_barrier(void) {
#ifdef __riscv
  __asm__ volatile("fence" : : : "memory");
#else
  __sync_synchronize();
#endif
}

// A few words on an error, such as "the tag does not match".
const char *kt_error_text(kt_error_t error);

// Overwrites a secret, even where the compiler can see that nothing reads it again.
void kt_wipe(void *data, size_t bytes);
