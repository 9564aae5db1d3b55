#include "kt_entropy.h"

#include "kt_rng_job.h"

kt_error_t kt_entropy_status(kt_tile_t tile, kt_entropy_status_t *status) {
  kt_job_t job = kt_rng_job(tile, KT_PURPOSE_ENTROPY, 0, NULL, 0);
  job.out[KT_RNG_OUT_STATUS] = (kt_operand_t){.data = status, .bytes = sizeof *status};
  return kt_rng_run(tile, job);
}

kt_error_t kt_entropy_restart(kt_tile_t tile, const kt_entropy_settings_t *settings) {
  kt_job_t job = kt_rng_job(tile, KT_PURPOSE_ENTROPY, KT_RNG_RESTART, NULL, 0);
  if (settings)
    job.in[KT_RNG_IN_SEED] = (kt_operand_t){.data = settings, .bytes = sizeof *settings};
  return kt_rng_run(tile, job);
}

kt_error_t kt_entropy_read(kt_tile_t tile, void *samples, size_t bytes) {
  const kt_error_t error =
      kt_rng_run(tile, kt_rng_job(tile, KT_PURPOSE_ENTROPY, 0, samples, bytes));
  if (error) kt_wipe(samples, bytes);
  return error;
}
