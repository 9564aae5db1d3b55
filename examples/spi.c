// Asks a memory chip for its identity. The simulated board has one of 64 KiB on chip select 0.
//
//     keytile run examples/spi.c
#include <stdio.h>

#include "kt_soc.h"
#include "kt_spi.h"

int main(void) {
  uint8_t frame[4] = {0x9f};  // The command, and room for the answer.

  kt_io_error_t error = kt_spi_open(KT_SPI_BASE, 0, 10);
  if (!error) error = kt_spi_select(KT_SPI_BASE, 0);
  if (!error) error = kt_spi_transfer(KT_SPI_BASE, frame, frame, sizeof frame);
  kt_spi_close(KT_SPI_BASE);

  if (error) return puts(kt_io_error_text(error)), 1;
  printf("maker %02x, type %02x, %u bytes\n", frame[1], frame[2], 1u << frame[3]);
}
