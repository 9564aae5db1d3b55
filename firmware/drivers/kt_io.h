// What the drivers of the flash, GPIO, SPI, I2C and PWM share. Each takes its block's address.
#pragma once

#include "kt_tile.h"

typedef enum {
  KT_IO_OK,
  KT_IO_RANGE,
  KT_IO_SEQUENCE,
  KT_IO_NO_ANSWER,
  KT_IO_NACK,
  KT_IO_SCL_STUCK,
  KT_IO_SDA_STUCK,
  KT_IO_TIMEOUT,
  KT_IO_MISMATCH,
  KT_IO_IN_FLASH,
} kt_io_error_t;

// A few words on an error, such as "no device answers".
const char *kt_io_error_text(kt_io_error_t error);
