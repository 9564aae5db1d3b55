// How a program on kt_core_rig answers. Its first two words bound the measurement.
#pragma once

#include <stdint.h>

#define HOST ((volatile uint32_t *)0x80000000u)
#define MEASURED(work) (mark(), (work), mark())

enum { kSend, kEnd };

static inline void mark(void) {
  __asm__ volatile("" : : : "memory");
  HOST[kSend] = 0;
  __asm__ volatile("" : : : "memory");
}
