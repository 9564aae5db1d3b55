// An SPI controller with two chip selects. Bytes go most significant bit first.
#pragma once

#include "kt_io.h"

// Turns the controller on, with no chip selected. `mode` is 0 to 3: twice CPOL, plus CPHA. A bit
// lasts 2 to 131,072 clock cycles, and an odd number is rounded up.
kt_io_error_t kt_spi_open(uintptr_t base, unsigned mode, uint32_t cycles_per_bit);
void kt_spi_close(uintptr_t base);

// Begins a frame with chip 0 or 1, and ends it.
kt_io_error_t kt_spi_select(uintptr_t base, unsigned chip);
void kt_spi_deselect(uintptr_t base);

// Exchanges bytes. With no `output` it sends 0xff, and with no `input` it drops what comes back.
// They may be the same buffer.
kt_io_error_t kt_spi_transfer(uintptr_t base, const void *output, void *input, size_t bytes);
