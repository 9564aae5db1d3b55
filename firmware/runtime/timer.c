#include "kt_soc.h"
#include "kt_timer_regs.h"

#define TIMER(name) KT_REG(kt_timer_regs_t, KT_TIMER_BASE, name)

uint64_t kt_timer_now(void) {
  for (;;) {
    const uint32_t high = TIMER(now[1]), low = TIMER(now[0]);
    if (TIMER(now[1]) == high) return (uint64_t)high << 32 | low;
  }
}

void kt_timer_alarm(uint64_t time) {
  TIMER(alarm[1]) = UINT32_MAX;  // No mixture of the old time and the new one may ring.
  TIMER(alarm[0]) = (uint32_t)time;
  TIMER(alarm[1]) = time >> 32;
}
