#include "kt_flash.h"

#include <string.h>

#include "kt_spi.h"

enum {
  kPageProgram = 0x02,
  kReadStatus = 0x05,
  kWriteEnable = 0x06,
  kSectorErase = 0x20,
  kReadId = 0x9f,
};

enum { kBusy = 1, kWriteEnabled = 2, kNoChip = 0xff };
enum { kWindowBits = 24, kCyclesPerBit = 2 };
enum { kPolls = 1 << 21 };  // Each takes over 50 cycles: more than a second at 100 MHz.

static void frame(uintptr_t base, const uint8_t *header, size_t header_bytes, const void *output,
                  void *input, size_t bytes) {
  kt_spi_select(base, 0);
  kt_spi_transfer(base, header, NULL, header_bytes);
  kt_spi_transfer(base, output, input, bytes);
  kt_spi_deselect(base);
}

static uint8_t read_status(uintptr_t base) {
  uint8_t status;
  frame(base, &(uint8_t){kReadStatus}, 1, NULL, &status, 1);
  return status;
}

static kt_io_error_t wait_until_ready(uintptr_t base) {
  for (uint32_t i = 0; i < kPolls; i++) {
    const uint8_t status = read_status(base);
    if (status == kNoChip) return KT_IO_NO_ANSWER;
    if (!(status & kBusy)) return KT_IO_OK;
  }
  return KT_IO_TIMEOUT;
}

static kt_io_error_t take_pins(uintptr_t base) {
  kt_barrier();
  kt_spi_open(base, 0, kCyclesPerBit);
  return wait_until_ready(base);
}

// A busy chip would fill the cache with nonsense, so the cache does not get it back.
static kt_io_error_t return_pins(uintptr_t base, kt_io_error_t error) {
  if (error != KT_IO_TIMEOUT) kt_spi_close(base);
  kt_barrier();
  return error;
}

static kt_io_error_t change(uintptr_t base, uint8_t command, uint32_t offset, const void *data,
                            size_t bytes) {
  const kt_io_error_t error = take_pins(base);
  if (error) return return_pins(base, error);
  frame(base, &(uint8_t){kWriteEnable}, 1, NULL, NULL, 0);
  if (!(read_status(base) & kWriteEnabled)) return return_pins(base, KT_IO_NO_ANSWER);
  frame(base, (uint8_t[]){command, offset >> 16, offset >> 8, offset}, 4, data, NULL, bytes);
  return return_pins(base, wait_until_ready(base));
}

static bool fits(const kt_flash_t *flash, uint32_t offset, size_t bytes) {
  return offset <= flash->bytes && bytes <= flash->bytes - offset;
}

kt_io_error_t kt_flash_open(kt_flash_t *flash, uintptr_t base, const void *window) {
  *flash = (kt_flash_t){.base = base, .window = window};
  if (((uintptr_t)kt_flash_open - (uintptr_t)window) >> kWindowBits == 0) return KT_IO_IN_FLASH;
  const kt_io_error_t error = take_pins(base);
  if (error) return return_pins(base, error);

  uint8_t id[3];
  frame(base, &(uint8_t){kReadId}, 1, NULL, id, sizeof id);
  flash->id = (uint32_t)id[0] << 16 | id[1] << 8 | id[2];
  if (id[0]) flash->bytes = UINT32_C(1) << (id[2] < kWindowBits ? id[2] : kWindowBits);
  return return_pins(base, id[0] ? KT_IO_OK : KT_IO_NO_ANSWER);
}

kt_io_error_t kt_flash_erase(const kt_flash_t *flash, uint32_t offset, size_t bytes) {
  if (!fits(flash, offset, bytes) || (offset | bytes) % KT_FLASH_SECTOR_BYTES) return KT_IO_RANGE;
  kt_io_error_t error = KT_IO_OK;
  for (size_t done = 0; !error && done < bytes; done += KT_FLASH_SECTOR_BYTES) {
    error = change(flash->base, kSectorErase, offset + done, NULL, 0);
  }
  return error;
}

kt_io_error_t kt_flash_program(const kt_flash_t *flash, uint32_t offset, const void *data,
                               size_t bytes) {
  if (!fits(flash, offset, bytes)) return KT_IO_RANGE;
  for (const uint8_t *next = data; bytes;) {
    uint8_t page[KT_FLASH_PAGE_BYTES];
    size_t size = sizeof page - offset % sizeof page;
    if (size > bytes) size = bytes;
    memcpy(page, next, size);
    const kt_io_error_t error = change(flash->base, kPageProgram, offset, page, size);
    if (error) return error;
    if (memcmp(flash->window + offset, page, size)) return KT_IO_MISMATCH;
    next += size, offset += size, bytes -= size;
  }
  return KT_IO_OK;
}
