// A derivation's output: HKDF (RFC 5869), TLS 1.2's PRF (RFC 5246) and PBKDF2 (RFC 8018).
#include "kt_psa_derivation.h"

psa_status_t kt_psa_prf(derivation_t *derivation, const uint8_t *message, size_t bytes,
                        uint8_t *mac) {
  const kt_hash_t hash = derivation->hash;
  const size_t length = kt_hash_digest_bytes(hash);
  if (!derivation->in_slot)
    return kt_psa_status(kt_hmac_with(kt_psa_tile, derivation->secret, derivation->secret_bytes,
                                      hash, message, bytes, mac, length));
  if (!kt_psa_bound(&derivation->binding)) return PSA_ERROR_BAD_STATE;
  return kt_psa_status(kt_hmac(&derivation->binding.key, hash, message, bytes, mac, length));
}

static psa_status_t next_block(derivation_t *derivation, size_t length) {
  const psa_algorithm_t kdf = kt_psa_kdf(derivation);
  const uint32_t number = ++derivation->blocks;
  const size_t bytes = derivation->text_bytes;
  uint8_t *text = kt_psa_text(derivation), *chain = text - length, *block = derivation->block;

  if (PSA_ALG_IS_HKDF_EXTRACT(kdf)) return PSA_SUCCESS;  // The extraction has left it there.
  if (PSA_ALG_IS_TLS12_PRF(kdf)) {
    TRY(kt_psa_prf(derivation, number == 1 ? text : chain, number == 1 ? bytes : length, chain));
    return kt_psa_prf(derivation, chain, length + bytes, block);
  }
  if (PSA_ALG_IS_PBKDF2_HMAC(kdf)) {
    for (int i = 0; i < 4; i++) text[bytes + i] = (uint8_t)(number >> 8 * (3 - i));
    memset(block, 0, length);
    for (uint32_t round = 0; round < derivation->cost; round++) {
      TRY(kt_psa_prf(derivation, round ? chain : text, round ? length : bytes + 4, chain));
      for (size_t i = 0; i < length; i++) block[i] ^= chain[i];
    }
    return PSA_SUCCESS;
  }
  const size_t chained = number == 1 ? 0 : length;
  memcpy(chain, block, chained);
  text[bytes] = (uint8_t)number;
  return kt_psa_prf(derivation, text - chained, chained + bytes + 1, block);
}

// Running out of capacity is the one error that leaves the derivation active.
static psa_status_t reserve(derivation_t *derivation, size_t bytes) {
  if (!kt_psa_has_inputs(derivation))
    return kt_psa_derivation_outcome(derivation, PSA_ERROR_BAD_STATE);
  const bool enough = derivation->capacity && bytes <= derivation->capacity;
  derivation->capacity = enough ? derivation->capacity - bytes : 0;
  return enough ? PSA_SUCCESS : PSA_ERROR_INSUFFICIENT_DATA;
}

static psa_status_t read(derivation_t *derivation, uint8_t *output, size_t bytes) {
  const size_t length = kt_hash_digest_bytes(derivation->hash);
  for (size_t done = 0, taken; done < bytes; done += taken) {
    if (!derivation->unread_bytes) {
      const psa_status_t status =
          kt_psa_derivation_outcome(derivation, next_block(derivation, length));
      if (status) {
        kt_wipe(output, done);
        return status;
      }
      derivation->unread_bytes = length;
    }
    taken = bytes - done < derivation->unread_bytes ? bytes - done : derivation->unread_bytes;
    memcpy(output + done, derivation->block + length - derivation->unread_bytes, taken);
    derivation->unread_bytes -= taken;
  }
  return PSA_SUCCESS;
}

psa_status_t psa_key_derivation_output_bytes(derivation_t *derivation, uint8_t *output,
                                             size_t bytes) {
  if (derivation->only_verifies)
    return kt_psa_derivation_outcome(derivation, PSA_ERROR_NOT_PERMITTED);
  TRY(reserve(derivation, bytes));
  return read(derivation, output, bytes);
}

psa_status_t psa_key_derivation_verify_bytes(derivation_t *derivation, const uint8_t *expected,
                                             size_t bytes) {
  TRY(reserve(derivation, bytes));
  uint8_t part[PSA_HASH_MAX_SIZE];
  psa_status_t status = PSA_SUCCESS, verdict = PSA_SUCCESS;
  for (size_t done = 0; done < bytes && !status; done += sizeof part) {
    const size_t length = bytes - done < sizeof part ? bytes - done : sizeof part;
    status = read(derivation, part, length);
    if (!status) verdict |= kt_psa_compare(part, expected + done, length);
  }
  kt_wipe(part, sizeof part);
  return status ? status : verdict;
}

psa_status_t psa_key_derivation_verify_key(derivation_t *derivation, psa_key_id_t id) {
  kt_psa_key_t *key;
  TRY(kt_psa_use(id, PSA_KEY_USAGE_VERIFY_DERIVATION, derivation->alg, &key));
  if (key->attributes.type != PSA_KEY_TYPE_PASSWORD_HASH) return PSA_ERROR_INVALID_ARGUMENT;
  if (key->slot.protection == KT_PROTECTED) return PSA_ERROR_NOT_SUPPORTED;
  uint8_t expected[KT_SLOT_BYTES];
  psa_status_t status = kt_psa_status(kt_key_export(&key->slot, expected, sizeof expected));
  if (!status) status = psa_key_derivation_verify_bytes(derivation, expected, key->slot.bytes);
  kt_wipe(expected, sizeof expected);
  return status;
}

// FIPS 186-4, B.4.2: the key is the candidate plus one. Importing it shows whether it is in range.
static void candidate_to_scalar(uint8_t *scalar, size_t bits) {
  scalar[0] &= 0xff >> (-bits % 8);
  for (size_t i = PSA_BITS_TO_BYTES(bits), carry = 1; i--; carry >>= 8)
    scalar[i] = carry += scalar[i];
}

psa_status_t psa_key_derivation_output_key(const psa_key_attributes_t *attributes,
                                           derivation_t *derivation, psa_key_id_t *id) {
  *id = PSA_KEY_ID_NULL;
  if (!attributes->bits || PSA_KEY_TYPE_IS_PUBLIC_KEY(attributes->type))
    return PSA_ERROR_INVALID_ARGUMENT;
  if (!derivation->alg) return PSA_ERROR_BAD_STATE;
  if (!derivation->from_key) return PSA_ERROR_NOT_PERMITTED;
  kt_psa_key_t key;
  TRY(kt_psa_describe(&key, attributes, attributes->bits));

  const size_t bytes = PSA_BITS_TO_BYTES(attributes->bits);
  const bool weierstrass = kt_point_bytes(key.purpose) > bytes;
  uint8_t secret[KT_SLOT_BYTES];
  psa_status_t status;
  do {
    status = psa_key_derivation_output_bytes(derivation, secret, bytes);
    if (status) break;
    if (weierstrass) candidate_to_scalar(secret, attributes->bits);
    status = psa_import_key(attributes, secret, bytes, id);
  } while (weierstrass && status == PSA_ERROR_INVALID_ARGUMENT);
  kt_wipe(secret, bytes);
  return status;
}
