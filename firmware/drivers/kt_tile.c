#include "kt_tile.h"

#include <string.h>

#include "kt_tile_regs.h"

#define TILE(name) KT_REG(kt_tile_regs_t, tile.base, name)

const char *kt_error_text(kt_error_t error) {
  static const char *const kTexts[] = KT_ERROR_DESCRIPTIONS;
  return (size_t)error < sizeof kTexts / sizeof *kTexts ? kTexts[error] : "an unknown error";
}

bool kt_tile_has(kt_tile_t tile, kt_engine_t engine) {
  return TILE(capability) >> engine & 1;
}

void kt_tile_irq(kt_tile_t tile, kt_engine_t engine, bool enable) {
  TILE(irq_enable) = (TILE(irq_enable) & ~(1u << engine)) | (uint32_t)enable << engine;
}

void kt_wipe(void *data, size_t bytes) {
  memset(data, 0, bytes);
  __asm__ volatile("" : : "r"(data) : "memory");
}
