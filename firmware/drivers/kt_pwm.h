// Four channels of pulses with one period. A change takes effect when the next period begins.
#pragma once

#include "kt_io.h"

enum { KT_PWM_CHANNELS = 4 };

// Starts periods of 1 to 65,535 ticks, each of 1 to 65,536 clock cycles.
kt_io_error_t kt_pwm_start(uintptr_t base, uint32_t ticks, uint32_t cycles_per_tick);

// A channel is high for the first `ticks` of each period: always, if the period is no longer.
kt_io_error_t kt_pwm_set(uintptr_t base, unsigned channel, uint32_t ticks);

// Whether a period has begun since the last call. Clears the interrupt.
bool kt_pwm_period_began(uintptr_t base);

// Takes every output low at once.
void kt_pwm_stop(uintptr_t base);
