// Counts its own runs in the flash's last sector.
//
//     keytile run examples/flash.c --flash flash.bin
#include <stdio.h>
#include <string.h>

#include "kt_flash.h"
#include "kt_soc.h"

int main(void) {
  kt_flash_t flash;
  kt_io_error_t error = kt_flash_open(&flash, KT_FLASH_BASE, KT_FLASH_WINDOW);
  if (error) return puts(kt_io_error_text(error)), 1;

  const uint32_t offset = flash.bytes - KT_FLASH_SECTOR_BYTES;
  uint32_t runs;
  memcpy(&runs, flash.window + offset, sizeof runs);
  runs = runs == UINT32_MAX ? 1 : runs + 1;

  error = kt_flash_erase(&flash, offset, KT_FLASH_SECTOR_BYTES);
  if (!error) error = kt_flash_program(&flash, offset, &runs, sizeof runs);
  if (error) return puts(kt_io_error_text(error)), 1;
  printf("run %u\n", runs);
}
