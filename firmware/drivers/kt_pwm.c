#include "kt_pwm.h"

#include "kt_pwm_regs.h"

#define PWM(name) KT_REG(kt_pwm_regs_t, base, name)

kt_io_error_t kt_pwm_start(uintptr_t base, uint32_t ticks, uint32_t cycles_per_tick) {
  if (!ticks || ticks > UINT16_MAX || cycles_per_tick - 1 > UINT16_MAX) return KT_IO_RANGE;
  PWM(timing) = KT_PUT(KT_PWM_REGS__TIMING__PERIOD, ticks) |
                KT_PUT(KT_PWM_REGS__TIMING__PRESCALE, cycles_per_tick - 1);
  return KT_IO_OK;
}

kt_io_error_t kt_pwm_set(uintptr_t base, unsigned channel, uint32_t ticks) {
  if (channel >= KT_PWM_CHANNELS || ticks > UINT16_MAX) return KT_IO_RANGE;
  (&PWM(high))[channel] = ticks;
  return KT_IO_OK;
}

bool kt_pwm_period_began(uintptr_t base) {
  return PWM(status) & KT_PWM_REGS__STATUS__BEGAN_bm;
}

void kt_pwm_stop(uintptr_t base) {
  PWM(timing) = 0;
}
