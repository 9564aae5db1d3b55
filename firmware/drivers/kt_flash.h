// Erases and programs SPI NOR flash. To read it, read its window like any memory.
//
// During a call the window gives faults, so the caller, its constants and any interrupt handler
// that may run must be in SRAM. Afterwards the cache holds nothing old.
#pragma once

#include "kt_io.h"

enum { KT_FLASH_PAGE_BYTES = 256, KT_FLASH_SECTOR_BYTES = 4096 };

typedef struct {
  uintptr_t base;         // Of the flash's SPI controller.
  const uint8_t *window;  // Where the flash's first byte appears.
  uint32_t id;            // The three bytes of command 9Fh, with the maker's highest.
  uint32_t bytes;         // Two to the power of the ID's last byte, and 16 MiB at most.
} kt_flash_t;

// Asks the chip for its identity. KT_IO_IN_FLASH: the program runs from the window.
kt_io_error_t kt_flash_open(kt_flash_t *flash, uintptr_t base, const void *window);

// Sets whole sectors to 0xff. After KT_IO_TIMEOUT, here or below, the window goes on giving faults
// until a later call finds the chip ready.
kt_io_error_t kt_flash_erase(const kt_flash_t *flash, uint32_t offset, size_t bytes);

// Programs erased bytes at any alignment, and reads them back. `data` may be in the window.
// KT_IO_MISMATCH: they were not erased, or the chip protects them.
kt_io_error_t kt_flash_program(const kt_flash_t *flash, uint32_t offset, const void *data,
                               size_t bytes);
