// The drivers of the flash, GPIO, SPI, I2C and PWM, and the interrupt controller's.
#include <assert.h>
#include <string.h>

#include "kt_flash.h"
#include "kt_gpio.h"
#include "kt_i2c.h"
#include "kt_pwm.h"
#include "kt_soc.h"
#include "kt_spi.h"

static kt_flash_t flash;

static void new_code_in_flash_replaces_the_cached_code(void) {
  int (*const function)(void) = (int (*)(void))(uintptr_t)(flash.window + 0x101e);
  for (uint32_t result = 1; result <= 2; result++) {
    const uint32_t code[] = {result << 20 | 0x513, 0x8067};  // li a0, result; ret
    assert(kt_flash_erase(&flash, 0x1000, KT_FLASH_SECTOR_BYTES) == KT_IO_OK);
    assert(flash.window[0x101e] == 0xff);
    assert(kt_flash_program(&flash, 0x101e, code, sizeof code) == KT_IO_OK);
    assert(function() == (int)result);
  }
}

static void the_flash_takes_any_span_and_refuses_the_rest(void) {
  uint8_t data[270];
  for (size_t i = 0; i < sizeof data; i++) data[i] = 7 * i;
  assert(kt_flash_program(&flash, 0x20fd, data, sizeof data) == KT_IO_OK);
  assert(memcmp(flash.window + 0x20fd, data, sizeof data) == 0);
  assert(flash.window[0x20fc] == 0xff && flash.window[0x20fd + sizeof data] == 0xff);
  assert(kt_flash_program(&flash, 0x3000, flash.window + 0x20fd, 9) == KT_IO_OK);
  assert(kt_flash_program(&flash, 0x3000, "x", 1) == KT_IO_MISMATCH);

  assert(kt_flash_program(&flash, flash.bytes - 1, data, 2) == KT_IO_RANGE);
  assert(kt_flash_program(&flash, 2, data, SIZE_MAX) == KT_IO_RANGE);
  assert(kt_flash_erase(&flash, 1, KT_FLASH_SECTOR_BYTES) == KT_IO_RANGE);
  assert(kt_flash_erase(&flash, 0, 1) == KT_IO_RANGE);
}

// Sends a frame to the chip on the SPI controller, and returns the last byte of its answer.
#define ASK(...) ask((uint8_t[]){__VA_ARGS__}, sizeof (uint8_t[]){__VA_ARGS__})

static uint8_t ask(uint8_t *frame, size_t bytes) {
  assert(!kt_spi_select(KT_SPI_BASE, 0) && !kt_spi_transfer(KT_SPI_BASE, frame, frame, bytes));
  kt_spi_deselect(KT_SPI_BASE);
  return frame[bytes - 1];
}

static void the_model_is_as_strict_as_a_chip(void) {
  assert(kt_spi_open(KT_SPI_BASE, 3, 2) == KT_IO_OK);
  ASK(0x02, 0, 0, 0, 0x00);
  assert(ASK(0x05, 0) == 0);  // It needs a write enable.
  ASK(0x06);
  ASK(0x02, 0, 0, 0xff, 0x11, 0x22);
  assert(ASK(0x05, 0) == 3 && ASK(0x9f, 0) == 0xff);  // It answers nothing else while busy.
  while (ASK(0x05, 0)) continue;
  assert(ASK(0x03, 0, 0, 0xff, 0) == 0x11 && ASK(0x0b, 0, 0, 0, 0, 0) == 0x22);  // A page wraps.
}

static void spi_loops_back_in_every_mode(void) {
  for (unsigned mode = 0; mode < 4; mode++) {
    char echo[3];
    assert(!kt_spi_open(KT_SPI_BASE, mode, 3) && !kt_spi_select(KT_SPI_BASE, 1));
    assert(!kt_spi_transfer(KT_SPI_BASE, "\x81z", echo, 3) && strcmp(echo, "\x81z") == 0);
  }
  kt_spi_close(KT_SPI_BASE);
  assert(kt_spi_transfer(KT_SPI_BASE, NULL, NULL, 1) == KT_IO_SEQUENCE);
}

static void i2c_gives_up_on_a_long_stretch_and_recovers(void) {
  uint8_t byte = 0;
  assert(kt_i2c_open(KT_I2C_BASE, 10, 100) == KT_IO_OK);
  assert(kt_i2c_transfer(KT_I2C_BASE, 0x50, "\1\2", 2, NULL, 0) == KT_IO_SCL_STUCK);
  assert(kt_i2c_open(KT_I2C_BASE, 10, 1000) == KT_IO_OK);
  assert(kt_i2c_transfer(KT_I2C_BASE, 0x50, "\1\x42", 2, NULL, 0) == KT_IO_OK);
  assert(kt_i2c_transfer(KT_I2C_BASE, 0x50, "\1", 1, &byte, 1) == KT_IO_OK && byte == 0x42);
  assert(kt_i2c_transfer(KT_I2C_BASE, 0x22, NULL, 0, &byte, 1) == KT_IO_NO_ANSWER);
}

static void bad_arguments_are_refused(void) {
  const kt_io_error_t errors[] = {
      kt_gpio_direct(KT_GPIO_BASE, 1 << 16, true),
      kt_gpio_write(KT_GPIO_BASE, 1 << 16, 0),
      kt_gpio_watch(KT_GPIO_BASE, 1, 4),
      kt_spi_open(KT_SPI_BASE, 4, 2),
      kt_spi_open(KT_SPI_BASE, 0, 1),
      kt_spi_select(KT_SPI_BASE, 2),
      kt_i2c_open(KT_I2C_BASE, 4, 100),
      kt_i2c_open(KT_I2C_BASE, 5, 1 << 24),
      kt_i2c_transfer(KT_I2C_BASE, 0xa0, NULL, 0, NULL, 0),
      kt_pwm_start(KT_PWM_BASE, 0, 1),
      kt_pwm_start(KT_PWM_BASE, 1, 0),
      kt_pwm_set(KT_PWM_BASE, KT_PWM_CHANNELS, 1),
      kt_irq_attach(16, NULL),
  };
  for (size_t i = 0; i < sizeof errors / sizeof *errors; i++) assert(errors[i] == KT_IO_RANGE);
}

static volatile uint32_t served;  // A hex digit for each call of a handler.

static void on_gpio(void) {
  served = served << 4 | KT_IRQ_SOURCE_GPIO;
  kt_gpio_events(KT_GPIO_BASE);
}

static void on_pwm(void) {
  served = served << 4 | KT_IRQ_SOURCE_PWM;
  kt_irq_attach(KT_IRQ_SOURCE_PWM, NULL);
}

static void handlers_run_lowest_first_and_only_unmasked(void) {
  kt_irq_attach(KT_IRQ_SOURCE_PWM, on_pwm);
  kt_irq_attach(KT_IRQ_SOURCE_GPIO, on_gpio);
  kt_gpio_watch(KT_GPIO_BASE, 1 << 12, KT_GPIO_RISING);
  kt_pwm_set(KT_PWM_BASE, 0, 1);
  kt_pwm_start(KT_PWM_BASE, 3000, 1);
  while (!kt_pwm_period_began(KT_PWM_BASE)) continue;
  kt_irq_mask(KT_IRQ_SOURCE_GPIO, true);
  kt_sleep();
  kt_irq_mask(KT_IRQ_SOURCE_GPIO, false);
  assert(served == 0);
  kt_interrupts_on();
  while (served < 0x100) continue;
  assert(served == 0x363 && kt_pwm_period_began(KT_PWM_BASE));
}

int main(void) {
  assert(kt_flash_open(&flash, KT_FLASH_BASE, KT_FLASH_WINDOW) == KT_IO_OK);
  assert(flash.bytes == 2 << 20);
  new_code_in_flash_replaces_the_cached_code();
  the_flash_takes_any_span_and_refuses_the_rest();
  the_model_is_as_strict_as_a_chip();
  spi_loops_back_in_every_mode();
  i2c_gives_up_on_a_long_stretch_and_recovers();
  bad_arguments_are_refused();
  handlers_run_lowest_first_and_only_unmasked();
}
