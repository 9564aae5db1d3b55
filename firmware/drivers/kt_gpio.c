#include "kt_gpio.h"

#include "kt_gpio_regs.h"

#define GPIO(name) KT_REG(kt_gpio_regs_t, base, name)

enum { kAllPins = KT_GPIO_REGS__LEVELS__PINS_bm };

kt_io_error_t kt_gpio_direct(uintptr_t base, uint32_t pins, bool output) {
  if (pins > kAllPins) return KT_IO_RANGE;
  GPIO(direction) = (GPIO(direction) & ~pins) | (output ? pins : 0);
  return KT_IO_OK;
}

kt_io_error_t kt_gpio_write(uintptr_t base, uint32_t pins, uint32_t levels) {
  if (pins > kAllPins) return KT_IO_RANGE;
  GPIO(drive) = KT_PUT(KT_GPIO_REGS__DRIVE__MASK, pins) | (levels & pins);
  return KT_IO_OK;
}

uint32_t kt_gpio_read(uintptr_t base) {
  return GPIO(levels);
}

kt_io_error_t kt_gpio_watch(uintptr_t base, uint32_t pins, kt_gpio_edge_t edge) {
  if (pins > kAllPins || edge > KT_GPIO_EITHER) return KT_IO_RANGE;
  const uint32_t rising = KT_PUT(KT_GPIO_REGS__WATCH__RISING, pins);
  const uint32_t falling = KT_PUT(KT_GPIO_REGS__WATCH__FALLING, pins);
  GPIO(watch) = (GPIO(watch) & ~(rising | falling)) | (edge & KT_GPIO_RISING ? rising : 0) |
                (edge & KT_GPIO_FALLING ? falling : 0);
  return KT_IO_OK;
}

uint32_t kt_gpio_events(uintptr_t base) {
  return GPIO(events);
}
