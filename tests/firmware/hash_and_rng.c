// What the tile and the two drivers refuse, where the service would never ask.
#include <assert.h>
#include <string.h>

#include "keytile.h"
#include "kt_hash_job.h"
#include "kt_rng_job.h"
#include "kt_soc.h"

static uint8_t output[64];

static void a_callers_seed_and_raw_samples_fill_no_slot(void) {
  static const uint8_t seed[48];
  kt_key_t key;
  assert(kt_key_prepare(&key, KT_TILE, KT_PURPOSE_HMAC, KT_EXPORTABLE, 32) == KT_OK);
  kt_job_t job = kt_rng_job(KT_TILE, KT_PURPOSE_ENTROPY, 0, NULL, 32);
  job.out[KT_RNG_OUT_BYTES].place = KT_PLACE_SLOT;
  job.slots = kt_key_as_sink(&key);
  assert(kt_rng_run(KT_TILE, job) == KT_ERROR_POLICY);

  job.command = kt_job_command(KT_TILE, KT_PURPOSE_SEEDED, 0);
  job.in[KT_RNG_IN_SEED] = job.in[KT_RNG_IN_SEED_AGAIN] = (kt_operand_t){.data = seed, .bytes = 48};
  assert(kt_rng_run(KT_TILE, job) == KT_ERROR_POLICY);
  job.out[KT_RNG_OUT_BYTES] = (kt_operand_t){.data = output, .bytes = 32};
  assert(kt_rng_run(KT_TILE, job) == KT_OK);
}

static void a_protected_keys_context_serves_no_other_function(void) {
  static kt_hash_stream_t stream;
  kt_key_t key;
  assert(kt_key_generate(&key, KT_TILE, KT_PURPOSE_HMAC, KT_PROTECTED, 32) == KT_OK);
  assert(kt_hmac_start(&stream, &key, KT_HASH_SHA3_256) == KT_OK);
  for (size_t i = 0; i < sizeof stream.state; i++) assert(stream.state[i] == 0);
  stream.command = key.command | kt_hash_options(KT_HASH_SHA3_224);
  assert(kt_hash_finish(&stream, output, 28) == KT_ERROR_SEQUENCE);
  assert(kt_hash_update(&stream, "more", 4) == KT_ERROR_SEQUENCE);
}

static void a_digest_can_become_a_key(void) {
  kt_key_t key;
  assert(kt_key_prepare(&key, KT_TILE, KT_PURPOSE_HMAC, KT_EXPORTABLE, 28) == KT_OK);
  const uint32_t command = kt_job_command(KT_TILE, KT_PURPOSE_HASH, KT_HASH_SHA224);
  kt_job_t job = kt_hash_job(command, "abc", 3, false, NULL, 28);
  job.out[KT_HASH_OUT_DIGEST].place = KT_PLACE_SLOT;
  job.slots = kt_key_as_sink(&key);
  assert(kt_job_run(kt_engine_base(KT_TILE, KT_ENGINE_HASH), job) == KT_OK);
  assert(kt_key_export(&key, output, 28) == KT_OK);
  assert(kt_hash(KT_TILE, KT_HASH_SHA224, "abc", 3, output + 32, 28) == KT_OK);
  assert(memcmp(output, output + 32, 28) == 0);
}

static void no_call_writes_past_its_output(void) {
  memset(output, 0xa5, sizeof output);
  assert(kt_hash(KT_TILE, KT_HASH_SHA512, NULL, 0, output + 1, 13) == KT_OK);
  assert(kt_random(KT_TILE, output + 15, 18) == KT_OK);
  assert(output[0] == 0xa5 && output[14] == 0xa5 && output[33] == 0xa5);
}

static void a_number_that_names_no_function_is_refused(void) {
  assert(kt_hash(KT_TILE, 16 + KT_HASH_SHA256, "", 0, output, 32) == KT_ERROR_UNSUPPORTED);
  assert(kt_hash_start(&(kt_hash_stream_t){0}, KT_TILE, 12) == KT_ERROR_UNSUPPORTED);
}

int main(void) {
  a_callers_seed_and_raw_samples_fill_no_slot();
  a_protected_keys_context_serves_no_other_function();
  a_digest_can_become_a_key();
  no_call_writes_past_its_output();
  a_number_that_names_no_function_is_refused();
}
