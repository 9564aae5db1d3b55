// An I2C controller for targets with 7-bit addresses. No call can hang, whatever the bus does.
#pragma once

#include "kt_io.h"

// A bit lasts 5 to 327,680 clock cycles, rounded up to a multiple of five, and two more. A target
// may stretch the clock by `patience` cycles, from 16 to 16,777,215.
kt_io_error_t kt_i2c_open(uintptr_t base, uint32_t cycles_per_bit, uint32_t patience);

// One transaction: writes, then reads after a repeated start. Either length may be zero, and with
// both zero it only asks whether the target is there. First it frees a bus on which a target was
// left in the middle of a byte.
//
// KT_IO_NO_ANSWER: the address got no acknowledge. KT_IO_NACK: a written byte got none.
// KT_IO_SCL_STUCK, KT_IO_SDA_STUCK: the controller gave up, and let go of the bus.
kt_io_error_t kt_i2c_transfer(uintptr_t base, unsigned address, const void *output,
                              size_t output_bytes, void *input, size_t input_bytes);
