// The RNG engine's operands and options, as in kt_rng_pkg.sv.
#pragma once

#include "kt_job.h"

enum { KT_RNG_IN_SEED = 2, KT_RNG_IN_EXTRA, KT_RNG_IN_SEED_AGAIN, KT_RNG_IN_EXTRA_AGAIN };
enum { KT_RNG_OUT_BYTES, KT_RNG_OUT_STATUS };
enum { KT_RNG_RESEED = 1, KT_RNG_RESTART = 2 };

#define KT_RNG_REQUEST_BYTES 65536u

KT_INLINE kt_job_t kt_rng_job(kt_tile_t tile, kt_purpose_t purpose, uint32_t options, void *output,
                              size_t bytes) {
  return (kt_job_t){
      .command = kt_job_command(tile, purpose, options),
      .patience = 1u << 20,  // No data moves during a seeding: 3,072 samples of up to 256 cycles.
      .out[KT_RNG_OUT_BYTES] = {.data = output, .bytes = bytes},
  };
}

KT_INLINE kt_error_t kt_rng_run(kt_tile_t tile, kt_job_t job) {
  return kt_job_run(kt_engine_base(tile, KT_ENGINE_RNG), job);
}
