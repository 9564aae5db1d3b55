// What the parts of the PSA library share.
#pragma once

#include <string.h>

#include "keytile.h"
#include "kt_aes_job.h"
#include "psa/crypto.h"

#define KT_PSA_KEYS 32

// Returns from the function unless the status is PSA_SUCCESS.
#define TRY(call)                      \
  do {                                 \
    const psa_status_t tried = (call); \
    if (tried) return tried;           \
  } while (0)

typedef struct {
  psa_key_attributes_t attributes;  // Its id is null if there is no key here.
  kt_key_t slot;                    // A public key has none. Copies of a key may share one.
  kt_purpose_t purpose;
  bool is_wildcard;
  uint8_t point[KT_POINT_BYTES];  // The public key, if the key is on a curve.
} kt_psa_key_t;

// psa_store.c

extern bool kt_psa_ready;
extern kt_psa_key_t kt_psa_keys[KT_PSA_KEYS];

__attribute__((cold)) psa_status_t kt_psa_failure(kt_error_t error);

KT_INLINE psa_status_t kt_psa_status(kt_error_t error) {
  return error ? kt_psa_failure(error) : PSA_SUCCESS;
}

KT_INLINE psa_status_t kt_psa_find(psa_key_id_t id, kt_psa_key_t **key) {
  *key = &kt_psa_keys[id % KT_PSA_KEYS];
  if (id && (*key)->attributes.id == id) return PSA_SUCCESS;
  return kt_psa_ready ? PSA_ERROR_INVALID_HANDLE : PSA_ERROR_BAD_STATE;
}

// Gives the key an id and a place.
psa_status_t kt_psa_keep(const kt_psa_key_t *key, psa_key_id_t *id);

// Erases the slot, unless a key that has an id still uses it.
psa_status_t kt_psa_release(kt_key_t *slot);

void kt_psa_bind(kt_psa_binding_t *binding, const kt_key_t *slot);

// Whether the slot still holds that key. If not, the handle forgets it, so no stream touches it.
bool kt_psa_bound(kt_psa_binding_t *binding);

// psa_policy.c

// Whether a key's permitted algorithm covers `alg`, which may be a wildcard too.
bool kt_psa_covers(const psa_key_attributes_t *key, psa_algorithm_t alg);

__attribute__((cold)) psa_status_t kt_psa_permits(const psa_key_attributes_t *key,
                                                  psa_key_usage_t usage, psa_algorithm_t alg);

// Finds a key whose policy allows this. Asking for the policy's very algorithm costs no call.
KT_INLINE psa_status_t kt_psa_use(psa_key_id_t id, psa_key_usage_t usage, psa_algorithm_t alg,
                                  kt_psa_key_t **key) {
  TRY(kt_psa_find(id, key));
  const psa_key_attributes_t *policy = &(*key)->attributes;
  if (policy->alg == alg && policy->usage & usage && !(*key)->is_wildcard) return PSA_SUCCESS;
  return kt_psa_permits(policy, usage, alg);
}

// Checks a new key's attributes, and picks its slot's purpose.
psa_status_t kt_psa_describe(kt_psa_key_t *key, const psa_key_attributes_t *attributes,
                             size_t bits);

// The length in bits of a key on a curve that has this many bytes, or else zero.
size_t kt_psa_curve_bits(psa_key_type_t type, size_t bytes);

// The engine's function for the hash in an algorithm.
KT_INLINE psa_status_t kt_psa_hash_of(psa_algorithm_t alg, kt_hash_t *hash) {
  const unsigned sha2 = (alg - PSA_ALG_SHA_224) & 0xff, sha3 = (alg - PSA_ALG_SHA3_224) & 0xff;
  *hash = sha2 < 6 ? KT_HASH_SHA224 + sha2 : KT_HASH_SHA3_224 + sha3;
  return sha2 < 6 || sha3 < 4 ? PSA_SUCCESS : PSA_ERROR_NOT_SUPPORTED;
}

// kt_hash_digest_bytes() without a call, which would have a one-shot call save all its arguments.
KT_INLINE size_t kt_psa_digest_bytes(kt_hash_t hash) {
  return kt_hash_lengths[hash].digest;
}

// psa_asymmetric.c

// Finds a private key that may agree by `alg` with such a peer.
psa_status_t kt_psa_agreeing(psa_key_id_t id, psa_algorithm_t alg, size_t peer_bytes,
                             kt_psa_key_t **key);

// PSA lets an output begin inside its input, and the tile does not. This then moves the input to
// where the output goes. It returns where the input is.
KT_INLINE const uint8_t *kt_psa_line_up(uint8_t *output, const uint8_t *input, size_t bytes) {
  return kt_aes_overtakes(output, input, bytes) ? memmove(output, input, bytes) : input;
}

// Compares in constant time.
psa_status_t kt_psa_compare(const uint8_t *left, const uint8_t *right, size_t bytes);
