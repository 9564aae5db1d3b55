// Dims a lamp in steps, and measures each width. The simulated board wires channel 0 to GPIO 12.
//
//     keytile run examples/pwm.c
#include <stdio.h>

#include "kt_gpio.h"
#include "kt_pwm.h"
#include "kt_soc.h"

enum { kLamp = 1 << 12, kTicks = 100, kCyclesPerTick = 50 };

// Waits for the pin to have this level, and returns the time.
static uint32_t when(bool high) {
  while ((bool)(kt_gpio_read(KT_GPIO_BASE) & kLamp) != high) continue;
  return kt_cycles();
}

int main(void) {
  if (kt_pwm_start(KT_PWM_BASE, kTicks, kCyclesPerTick)) return 1;
  for (unsigned percent = 75; percent; percent -= 25) {
    kt_pwm_set(KT_PWM_BASE, 0, percent);
    when(false);
    const uint32_t rose = when(true), fell = when(false), period = when(true) - rose;
    printf("set %u%%, measured %u%%\n", percent, (100 * (fell - rose) + period / 2) / period);
  }
  kt_pwm_stop(KT_PWM_BASE);
}
