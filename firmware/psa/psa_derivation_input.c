// Setting a derivation up, and its inputs.
#include "kt_psa_derivation.h"

psa_status_t psa_key_derivation_abort(derivation_t *derivation) {
  if (derivation->owns_slot) kt_psa_release(&derivation->binding.key);
  kt_wipe(derivation, sizeof *derivation);
  return PSA_SUCCESS;
}

psa_status_t kt_psa_derivation_outcome(derivation_t *derivation, psa_status_t status) {
  if (status) psa_key_derivation_abort(derivation);
  return status;
}

// The steps that an algorithm has, or none if it does not run here.
static unsigned steps_of(psa_algorithm_t kdf) {
  if (PSA_ALG_IS_HKDF(kdf)) return STEP(SALT) | STEP(SECRET) | STEP(INFO);
  if (PSA_ALG_IS_HKDF_EXTRACT(kdf)) return STEP(SALT) | STEP(SECRET);
  if (PSA_ALG_IS_HKDF_EXPAND(kdf)) return STEP(SECRET) | STEP(INFO);
  if (PSA_ALG_IS_TLS12_PRF(kdf)) return STEP(SEED) | STEP(SECRET) | STEP(LABEL);
  return PSA_ALG_IS_PBKDF2_HMAC(kdf) ? STEP(COST) | STEP(SALT) | STEP(PASSWORD) : 0;
}

// The steps that must have come before this one.
static unsigned steps_before(psa_algorithm_t kdf, unsigned step) {
  if (PSA_ALG_IS_HKDF_EXTRACT(kdf)) return step == STEP(SECRET) ? STEP(SALT) : 0;
  if (PSA_ALG_IS_TLS12_PRF(kdf))
    return step == STEP(LABEL) ? STEP(SECRET) : step == STEP(SECRET) ? STEP(SEED) : 0;
  if (PSA_ALG_IS_PBKDF2_HMAC(kdf))
    return step == STEP(PASSWORD) ? STEP(SALT) : step == STEP(SALT) ? STEP(COST) : 0;
  return 0;
}

bool kt_psa_has_inputs(const derivation_t *derivation) {
  const unsigned steps = steps_of(kt_psa_kdf(derivation));
  return steps && !(steps & ~(derivation->given | STEP(SALT)));
}

psa_status_t psa_key_derivation_setup(derivation_t *derivation, psa_algorithm_t alg) {
  if (derivation->alg) return PSA_ERROR_BAD_STATE;
  const bool agrees = PSA_ALG_IS_KEY_AGREEMENT(alg) && !PSA_ALG_IS_RAW_KEY_AGREEMENT(alg);
  if (!agrees && !PSA_ALG_IS_KEY_DERIVATION(alg)) return PSA_ERROR_INVALID_ARGUMENT;
  const psa_algorithm_t kdf = PSA_ALG_KEY_AGREEMENT_GET_KDF(alg);
  if (!steps_of(kdf) || (agrees && !PSA_ALG_IS_ECDH(alg))) return PSA_ERROR_NOT_SUPPORTED;
  TRY(kt_psa_hash_of(kdf, &derivation->hash));
  const size_t block = kt_hash_digest_bytes(derivation->hash);
  derivation->alg = alg;
  derivation->capacity = PSA_ALG_IS_HKDF_EXTRACT(kdf) ? block
                         : steps_of(kdf) & STEP(INFO) ? 255 * block
                                                      : SIZE_MAX;
  return PSA_SUCCESS;
}

psa_status_t psa_key_derivation_get_capacity(const derivation_t *derivation, size_t *capacity) {
  if (!derivation->alg) return PSA_ERROR_BAD_STATE;
  *capacity = derivation->capacity;
  return PSA_SUCCESS;
}

psa_status_t psa_key_derivation_set_capacity(derivation_t *derivation, size_t capacity) {
  if (!derivation->alg) return PSA_ERROR_BAD_STATE;
  if (capacity > derivation->capacity) return PSA_ERROR_INVALID_ARGUMENT;
  derivation->capacity = capacity;
  return PSA_SUCCESS;
}

// Checks that it is this step's turn, and notes it. Only PBKDF2's salt may come in parts.
static psa_status_t begin_step(derivation_t *derivation, unsigned step) {
  const psa_algorithm_t kdf = kt_psa_kdf(derivation);
  if (!derivation->alg) return PSA_ERROR_BAD_STATE;
  if (!(steps_of(kdf) & step)) return PSA_ERROR_INVALID_ARGUMENT;
  unsigned too_late = step;
  if (step == STEP(SALT))
    too_late = PSA_ALG_IS_PBKDF2_HMAC(kdf) ? STEP(PASSWORD) : step | STEP(SECRET);
  if (derivation->given & too_late || steps_before(kdf, step) & ~derivation->given)
    return PSA_ERROR_BAD_STATE;
  derivation->given |= step;
  return PSA_SUCCESS;
}

// HMAC hashes a key that is longer than a block, so that can be done at once.
static psa_status_t set_hmac_key(derivation_t *derivation, const uint8_t *data, size_t bytes) {
  const kt_hash_t hash = derivation->hash;
  const bool fits = bytes <= kt_hash_block_bytes(hash);
  derivation->secret_bytes = fits ? bytes : kt_hash_digest_bytes(hash);
  if (!fits)
    return kt_psa_status(
        kt_hash(kt_psa_tile, hash, data, bytes, derivation->secret, derivation->secret_bytes));
  memcpy(derivation->secret, data, bytes);
  return PSA_SUCCESS;
}

// TLS's label goes before the seed, which came first.
static psa_status_t add_text(derivation_t *derivation, bool in_front, const uint8_t *data,
                             size_t bytes) {
  uint8_t *text = kt_psa_text(derivation);
  if (bytes > KT_PSA_DERIVATION_TEXT_BYTES - derivation->text_bytes) return PSA_ERROR_NOT_SUPPORTED;
  if (in_front) memmove(text + bytes, text, derivation->text_bytes);
  memcpy(in_front ? text : text + derivation->text_bytes, data, bytes);
  derivation->text_bytes += bytes;
  return PSA_SUCCESS;
}

static bool extracts(psa_algorithm_t kdf) {
  return PSA_ALG_IS_HKDF(kdf) || PSA_ALG_IS_HKDF_EXTRACT(kdf);
}

static psa_status_t check_secret(const derivation_t *derivation, size_t bytes) {
  const bool is_prk = PSA_ALG_IS_HKDF_EXPAND(kt_psa_kdf(derivation));
  return is_prk && bytes != kt_hash_digest_bytes(derivation->hash) ? PSA_ERROR_INVALID_ARGUMENT
                                                                   : PSA_SUCCESS;
}

static psa_status_t take_bytes(derivation_t *derivation, unsigned step, const uint8_t *data,
                               size_t bytes) {
  const psa_algorithm_t kdf = kt_psa_kdf(derivation);
  if (step == STEP(COST)) return PSA_ERROR_INVALID_ARGUMENT;
  if (step == STEP(SALT) && extracts(kdf)) return set_hmac_key(derivation, data, bytes);
  if (step != STEP(SECRET) && step != STEP(PASSWORD))
    return add_text(derivation, step == STEP(LABEL), data, bytes);
  TRY(check_secret(derivation, bytes));
  if (!extracts(kdf)) return set_hmac_key(derivation, data, bytes);
  TRY(kt_psa_prf(derivation, data, bytes, derivation->block));
  return set_hmac_key(derivation, derivation->block, kt_hash_digest_bytes(derivation->hash));
}

// The tile lets a protected key be HMAC's key, but never its message as HKDF's extraction asks.
static psa_status_t take_slot(derivation_t *derivation, unsigned step, const kt_key_t *slot) {
  const bool is_secret = step == STEP(SECRET) || step == STEP(PASSWORD);
  derivation->from_key |= is_secret;
  if (slot->protection == KT_PROTECTED) {
    if (!is_secret || extracts(kt_psa_kdf(derivation))) return PSA_ERROR_NOT_SUPPORTED;
    kt_psa_bind(&derivation->binding, slot);
    derivation->in_slot = true;
    return check_secret(derivation, slot->bytes);
  }
  uint8_t data[KT_SLOT_BYTES];
  psa_status_t status = kt_psa_status(kt_key_export(slot, data, sizeof data));
  if (!status) status = take_bytes(derivation, step, data, slot->bytes);
  kt_wipe(data, slot->bytes);
  return status;
}

psa_status_t psa_key_derivation_input_bytes(derivation_t *derivation,
                                            psa_key_derivation_step_t step, const uint8_t *data,
                                            size_t bytes) {
  psa_status_t status = begin_step(derivation, kt_psa_step_bit(step));
  if (!status) status = take_bytes(derivation, kt_psa_step_bit(step), data, bytes);
  return kt_psa_derivation_outcome(derivation, status);
}

psa_status_t psa_key_derivation_input_integer(derivation_t *derivation,
                                              psa_key_derivation_step_t step, uint64_t value) {
  psa_status_t status = begin_step(derivation, kt_psa_step_bit(step) & STEP(COST));
  if (!status && !value) status = PSA_ERROR_INVALID_ARGUMENT;
  if (!status && value > UINT32_MAX) status = PSA_ERROR_NOT_SUPPORTED;
  derivation->cost = (uint32_t)value;
  return kt_psa_derivation_outcome(derivation, status);
}

static psa_status_t input_key(derivation_t *derivation, unsigned step, psa_key_id_t id) {
  if (!derivation->alg) return PSA_ERROR_BAD_STATE;
  kt_psa_key_t *key;
  TRY(kt_psa_use(id, PSA_KEY_USAGE_DERIVE | PSA_KEY_USAGE_VERIFY_DERIVATION, derivation->alg,
                 &key));
  const psa_key_type_t type = key->attributes.type;
  const bool suits =
      step == STEP(SECRET) ? type == PSA_KEY_TYPE_DERIVE
      : step == STEP(PASSWORD)
          ? type == PSA_KEY_TYPE_DERIVE || type == PSA_KEY_TYPE_PASSWORD
          : type == PSA_KEY_TYPE_RAW_DATA || (step == STEP(SALT) && type == PSA_KEY_TYPE_PEPPER);
  if (!suits) return PSA_ERROR_INVALID_ARGUMENT;
  derivation->only_verifies |= !(key->attributes.usage & PSA_KEY_USAGE_DERIVE);
  TRY(begin_step(derivation, step));
  return take_slot(derivation, step, &key->slot);
}

psa_status_t psa_key_derivation_input_key(derivation_t *derivation, psa_key_derivation_step_t step,
                                          psa_key_id_t id) {
  return kt_psa_derivation_outcome(derivation, input_key(derivation, kt_psa_step_bit(step), id));
}

static psa_status_t agree(derivation_t *derivation, unsigned step, psa_key_id_t id,
                          const uint8_t *peer, size_t peer_bytes) {
  if (!derivation->alg) return PSA_ERROR_BAD_STATE;
  kt_psa_key_t *key;
  TRY(kt_psa_agreeing(id, derivation->alg, peer_bytes, &key));
  TRY(begin_step(derivation, step & STEP(SECRET)));
  kt_key_t secret;
  TRY(kt_psa_status(kt_pubkey_agree_key(&secret, KT_PURPOSE_HMAC, key->slot.protection, &key->slot,
                                        peer, peer_bytes)));
  const psa_status_t status = take_slot(derivation, step, &secret);
  derivation->owns_slot = derivation->in_slot;
  if (!derivation->owns_slot) kt_psa_release(&secret);
  return status;
}

psa_status_t psa_key_derivation_key_agreement(derivation_t *derivation,
                                              psa_key_derivation_step_t step, psa_key_id_t id,
                                              const uint8_t *peer, size_t peer_bytes) {
  return kt_psa_derivation_outcome(derivation,
                                   agree(derivation, kt_psa_step_bit(step), id, peer, peer_bytes));
}
