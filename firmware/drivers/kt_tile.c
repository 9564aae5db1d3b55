#include "kt_tile.h"

#include <string.h>

const char *kt_error_text(kt_error_t error) {
  static const char *const kTexts[] = KT_ERROR_DESCRIPTIONS;
  return (size_t)error < sizeof kTexts / sizeof *kTexts ? kTexts[error] : "an unknown error";
}

void kt_wipe(void *data, size_t bytes) {
  memset(data, 0, bytes);
  __asm__ volatile("" : : "r"(data) : "memory");
}
