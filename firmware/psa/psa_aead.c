// AES-GCM and AES-CCM.
#include "kt_psa.h"

enum { kBlock = KT_AES_BLOCK_BYTES };

// A bit for each length of tag that a mode has.
enum { kGcmTags = 0x1f110, kCcmTags = 0x15550 };

KT_INLINE psa_status_t choose(psa_key_id_t id, psa_algorithm_t alg, kt_direction_t direction,
                              kt_psa_key_t **key) {
  if (!PSA_ALG_IS_AEAD(alg)) return PSA_ERROR_INVALID_ARGUMENT;
  TRY(kt_psa_use(id, direction == KT_ENCRYPT ? PSA_KEY_USAGE_ENCRYPT : PSA_KEY_USAGE_DECRYPT, alg,
                 key));
  const kt_purpose_t mode = (*key)->purpose;
  if (mode != KT_PURPOSE_AES_GCM && mode != KT_PURPOSE_AES_CCM) return PSA_ERROR_NOT_SUPPORTED;
  const size_t tag_bytes = PSA_ALG_AEAD_GET_TAG_LENGTH(alg);
  const uint32_t tags = mode == KT_PURPOSE_AES_GCM ? kGcmTags : kCcmTags;
  return tag_bytes <= kBlock && tags >> tag_bytes & 1 ? PSA_SUCCESS : PSA_ERROR_INVALID_ARGUMENT;
}

psa_status_t psa_aead_encrypt(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *nonce,
                              size_t nonce_bytes, const uint8_t *aad, size_t aad_bytes,
                              const uint8_t *input, size_t bytes, uint8_t *output, size_t room,
                              size_t *written) {
  *written = 0;
  kt_psa_key_t *key;
  TRY(choose(id, alg, KT_ENCRYPT, &key));
  const size_t tag_bytes = PSA_ALG_AEAD_GET_TAG_LENGTH(alg);
  if (room < tag_bytes || room - tag_bytes < bytes) return PSA_ERROR_BUFFER_TOO_SMALL;
  input = kt_psa_line_up(output, input, bytes);
  const kt_aes_message_t message = {nonce, nonce_bytes,    aad,      aad_bytes, input, output,
                                    bytes, output + bytes, tag_bytes};
  TRY(kt_psa_status(kt_aes_encrypt(&key->slot, &message)));
  *written = bytes + tag_bytes;
  return PSA_SUCCESS;
}

psa_status_t psa_aead_decrypt(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *nonce,
                              size_t nonce_bytes, const uint8_t *aad, size_t aad_bytes,
                              const uint8_t *input, size_t input_bytes, uint8_t *output,
                              size_t room, size_t *written) {
  *written = 0;
  kt_psa_key_t *key;
  TRY(choose(id, alg, KT_DECRYPT, &key));
  const size_t tag_bytes = PSA_ALG_AEAD_GET_TAG_LENGTH(alg), bytes = input_bytes - tag_bytes;
  if (input_bytes < tag_bytes) return PSA_ERROR_INVALID_ARGUMENT;
  if (room < bytes) return PSA_ERROR_BUFFER_TOO_SMALL;

  uint8_t spare[kBlock], *tag = (uint8_t *)input + bytes;
  if ((uintptr_t)output - (uintptr_t)input - 1 < input_bytes) {  // It may overwrite the tag.
    tag = memcpy(spare, tag, tag_bytes);
    input = kt_psa_line_up(output, input, bytes);
  }
  const kt_aes_message_t message = {nonce,  nonce_bytes, aad, aad_bytes, input,
                                    output, bytes,       tag, tag_bytes};
  TRY(kt_psa_status(kt_aes_decrypt(&key->slot, &message)));
  *written = bytes;
  return PSA_SUCCESS;
}

psa_status_t psa_aead_abort(psa_aead_operation_t *operation) {
  kt_psa_bound(&operation->binding);
  if (operation->started) kt_aes_abort(&operation->stream);
  memset(operation, 0, offsetof(psa_aead_operation_t, stream));
  return PSA_SUCCESS;
}

static psa_status_t end(psa_aead_operation_t *operation, psa_status_t status) {
  psa_aead_abort(operation);
  return status;
}

static psa_status_t go_on(psa_aead_operation_t *operation, kt_error_t error) {
  return error ? end(operation, kt_psa_failure(error)) : PSA_SUCCESS;
}

static bool is_ccm(const psa_aead_operation_t *operation) {
  return operation->binding.key.purpose == KT_PURPOSE_AES_CCM;
}

static psa_status_t setup(psa_aead_operation_t *operation, psa_key_id_t id, psa_algorithm_t alg,
                          kt_direction_t direction) {
  if (operation->plan.tag_bytes) return end(operation, PSA_ERROR_BAD_STATE);
  kt_psa_key_t *key;
  TRY(choose(id, alg, direction, &key));
  operation->plan =
      (kt_aes_plan_t){.direction = direction, .tag_bytes = PSA_ALG_AEAD_GET_TAG_LENGTH(alg)};
  kt_psa_bind(&operation->binding, &key->slot);
  return PSA_SUCCESS;
}

psa_status_t psa_aead_encrypt_setup(psa_aead_operation_t *operation, psa_key_id_t id,
                                    psa_algorithm_t alg) {
  return setup(operation, id, alg, KT_ENCRYPT);
}

psa_status_t psa_aead_decrypt_setup(psa_aead_operation_t *operation, psa_key_id_t id,
                                    psa_algorithm_t alg) {
  return setup(operation, id, alg, KT_DECRYPT);
}

// GCM starts once it has its nonce, and CCM once it has its lengths too, in either order.
static psa_status_t start_if_ready(psa_aead_operation_t *operation) {
  if (operation->started || !operation->plan.iv_bytes ||
      (is_ccm(operation) && !operation->has_lengths))
    return PSA_SUCCESS;
  operation->started = true;
  return go_on(operation,
               kt_aes_start(&operation->stream, &operation->binding.key, &operation->plan));
}

psa_status_t psa_aead_set_lengths(psa_aead_operation_t *operation, size_t aad_bytes, size_t bytes) {
  if (!kt_psa_bound(&operation->binding) || operation->has_lengths || operation->has_input)
    return end(operation, PSA_ERROR_BAD_STATE);
  operation->plan.aad_bytes = aad_bytes;
  operation->plan.bytes = bytes;
  operation->has_lengths = true;
  return start_if_ready(operation);
}

psa_status_t psa_aead_set_nonce(psa_aead_operation_t *operation, const uint8_t *nonce,
                                size_t bytes) {
  if (!kt_psa_bound(&operation->binding) || operation->plan.iv_bytes)
    return end(operation, PSA_ERROR_BAD_STATE);
  if (is_ccm(operation) ? bytes < 7 || bytes > sizeof operation->nonce : !bytes)
    return end(operation, PSA_ERROR_INVALID_ARGUMENT);
  operation->plan.iv = is_ccm(operation) ? memcpy(operation->nonce, nonce, bytes) : nonce;
  operation->plan.iv_bytes = bytes;
  return start_if_ready(operation);
}

psa_status_t psa_aead_generate_nonce(psa_aead_operation_t *operation, uint8_t *nonce, size_t room,
                                     size_t *written) {
  *written = 0;
  if (!kt_psa_bound(&operation->binding) || operation->plan.iv_bytes ||
      operation->plan.direction == KT_DECRYPT)
    return end(operation, PSA_ERROR_BAD_STATE);
  const size_t bytes =
      PSA_AEAD_NONCE_LENGTH(PSA_KEY_TYPE_AES, is_ccm(operation) ? PSA_ALG_CCM : PSA_ALG_GCM);
  if (room < bytes) return end(operation, PSA_ERROR_BUFFER_TOO_SMALL);
  TRY(go_on(operation, kt_random(kt_psa_tile, nonce, bytes)));
  TRY(psa_aead_set_nonce(operation, nonce, bytes));
  *written = bytes;
  return PSA_SUCCESS;
}

static bool takes_input(psa_aead_operation_t *operation) {
  return operation->has_input = operation->started && kt_psa_bound(&operation->binding);
}

psa_status_t psa_aead_update_ad(psa_aead_operation_t *operation, const uint8_t *aad, size_t bytes) {
  if (!takes_input(operation) || operation->in_text) return end(operation, PSA_ERROR_BAD_STATE);
  operation->aad_bytes += bytes;
  if (operation->has_lengths && operation->aad_bytes > operation->plan.aad_bytes)
    return end(operation, PSA_ERROR_INVALID_ARGUMENT);
  return go_on(operation, kt_aes_update_aad(&operation->stream, aad, bytes));
}

psa_status_t psa_aead_update(psa_aead_operation_t *operation, const uint8_t *input, size_t bytes,
                             uint8_t *output, size_t room, size_t *written) {
  *written = 0;
  if (!takes_input(operation)) return end(operation, PSA_ERROR_BAD_STATE);
  const size_t ready = (operation->bytes % kBlock + bytes) / kBlock * kBlock;
  operation->in_text = true;
  operation->bytes += bytes;
  if (operation->has_lengths && (operation->aad_bytes != operation->plan.aad_bytes ||
                                 operation->bytes > operation->plan.bytes))
    return end(operation, PSA_ERROR_INVALID_ARGUMENT);
  if (room < ready) return end(operation, PSA_ERROR_BUFFER_TOO_SMALL);
  return go_on(operation, kt_aes_update(&operation->stream, input, bytes, output, written));
}

static psa_status_t may_finish(psa_aead_operation_t *operation, kt_direction_t direction,
                               size_t room) {
  if (!takes_input(operation) || operation->plan.direction != direction)
    return end(operation, PSA_ERROR_BAD_STATE);
  if (operation->has_lengths && (operation->aad_bytes != operation->plan.aad_bytes ||
                                 operation->bytes != operation->plan.bytes))
    return end(operation, PSA_ERROR_INVALID_ARGUMENT);
  return room < operation->bytes % kBlock ? end(operation, PSA_ERROR_BUFFER_TOO_SMALL)
                                          : PSA_SUCCESS;
}

psa_status_t psa_aead_finish(psa_aead_operation_t *operation, uint8_t *output, size_t room,
                             size_t *written, uint8_t *tag, size_t tag_room, size_t *tag_written) {
  *written = *tag_written = 0;
  TRY(may_finish(operation, KT_ENCRYPT, room));
  const size_t tag_bytes = operation->plan.tag_bytes;
  if (tag_room < tag_bytes) return end(operation, PSA_ERROR_BUFFER_TOO_SMALL);
  TRY(go_on(operation, kt_aes_finish(&operation->stream, output, written, tag, tag_bytes)));
  *tag_written = tag_bytes;
  return psa_aead_abort(operation);
}

psa_status_t psa_aead_verify(psa_aead_operation_t *operation, uint8_t *output, size_t room,
                             size_t *written, const uint8_t *tag, size_t tag_bytes) {
  *written = 0;
  TRY(may_finish(operation, KT_DECRYPT, room));
  if (tag_bytes != operation->plan.tag_bytes) return end(operation, PSA_ERROR_INVALID_SIGNATURE);
  return end(operation, kt_psa_status(kt_aes_finish(&operation->stream, output, written,
                                                    (uint8_t *)tag, tag_bytes)));
}
