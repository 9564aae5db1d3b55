#include "kt_i2c.h"

#include "kt_i2c_regs.h"

#define I2C(name) KT_REG(kt_i2c_regs_t, base, name)
#define COMMAND(name) KT_I2C_REGS__COMMAND__##name##_bm
#define STATUS(name) KT_I2C_REGS__STATUS__##name##_bm

enum { kPulsesToFreeTheBus = 9 };  // UM10204, 3.1.16.

// The hardware ends every command, so the wait needs no limit. Only a read has a `byte`.
static kt_io_error_t run(uintptr_t base, uint32_t command, uint8_t *byte) {
  I2C(command) = command;
  uint32_t status = I2C(status);
  if (status & STATUS(REFUSED)) return KT_IO_SEQUENCE;
  while (status & STATUS(BUSY)) status = I2C(status);
  if (status & STATUS(SCL_STUCK)) return KT_IO_SCL_STUCK;
  if (status & STATUS(SDA_STUCK)) return KT_IO_SDA_STUCK;
  if (byte) *byte = KT_GET(KT_I2C_REGS__STATUS__DATA, status);
  return !byte && (status & STATUS(NACK)) ? KT_IO_NACK : KT_IO_OK;
}

static kt_io_error_t call_target(uintptr_t base, unsigned address, bool reading) {
  kt_io_error_t error = KT_IO_SDA_STUCK;
  for (int i = 0; i < kPulsesToFreeTheBus && error == KT_IO_SDA_STUCK; i++) {
    error = run(base, COMMAND(START), NULL);
  }
  if (!error) error = run(base, COMMAND(TRANSFER) | address << 1 | reading, NULL);
  return error == KT_IO_NACK ? KT_IO_NO_ANSWER : error;
}

kt_io_error_t kt_i2c_open(uintptr_t base, uint32_t cycles_per_bit, uint32_t patience) {
  if (cycles_per_bit < 5 || cycles_per_bit > 5 * 65536) return KT_IO_RANGE;
  if (patience < 16 || patience > KT_I2C_REGS__PATIENCE__CYCLES_bm) return KT_IO_RANGE;
  I2C(timing) = (cycles_per_bit - 1) / 5;
  I2C(patience) = patience;
  return KT_IO_OK;
}

kt_io_error_t kt_i2c_transfer(uintptr_t base, unsigned address, const void *output,
                              size_t output_bytes, void *input, size_t input_bytes) {
  if (address > 0x7f) return KT_IO_RANGE;
  kt_io_error_t error = KT_IO_OK;
  if (output_bytes || !input_bytes) error = call_target(base, address, false);
  for (size_t i = 0; !error && i < output_bytes; i++) {
    error = run(base, COMMAND(TRANSFER) | ((const uint8_t *)output)[i], NULL);
  }

  if (!error && input_bytes) error = call_target(base, address, true);
  for (size_t i = 0; !error && i < input_bytes; i++) {
    const uint32_t last = i + 1 == input_bytes ? COMMAND(LAST) : 0;
    error = run(base, COMMAND(TRANSFER) | COMMAND(READ) | last, (uint8_t *)input + i);
  }

  if (error && error != KT_IO_NO_ANSWER && error != KT_IO_NACK) return error;
  const kt_io_error_t stopping = run(base, COMMAND(STOP), NULL);
  return error ? error : stopping;
}
