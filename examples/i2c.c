// Writes to a memory, reads it back, and calls a device that is not there. The simulated board has
// a memory at address 0x50.
//
//     keytile run examples/i2c.c
#include <stdio.h>

#include "kt_i2c.h"
#include "kt_soc.h"

enum { kMemory = 0x50, kNobody = 0x51 };

int main(void) {
  static const char kMessage[] = "\x10hello";  // Where to put it, and the text.
  char text[sizeof kMessage - 1];

  // 400 kHz from a clock of 50 MHz, and 25 ms of patience.
  kt_io_error_t error = kt_i2c_open(KT_I2C_BASE, 125, 1250000);
  if (!error) error = kt_i2c_transfer(KT_I2C_BASE, kMemory, kMessage, sizeof kMessage, NULL, 0);
  if (!error) error = kt_i2c_transfer(KT_I2C_BASE, kMemory, kMessage, 1, text, sizeof text);
  if (error) return puts(kt_io_error_text(error)), 1;
  printf("%#x: %s\n", kMemory, text);

  error = kt_i2c_transfer(KT_I2C_BASE, kNobody, NULL, 0, NULL, 0);
  printf("%#x: %s\n", kNobody, kt_io_error_text(error));
}
