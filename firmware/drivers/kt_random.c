#include "kt_random.h"

#include "kt_rng_job.h"

// Hash_df reads what seeds an instance twice.
KT_INLINE void add_inputs(kt_job_t *job, bool seeds, const void *seed, size_t seed_bytes,
                          const void *extra, size_t extra_bytes) {
  job->in[KT_RNG_IN_SEED] = (kt_operand_t){.data = seed, .bytes = seed_bytes};
  job->in[KT_RNG_IN_EXTRA] = (kt_operand_t){.data = extra, .bytes = extra_bytes};
  if (seeds) {
    job->in[KT_RNG_IN_SEED_AGAIN] = job->in[KT_RNG_IN_SEED];
    job->in[KT_RNG_IN_EXTRA_AGAIN] = job->in[KT_RNG_IN_EXTRA];
  }
}

static size_t one_request(size_t bytes) {
  return bytes < KT_RNG_REQUEST_BYTES ? bytes : KT_RNG_REQUEST_BYTES;
}

kt_error_t kt_random(kt_tile_t tile, void *buffer, size_t bytes) {
  kt_error_t error = KT_OK;
  for (size_t done = 0; done < bytes && !error; done += one_request(bytes - done)) {
    error = kt_rng_run(tile, kt_rng_job(tile, KT_PURPOSE_RANDOM, 0, (uint8_t *)buffer + done,
                                        one_request(bytes - done)));
  }
  return error;
}

kt_error_t kt_random_with(kt_tile_t tile, kt_seeding_t seeding, const void *extra,
                          size_t extra_bytes, void *buffer, size_t bytes) {
  if ((uint32_t)seeding > KT_INSTANTIATE) return KT_ERROR_UNSUPPORTED;
  const uint32_t options = seeding == KT_INSTANTIATE ? KT_RNG_RESTART
                           : seeding == KT_RESEED    ? KT_RNG_RESEED
                                                     : 0;
  const size_t first = one_request(bytes);
  kt_job_t job = kt_rng_job(tile, KT_PURPOSE_RANDOM, options, buffer, first);
  add_inputs(&job, options != 0, NULL, 0, extra, extra_bytes);
  const kt_error_t error = kt_rng_run(tile, job);
  return error || first == bytes ? error
                                 : kt_random(tile, (uint8_t *)buffer + first, bytes - first);
}

kt_error_t kt_key_generate(kt_key_t *key, kt_tile_t tile, kt_purpose_t purpose,
                           kt_protection_t protection, size_t bytes) {
  const kt_error_t error = kt_key_prepare(key, tile, purpose, protection, bytes);
  if (error) return error;
  kt_job_t job = kt_rng_job(tile, KT_PURPOSE_RANDOM, 0, NULL, bytes);
  job.out[KT_RNG_OUT_BYTES].place = KT_PLACE_SLOT;
  job.slots = kt_key_as_sink(key);
  return kt_key_settle(key, kt_rng_run(tile, job));
}

static kt_error_t run_seeded(kt_tile_t tile, kt_drbg_t *drbg, bool resume, kt_job_t *job) {
  job->out[KT_OUT_CONTEXT] = (kt_operand_t){.data = drbg->state, .bytes = sizeof drbg->state};
  if (resume) job->in[KT_IN_CONTEXT] = job->out[KT_OUT_CONTEXT];
  return kt_rng_run(tile, *job);
}

static kt_error_t seed_with(kt_tile_t tile, kt_drbg_t *drbg, bool resume, const void *seed,
                            size_t seed_bytes, const void *extra, size_t extra_bytes) {
  if (seed_bytes == 0) return KT_ERROR_LENGTH;  // The engine would see a job that seeds nothing.
  kt_job_t job = kt_rng_job(tile, KT_PURPOSE_SEEDED, 0, NULL, 0);
  add_inputs(&job, true, seed, seed_bytes, extra, extra_bytes);
  return run_seeded(tile, drbg, resume, &job);
}

kt_error_t kt_drbg_instantiate(kt_tile_t tile, kt_drbg_t *drbg, const void *seed, size_t seed_bytes,
                               const void *personalisation, size_t personalisation_bytes) {
  return seed_with(tile, drbg, false, seed, seed_bytes, personalisation, personalisation_bytes);
}

kt_error_t kt_drbg_reseed(kt_tile_t tile, kt_drbg_t *drbg, const void *entropy,
                          size_t entropy_bytes, const void *additional, size_t additional_bytes) {
  return seed_with(tile, drbg, true, entropy, entropy_bytes, additional, additional_bytes);
}

kt_error_t kt_drbg_generate(kt_tile_t tile, kt_drbg_t *drbg, void *buffer, size_t bytes,
                            const void *additional, size_t additional_bytes) {
  kt_job_t job = kt_rng_job(tile, KT_PURPOSE_SEEDED, 0, buffer, bytes);
  add_inputs(&job, false, NULL, 0, additional, additional_bytes);
  return run_seeded(tile, drbg, true, &job);
}
