// Drives a pin, and counts its rising edges in an interrupt handler. The simulated board wires pin
// 0 to pin 4.
//
//     keytile run examples/gpio.c
#include <stdio.h>

#include "kt_gpio.h"
#include "kt_soc.h"

enum { kLed = 1 << 0, kButton = 1 << 4 };

static volatile int presses;

static void on_edge(void) {
  if (kt_gpio_events(KT_GPIO_BASE) & kButton) presses++;
}

int main(void) {
  kt_gpio_direct(KT_GPIO_BASE, kLed, true);
  kt_gpio_watch(KT_GPIO_BASE, kButton, KT_GPIO_RISING);
  kt_irq_attach(KT_IRQ_SOURCE_GPIO, on_edge);
  kt_interrupts_on();

  for (int step = 1; step <= 4; step++) {
    kt_gpio_write(KT_GPIO_BASE, kLed, step % 2 ? kLed : 0);
    printf("step %d: ", step);
    printf("pins %04x, presses %d\n", kt_gpio_read(KT_GPIO_BASE), presses);
  }
}
