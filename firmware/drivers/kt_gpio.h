// Sixteen pins. Each call takes a set of them, with bit n for pin n, and leaves the rest alone.
#pragma once

#include "kt_io.h"

typedef enum {
  KT_GPIO_NEVER,
  KT_GPIO_RISING,
  KT_GPIO_FALLING,
  KT_GPIO_EITHER,
} kt_gpio_edge_t;

// After reset, every pin is an input, and would drive low.
kt_io_error_t kt_gpio_direct(uintptr_t base, uint32_t pins, bool output);

// Gives each of `pins` its bit of `levels`, in one write that an interrupt cannot split.
kt_io_error_t kt_gpio_write(uintptr_t base, uint32_t pins, uint32_t levels);

// The level at every pin, outputs too.
uint32_t kt_gpio_read(uintptr_t base);

// Says which edges of these pins are events.
kt_io_error_t kt_gpio_watch(uintptr_t base, uint32_t pins, kt_gpio_edge_t edge);

// The pins with an event since the last call. Clears the interrupt.
uint32_t kt_gpio_events(uintptr_t base);
