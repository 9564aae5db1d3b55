#include "kt_vault.h"

#include <string.h>

#include "kt_aes_job.h"
#include "kt_hash_job.h"
#include "kt_key_regs.h"
#include "kt_random.h"

// Where the parts of a wrapped key begin. The tag follows the key.
enum { kPolicyAt = 4, kIvAt = 8, kKeyAt = 20, kIvBytes = kKeyAt - kIvAt, kTagBytes = 16 };

static const uint8_t kMagic[kPolicyAt] = {'K', 'T', 'W', 1};

static uint8_t *put_big_endian(uint8_t *to, uint32_t value) {
  for (int shift = 24; shift >= 0; shift -= 8) *to++ = (uint8_t)(value >> shift);
  return to;
}

// The tile writes the policy over the first four bytes of the AAD. The magic follows them.
static kt_job_t gcm_job(const kt_key_t *wrapping, bool unwrap, const uint8_t *wrapped,
                        size_t key_bytes, uint8_t aad[8]) {
  memcpy(aad + 4, kMagic, sizeof kMagic);
  const kt_aes_message_t message = {.aad = aad,
                                    .aad_bytes = 8,
                                    .tag = (uint8_t *)wrapped + kKeyAt + key_bytes,
                                    .tag_bytes = kTagBytes};
  return kt_aes_job(wrapping->command, unwrap, &message);
}

static kt_error_t run_aes(const kt_key_t *key, const kt_job_t *job) {
  return kt_job_run(kt_engine_base(key->tile, KT_ENGINE_AES), *job);
}

kt_error_t kt_key_wrap(const kt_key_t *wrapping, const kt_key_t *key, void *wrapped, size_t room) {
  const uint32_t policy = kt_key_policy(key) & ~KT_KEY_REGS__POLICY__LOCKED_bm;
  if (!policy) return KT_ERROR_SLOT;
  if (wrapping->purpose != KT_PURPOSE_WRAP) return KT_ERROR_POLICY;
  if (room < key->bytes + KT_WRAP_OVERHEAD) return KT_ERROR_LENGTH;

  uint8_t *out = memcpy(wrapped, kMagic, sizeof kMagic), aad[8] = {0};
  for (int i = 0; i < 4; i++) out[kPolicyAt + i] = (uint8_t)(policy >> 8 * i);

  // Software may read the IV, but cannot choose it or use it twice.
  kt_key_t iv;
  kt_error_t error =
      kt_key_generate(&iv, wrapping->tile, KT_PURPOSE_NONCE, KT_EXPORTABLE, kIvBytes);
  if (!error) error = kt_key_export(&iv, out + kIvAt, kIvBytes);
  if (!error) {
    kt_job_t job = gcm_job(wrapping, false, out, key->bytes, aad);
    job.slots =
        KT_PUT(KT_JOB_REGS__SLOTS__SOURCE, key->slot) | KT_PUT(KT_JOB_REGS__SLOTS__TOKEN, iv.slot);
    job.in[KT_AES_IN_IV].place = KT_PLACE_TOKEN;
    job.in[KT_AES_IN_DATA].place = KT_PLACE_SLOT;
    job.out[KT_AES_OUT_DATA] = (kt_operand_t){.data = out + kKeyAt, .bytes = key->bytes};
    error = run_aes(wrapping, &job);
  }
  if (error) kt_key_erase(&iv);
  return error;
}

static kt_error_t unwrap_into(const kt_key_t *key, const kt_key_t *wrapping, const uint8_t *wrapped,
                              uint32_t policy) {
  uint8_t aad[8] = {0};
  kt_job_t job = gcm_job(wrapping, true, wrapped, key->bytes, aad);
  job.slots = kt_key_as_sink(key) |
              KT_PUT(KT_JOB_REGS__SLOTS__SINK_UNSEEN, KT_GET(KT_KEY_REGS__POLICY__UNSEEN, policy));
  job.in[KT_AES_IN_IV] = (kt_operand_t){.data = wrapped + kIvAt, .bytes = kIvBytes};
  job.in[KT_AES_IN_DATA] = (kt_operand_t){.data = wrapped + kKeyAt, .bytes = key->bytes};
  job.out[KT_AES_OUT_DATA] = (kt_operand_t){.bytes = key->bytes, .place = KT_PLACE_SLOT};
  return run_aes(wrapping, &job);
}

kt_error_t kt_key_unwrap(kt_key_t *key, const kt_key_t *wrapping, const void *wrapped,
                         size_t bytes) {
  const uint8_t *in = wrapped;
  key->tile = wrapping->tile;
  if (wrapping->purpose != KT_PURPOSE_WRAP) return kt_key_settle(key, KT_ERROR_POLICY);
  if (bytes <= KT_WRAP_OVERHEAD) return kt_key_settle(key, KT_ERROR_LENGTH);
  if (memcmp(in, kMagic, sizeof kMagic) != 0) return kt_key_settle(key, KT_ERROR_FORMAT);

  uint32_t policy = 0;
  for (int i = 0; i < 4; i++) policy |= (uint32_t)in[kPolicyAt + i] << 8 * i;
  kt_error_t error =
      kt_key_prepare(key, wrapping->tile, KT_GET(KT_KEY_REGS__POLICY__PURPOSE, policy),
                     KT_GET(KT_KEY_REGS__POLICY__EXPORTABLE, policy), bytes - KT_WRAP_OVERHEAD);
  if (!error) error = unwrap_into(key, wrapping, in, policy);

  // The tile has checked the policy that the slot got. The stored one must be the same.
  if (!error && kt_key_policy(key) != policy) {
    kt_key_erase(key);
    error = KT_ERROR_TAG;
  }
  return kt_key_settle(key, error);
}

kt_error_t kt_key_derive(kt_key_t *key, const kt_key_t *parent, const kt_derivation_t *derivation) {
  key->tile = parent->tile;
  if (parent->purpose != KT_PURPOSE_DERIVE) return kt_key_settle(key, KT_ERROR_POLICY);
  if (derivation->bytes > 64) return kt_key_settle(key, KT_ERROR_KEY_LENGTH);
  if (derivation->label_bytes > KT_DERIVE_TEXT_BYTES ||
      derivation->context_bytes > KT_DERIVE_TEXT_BYTES - derivation->label_bytes ||
      memchr(derivation->label, 0, derivation->label_bytes)) {
    return kt_key_settle(key, KT_ERROR_LENGTH);
  }
  const kt_error_t error = kt_key_prepare(key, parent->tile, derivation->purpose,
                                          derivation->protection, derivation->bytes);
  if (error) return error;

  // The policy, which the tile fills in; the counter; the label; zero; the context; the bits.
  uint8_t input[4 + 4 + KT_DERIVE_TEXT_BYTES + 1 + 4];
  uint8_t *end = put_big_endian(put_big_endian(input, 0), 1);
  end =
      (uint8_t *)memcpy(end, derivation->label, derivation->label_bytes) + derivation->label_bytes;
  *end++ = 0;
  memcpy(end, derivation->context, derivation->context_bytes);
  end = put_big_endian(end + derivation->context_bytes, 8 * key->bytes);

  kt_job_t job = kt_hash_job(parent->command | kt_hash_options(KT_HASH_SHA512), input, end - input,
                             false, NULL, key->bytes);
  job.slots = kt_key_as_sink(key);
  job.out[KT_HASH_OUT_DIGEST].place = KT_PLACE_SLOT;
  return kt_key_settle(key, kt_job_run(kt_engine_base(parent->tile, KT_ENGINE_HASH), job));
}
