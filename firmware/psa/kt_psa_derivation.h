// What a derivation's inputs and its outputs share. All of its algorithms are built on HMAC.
#pragma once

#include "kt_psa.h"

typedef psa_key_derivation_operation_t derivation_t;

// A step's bit in `given`.
#define STEP(name) kt_psa_step_bit(PSA_KEY_DERIVATION_INPUT_##name)

KT_INLINE unsigned kt_psa_step_bit(psa_key_derivation_step_t step) {
  return step & ~0x0307 ? 0 : 1u << ((step >> 8) * 8 + (step & 7));
}

// The info, the salt of PBKDF2, or the label and seed. A chaining value can go right before it.
KT_INLINE uint8_t *kt_psa_text(derivation_t *derivation) {
  return derivation->message + PSA_HASH_MAX_SIZE;
}

KT_INLINE psa_algorithm_t kt_psa_kdf(const derivation_t *derivation) {
  return PSA_ALG_KEY_AGREEMENT_GET_KDF(derivation->alg);
}

// One HMAC under the derivation's secret.
psa_status_t kt_psa_prf(derivation_t *derivation, const uint8_t *message, size_t bytes,
                        uint8_t *mac);

// Ends the derivation unless the status is PSA_SUCCESS.
psa_status_t kt_psa_derivation_outcome(derivation_t *derivation, psa_status_t status);

// Whether every step that the algorithm needs has come.
bool kt_psa_has_inputs(const derivation_t *derivation);
