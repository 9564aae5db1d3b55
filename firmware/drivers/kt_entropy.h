// The entropy source itself. For the supervisor only: anyone else gets KT_ERROR_POLICY.
#pragma once

#include "kt_tile.h"

// Both structs are as the engine has them, so they suit a little-endian CPU.
typedef struct {
  uint16_t repetition_cutoff;  // This many equal samples in a row are a failure: 2 to 1,024.
  uint16_t proportion_cutoff;  // So are this many in a window of 1,024.
  uint16_t period;             // Cycles per sample: 1 to 256.
} kt_entropy_settings_t;

enum {
  KT_ENTROPY_SIMULATED = 1,  // A model stands in for the rings.
  KT_ENTROPY_REPETITION_FAILED = 2,
  KT_ENTROPY_PROPORTION_FAILED = 4,
};

typedef struct {
  kt_entropy_settings_t settings;
  uint16_t flags;
  uint32_t reseed_counter;  // Of the tile's DRBG, or zero while it has no instance.
} kt_entropy_status_t;

kt_error_t kt_entropy_status(kt_tile_t tile, kt_entropy_status_t *status);

// Takes a failure back, drops the DRBG's instance and runs the start-up test. With null settings,
// keeps the ones in force.
kt_error_t kt_entropy_restart(kt_tile_t tile, const kt_entropy_settings_t *settings);

// Raw samples for assessment, eight to a byte, the first in bit 0. They never seed anything. After
// an error the buffer is zero.
kt_error_t kt_entropy_read(kt_tile_t tile, void *samples, size_t bytes);
