// Signatures and key agreement.
#include "kt_psa.h"

// What the engine signs: a digest for ECDSA, and the message itself for Ed25519.
typedef struct {
  kt_psa_key_t *key;
  const uint8_t *data;
  size_t bytes;
  uint8_t digest[PSA_HASH_MAX_SIZE];
} signed_t;

static psa_status_t prepare(signed_t *text, psa_key_id_t id, psa_key_usage_t usage,
                            psa_algorithm_t alg, const uint8_t *input, size_t bytes) {
  const bool is_message = usage & (PSA_KEY_USAGE_SIGN_MESSAGE | PSA_KEY_USAGE_VERIFY_MESSAGE);
  if (!(is_message ? PSA_ALG_IS_SIGN_MESSAGE(alg) : PSA_ALG_IS_SIGN_HASH(alg)))
    return PSA_ERROR_INVALID_ARGUMENT;
  TRY(kt_psa_use(id, usage, alg, &text->key));
  text->data = input;
  text->bytes = bytes;

  const kt_purpose_t purpose = text->key->purpose;
  if (alg == PSA_ALG_PURE_EDDSA)
    return purpose == KT_PURPOSE_ED25519 ? PSA_SUCCESS : PSA_ERROR_INVALID_ARGUMENT;
  if (!PSA_ALG_IS_ECDSA(alg)) return PSA_ERROR_NOT_SUPPORTED;
  if (purpose < KT_PURPOSE_ECDSA_P256 || purpose > KT_PURPOSE_ECDSA_SECP256K1)
    return PSA_ERROR_INVALID_ARGUMENT;
  if (!is_message)
    return alg == PSA_ALG_ECDSA_ANY || bytes == PSA_HASH_LENGTH(alg) ? PSA_SUCCESS
                                                                     : PSA_ERROR_INVALID_ARGUMENT;
  text->data = text->digest;
  return psa_hash_compute(PSA_ALG_GET_HASH(alg), input, bytes, text->digest, sizeof text->digest,
                          &text->bytes);
}

static psa_status_t sign(psa_key_id_t id, psa_key_usage_t usage, psa_algorithm_t alg,
                         const uint8_t *input, size_t bytes, uint8_t *signature, size_t room,
                         size_t *written) {
  *written = 0;
  signed_t text;
  TRY(prepare(&text, id, usage, alg, input, bytes));
  const kt_key_t *key = &text.key->slot;
  if (!key->purpose) return PSA_ERROR_INVALID_ARGUMENT;
  if (room < 2 * key->bytes) return PSA_ERROR_BUFFER_TOO_SMALL;
  if (PSA_ALG_IS_DETERMINISTIC_ECDSA(alg)) {
    // RFC 6979 hashes the key, and the tile lets nobody choose a protected key's k.
    if (key->protection == KT_PROTECTED) return PSA_ERROR_NOT_SUPPORTED;
    kt_hash_t hash;
    TRY(kt_psa_hash_of(alg, &hash));
    TRY(kt_psa_status(
        kt_ecdsa_sign_deterministic(key, hash, text.data, text.bytes, signature, room)));
  } else {
    TRY(kt_psa_status(kt_pubkey_sign(key, text.data, text.bytes, signature, room)));
  }
  *written = 2 * key->bytes;
  return PSA_SUCCESS;
}

static psa_status_t verify(psa_key_id_t id, psa_key_usage_t usage, psa_algorithm_t alg,
                           const uint8_t *input, size_t bytes, const uint8_t *signature,
                           size_t signature_bytes) {
  signed_t text;
  TRY(prepare(&text, id, usage, alg, input, bytes));
  const kt_purpose_t purpose = text.key->purpose;
  const kt_point_t signer = {kt_psa_tile, purpose, text.key->point, kt_point_bytes(purpose)};
  return kt_psa_status((purpose == KT_PURPOSE_ED25519 ? kt_ed25519_verify : kt_pubkey_verify)(
      &signer, text.data, text.bytes, signature, signature_bytes));
}

psa_status_t psa_sign_message(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                              size_t bytes, uint8_t *signature, size_t room, size_t *written) {
  return sign(id, PSA_KEY_USAGE_SIGN_MESSAGE, alg, input, bytes, signature, room, written);
}

psa_status_t psa_sign_hash(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *digest,
                           size_t bytes, uint8_t *signature, size_t room, size_t *written) {
  return sign(id, PSA_KEY_USAGE_SIGN_HASH, alg, digest, bytes, signature, room, written);
}

psa_status_t psa_verify_message(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                                size_t bytes, const uint8_t *signature, size_t signature_bytes) {
  return verify(id, PSA_KEY_USAGE_VERIFY_MESSAGE, alg, input, bytes, signature, signature_bytes);
}

psa_status_t psa_verify_hash(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *digest,
                             size_t bytes, const uint8_t *signature, size_t signature_bytes) {
  return verify(id, PSA_KEY_USAGE_VERIFY_HASH, alg, digest, bytes, signature, signature_bytes);
}

psa_status_t kt_psa_agreeing(psa_key_id_t id, psa_algorithm_t alg, size_t peer_bytes,
                             kt_psa_key_t **key) {
  if (!PSA_ALG_IS_KEY_AGREEMENT(alg)) return PSA_ERROR_INVALID_ARGUMENT;
  TRY(kt_psa_use(id, PSA_KEY_USAGE_DERIVE, alg, key));
  if (PSA_ALG_KEY_AGREEMENT_GET_BASE(alg) != PSA_ALG_ECDH) return PSA_ERROR_NOT_SUPPORTED;
  const kt_purpose_t purpose = (*key)->slot.purpose;
  const bool agrees = purpose >= KT_PURPOSE_ECDH_P256 && purpose <= KT_PURPOSE_X25519;
  return agrees && peer_bytes == kt_point_bytes(purpose) ? PSA_SUCCESS : PSA_ERROR_INVALID_ARGUMENT;
}

psa_status_t psa_raw_key_agreement(psa_algorithm_t alg, psa_key_id_t id, const uint8_t *peer,
                                   size_t peer_bytes, uint8_t *secret, size_t room,
                                   size_t *written) {
  *written = 0;
  if (!PSA_ALG_IS_RAW_KEY_AGREEMENT(alg)) return PSA_ERROR_INVALID_ARGUMENT;
  kt_psa_key_t *key;
  TRY(kt_psa_agreeing(id, alg, peer_bytes, &key));
  if (key->slot.protection == KT_PROTECTED)
    return PSA_ERROR_NOT_SUPPORTED;  // It goes only to a slot.
  if (room < key->slot.bytes) return PSA_ERROR_BUFFER_TOO_SMALL;
  TRY(kt_psa_status(kt_pubkey_agree(&key->slot, peer, peer_bytes, secret, room)));
  *written = key->slot.bytes;
  return PSA_SUCCESS;
}

// No algorithm for these two runs here.
#pragma GCC diagnostic ignored "-Wunused-parameter"

psa_status_t psa_asymmetric_encrypt(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                                    size_t bytes, const uint8_t *salt, size_t salt_bytes,
                                    uint8_t *output, size_t room, size_t *written) {
  *written = 0;
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t psa_asymmetric_decrypt(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                                    size_t bytes, const uint8_t *salt, size_t salt_bytes,
                                    uint8_t *output, size_t room, size_t *written) {
  *written = 0;
  return PSA_ERROR_NOT_SUPPORTED;
}
