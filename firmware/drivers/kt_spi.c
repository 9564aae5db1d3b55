#include "kt_spi.h"

#include "kt_spi_regs.h"

#define SPI(name) KT_REG(kt_spi_regs_t, base, name)

// A byte always ends, so this needs no limit.
static uint32_t settled_status(uintptr_t base) {
  uint32_t status = 0, latest;
  do status |= latest = SPI(status);
  while (latest & KT_SPI_REGS__STATUS__BUSY_bm);
  return status;
}

kt_io_error_t kt_spi_open(uintptr_t base, unsigned mode, uint32_t cycles_per_bit) {
  if (mode > 3 || cycles_per_bit < 2 || cycles_per_bit > 2 * 65536) return KT_IO_RANGE;
  kt_spi_deselect(base);
  SPI(control) = KT_SPI_REGS__CONTROL__ENABLE_bm | KT_PUT(KT_SPI_REGS__CONTROL__CPHA, mode & 1) |
                 KT_PUT(KT_SPI_REGS__CONTROL__CPOL, mode >> 1) |
                 KT_PUT(KT_SPI_REGS__CONTROL__HALF_BIT, (cycles_per_bit - 1) / 2);
  return KT_IO_OK;
}

void kt_spi_close(uintptr_t base) {
  kt_spi_deselect(base);
  SPI(control) = 0;
}

kt_io_error_t kt_spi_select(uintptr_t base, unsigned chip) {
  if (chip > 1) return KT_IO_RANGE;
  SPI(select) = 1u << chip;
  return KT_IO_OK;
}

void kt_spi_deselect(uintptr_t base) {
  settled_status(base);
  SPI(select) = 0;
}

kt_io_error_t kt_spi_transfer(uintptr_t base, const void *output, void *input, size_t bytes) {
  for (size_t i = 0; i < bytes; i++) {
    SPI(transmit) = output ? ((const uint8_t *)output)[i] : 0xff;
    if (settled_status(base) & KT_SPI_REGS__STATUS__REFUSED_bm) return KT_IO_SEQUENCE;
    const uint8_t byte = SPI(receive);
    if (input) ((uint8_t *)input)[i] = byte;
  }
  return KT_IO_OK;
}
