// HMAC and CMAC. The engines check a MAC themselves, so the right one never leaves the tile.
#include "kt_psa.h"

enum { kShortestMac = 4 };

typedef struct {
  const kt_key_t *slot;
  bool is_hmac;
  kt_hash_t hash;
  size_t bytes;
} mac_t;

KT_INLINE psa_status_t choose(mac_t *mac, psa_key_id_t id, psa_key_usage_t usage,
                              psa_algorithm_t alg) {
  kt_psa_key_t *key;
  TRY(kt_psa_use(id, usage, alg, &key));
  *mac = (mac_t){.slot = &key->slot, .is_hmac = PSA_ALG_IS_HMAC(alg), .bytes = KT_AES_BLOCK_BYTES};
  if (!PSA_ALG_IS_MAC(alg) ||
      key->attributes.type != (mac->is_hmac ? PSA_KEY_TYPE_HMAC : PSA_KEY_TYPE_AES))
    return PSA_ERROR_INVALID_ARGUMENT;
  if (mac->is_hmac) {
    TRY(kt_psa_hash_of(alg, &mac->hash));
    mac->bytes = kt_psa_digest_bytes(mac->hash);
  } else if (key->purpose != KT_PURPOSE_AES_CMAC) {
    return PSA_ERROR_NOT_SUPPORTED;
  }
  const size_t cut = PSA_MAC_TRUNCATED_LENGTH(alg);
  if (cut > mac->bytes) return PSA_ERROR_INVALID_ARGUMENT;
  if (cut) mac->bytes = cut;
  return mac->bytes < kShortestMac ? PSA_ERROR_NOT_SUPPORTED : PSA_SUCCESS;
}

#define CMAC_OF(text, length, mac, mac_bytes) \
  &(kt_aes_message_t){.input = text, .bytes = length, .tag = (void *)mac, .tag_bytes = mac_bytes}

psa_status_t psa_mac_compute(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                             size_t bytes, uint8_t *tag, size_t room, size_t *written) {
  *written = 0;
  mac_t mac;
  TRY(choose(&mac, id, PSA_KEY_USAGE_SIGN_MESSAGE, alg));
  if (room < mac.bytes) return PSA_ERROR_BUFFER_TOO_SMALL;
  TRY(kt_psa_status(mac.is_hmac ? kt_hmac(mac.slot, mac.hash, input, bytes, tag, mac.bytes)
                                : kt_aes_encrypt(mac.slot, CMAC_OF(input, bytes, tag, mac.bytes))));
  *written = mac.bytes;
  return PSA_SUCCESS;
}

psa_status_t psa_mac_verify(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                            size_t bytes, const uint8_t *tag, size_t tag_bytes) {
  mac_t mac;
  TRY(choose(&mac, id, PSA_KEY_USAGE_VERIFY_MESSAGE, alg));
  if (tag_bytes != mac.bytes) return PSA_ERROR_INVALID_SIGNATURE;
  return kt_psa_status(mac.is_hmac
                           ? kt_hmac_verify(mac.slot, mac.hash, input, bytes, tag, tag_bytes)
                           : kt_aes_decrypt(mac.slot, CMAC_OF(input, bytes, tag, tag_bytes)));
}

psa_status_t psa_mac_abort(psa_mac_operation_t *operation) {
  if (!operation->bytes) return PSA_SUCCESS;
  kt_psa_bound(&operation->binding);
  operation->is_hmac ? kt_hash_abort(&operation->hmac) : kt_aes_abort(&operation->cmac);
  operation->bytes = 0;
  return PSA_SUCCESS;
}

static psa_status_t end(psa_mac_operation_t *operation, psa_status_t status) {
  psa_mac_abort(operation);
  return status;
}

static bool active(psa_mac_operation_t *operation) {
  return operation->bytes && kt_psa_bound(&operation->binding);
}

static psa_status_t setup(psa_mac_operation_t *operation, psa_key_id_t id, psa_algorithm_t alg,
                          bool verifies) {
  if (operation->bytes) return end(operation, PSA_ERROR_BAD_STATE);
  mac_t mac;
  TRY(choose(&mac, id, verifies ? PSA_KEY_USAGE_VERIFY_MESSAGE : PSA_KEY_USAGE_SIGN_MESSAGE, alg));
  kt_psa_bind(&operation->binding, mac.slot);
  const kt_key_t *key = &operation->binding.key;
  const kt_aes_plan_t plan = {.direction = verifies ? KT_DECRYPT : KT_ENCRYPT};
  TRY(kt_psa_status(mac.is_hmac ? kt_hmac_start(&operation->hmac, key, mac.hash)
                                : kt_aes_start(&operation->cmac, key, &plan)));
  operation->bytes = mac.bytes;
  operation->verifies = verifies;
  operation->is_hmac = mac.is_hmac;
  return PSA_SUCCESS;
}

psa_status_t psa_mac_sign_setup(psa_mac_operation_t *operation, psa_key_id_t id,
                                psa_algorithm_t alg) {
  return setup(operation, id, alg, false);
}

psa_status_t psa_mac_verify_setup(psa_mac_operation_t *operation, psa_key_id_t id,
                                  psa_algorithm_t alg) {
  return setup(operation, id, alg, true);
}

psa_status_t psa_mac_update(psa_mac_operation_t *operation, const uint8_t *input, size_t bytes) {
  if (!active(operation)) return end(operation, PSA_ERROR_BAD_STATE);
  const kt_error_t error = operation->is_hmac
                               ? kt_hash_update(&operation->hmac, input, bytes)
                               : kt_aes_update(&operation->cmac, input, bytes, NULL, &(size_t){0});
  return error ? end(operation, kt_psa_failure(error)) : PSA_SUCCESS;
}

static psa_status_t finish(psa_mac_operation_t *operation, uint8_t *tag) {
  const size_t bytes = operation->bytes;
  const kt_error_t error = !operation->is_hmac
                               ? kt_aes_finish(&operation->cmac, NULL, &(size_t){0}, tag, bytes)
                           : operation->verifies ? kt_hash_verify(&operation->hmac, tag, bytes)
                                                 : kt_hash_finish(&operation->hmac, tag, bytes);
  return end(operation, kt_psa_status(error));
}

psa_status_t psa_mac_sign_finish(psa_mac_operation_t *operation, uint8_t *tag, size_t room,
                                 size_t *written) {
  *written = 0;
  const size_t bytes = operation->bytes;
  if (!active(operation) || operation->verifies) return end(operation, PSA_ERROR_BAD_STATE);
  if (room < bytes) return end(operation, PSA_ERROR_BUFFER_TOO_SMALL);
  TRY(finish(operation, tag));
  *written = bytes;
  return PSA_SUCCESS;
}

psa_status_t psa_mac_verify_finish(psa_mac_operation_t *operation, const uint8_t *tag,
                                   size_t tag_bytes) {
  if (!active(operation) || !operation->verifies) return end(operation, PSA_ERROR_BAD_STATE);
  if (tag_bytes != operation->bytes) return end(operation, PSA_ERROR_INVALID_SIGNATURE);
  return finish(operation, (uint8_t *)tag);
}
