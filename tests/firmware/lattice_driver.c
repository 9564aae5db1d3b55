// The lattice driver by itself: room for outputs, handles after a failure, and a panic.
#include <assert.h>
#include <string.h>

#include "keytile.h"
#include "kt_job.h"
#include "kt_soc.h"

static uint8_t public_key[KT_LATTICE_PUBLIC_BYTES], signature[KT_MLDSA_SIGNATURE_BYTES + 2];
static uint8_t image[40000];

static void an_output_gets_its_length_and_no_more(const kt_key_t *seed) {
  const kt_lattice_key_t key = kt_lattice_seed(seed);
  const kt_mldsa_message_t message = {.data = image, .bytes = sizeof image};
  memset(signature, '?', sizeof signature);
  assert(kt_mldsa_sign(&key, &message, signature + 1, 4626) == KT_ERROR_LENGTH);
  assert(signature[1] == '?');
  assert(kt_mldsa_sign(&key, &message, signature + 1, 4628) == KT_OK);
  assert(signature[0] == '?' && signature[4628] == '?');
}

static kt_error_t verify_image(size_t context_bytes) {
  const kt_lattice_key_t signer = {KT_TILE, KT_PURPOSE_ML_DSA_87, public_key, 2592, NULL};
  const kt_mldsa_message_t message = {
      .data = image, .bytes = sizeof image, .context = image, .context_bytes = context_bytes};
  return kt_mldsa_verify(&signer, &message, signature + 1, 4627);
}

static void a_panic_ends_a_job_and_the_engine_works_again(const kt_key_t *seed) {
  const uintptr_t engine = kt_engine_base(KT_TILE, KT_ENGINE_LATTICE);
  const kt_job_t job = {.command = seed->command, .out[1] = {.data = image, .bytes = 2592}};
  assert(kt_job_start(engine, &job) == KT_OK);
  for (const uint32_t began = kt_cycles(); kt_cycles() - began < 1000;) continue;
  assert(kt_tile_panic(KT_TILE, KT_PANIC_PARTIAL) == KT_OK);
  assert(kt_job_wait(engine, 0) == KT_ERROR_PANIC);
  assert(kt_lattice_public(seed, image, 2592) == KT_ERROR_SLOT);
  assert(verify_image(0) == KT_OK);
}

int main(void) {
  kt_key_t seed, secret;
  assert(kt_lattice_generate(&seed, KT_TILE, KT_PURPOSE_HMAC, KT_PROTECTED) != KT_OK);
  assert(kt_lattice_public(&seed, public_key, sizeof public_key) == KT_ERROR_SLOT);
  assert(kt_lattice_generate(&seed, KT_TILE, KT_PURPOSE_ML_DSA_87, KT_PROTECTED) == KT_OK);
  assert(kt_lattice_public(&seed, public_key, 2591) == KT_ERROR_LENGTH);
  assert(kt_lattice_public(&seed, public_key, sizeof public_key) == KT_OK);

  const kt_lattice_key_t key = kt_lattice_seed(&seed);
  assert(kt_mlkem_decapsulate_key(&secret, KT_PURPOSE_AES_GCM, KT_PROTECTED, &key, image, 1568) ==
         KT_ERROR_POLICY);
  assert(secret.purpose == KT_PURPOSE_NONE);

  an_output_gets_its_length_and_no_more(&seed);
  assert(verify_image(1) == KT_ERROR_SIGNATURE && verify_image(256) == KT_ERROR_LENGTH);
  a_panic_ends_a_job_and_the_engine_works_again(&seed);
}
