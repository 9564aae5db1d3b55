// ML-KEM (FIPS 203) and ML-DSA (FIPS 204). A purpose names the parameter set.
//
// Keys, ciphertexts and signatures are the standards' byte strings, at any alignment. An output
// needs `room` for its length, and a refused call writes none of it. A call that draws randomness
// needs an empty slot for it.
#pragma once

#include "kt_key.h"

#define KT_MLKEM_SECRET_BYTES 32
#define KT_MLDSA_CONTEXT_BYTES 255  // At most.

// The longest of each, in either scheme.
#define KT_LATTICE_PUBLIC_BYTES 2592
#define KT_LATTICE_EXPANDED_BYTES 4896
#define KT_MLKEM_CIPHERTEXT_BYTES 1568
#define KT_MLDSA_SIGNATURE_BYTES 4627

typedef struct {
  uint16_t seed, public_key, expanded_key;
  uint16_t result;  // A ciphertext or a signature.
} kt_lattice_sizes_t;

// In bytes. All are zero if the purpose is not a parameter set.
kt_lattice_sizes_t kt_lattice_sizes(kt_purpose_t purpose);

// A public key or an expanded private key in memory, or else a private key's seed in a slot.
typedef struct {
  kt_tile_t tile;
  kt_purpose_t purpose;
  const void *data;
  size_t bytes;
  const kt_key_t *seed;
} kt_lattice_key_t;

static inline kt_lattice_key_t kt_lattice_seed(const kt_key_t *seed) {
  return (kt_lattice_key_t){.tile = seed->tile, .purpose = seed->purpose, .seed = seed};
}

// Makes a seed in a slot. kt_key_import() takes one that exists: d and then z for ML-KEM.
kt_error_t kt_lattice_generate(kt_key_t *seed, kt_tile_t tile, kt_purpose_t purpose,
                               kt_protection_t protection);

kt_error_t kt_lattice_public(const kt_key_t *seed, void *public_key, size_t room);

// Also gives the expanded private key, if the seed is exportable.
kt_error_t kt_lattice_expand(const kt_key_t *seed, void *public_key, size_t public_room,
                             void *expanded_key, size_t expanded_room);

// ML-KEM. A key with a coefficient of q or more is KT_ERROR_RANGE, and an expanded key with the
// wrong hash is KT_ERROR_CORRUPT. A forged ciphertext is no error: it gives another secret.

kt_error_t kt_mlkem_encapsulate(const kt_lattice_key_t *peer, void *ciphertext, size_t room,
                                uint8_t secret[KT_MLKEM_SECRET_BYTES]);

// The same, but the secret becomes a key.
kt_error_t kt_mlkem_encapsulate_key(kt_key_t *secret, kt_purpose_t purpose,
                                    kt_protection_t protection, const kt_lattice_key_t *peer,
                                    void *ciphertext, size_t room);

// With the caller's randomness, for test vectors. Whoever knows `m` can compute the secret.
kt_error_t kt_mlkem_encapsulate_with(const kt_lattice_key_t *peer, const uint8_t m[32],
                                     void *ciphertext, size_t room,
                                     uint8_t secret[KT_MLKEM_SECRET_BYTES]);

// For any key but a protected seed.
kt_error_t kt_mlkem_decapsulate(const kt_lattice_key_t *key, const void *ciphertext, size_t bytes,
                                uint8_t secret[KT_MLKEM_SECRET_BYTES]);

// The secret becomes a key, which must be protected if the seed is.
kt_error_t kt_mlkem_decapsulate_key(kt_key_t *secret, kt_purpose_t purpose,
                                    kt_protection_t protection, const kt_lattice_key_t *key,
                                    const void *ciphertext, size_t bytes);

// ML-DSA. The driver puts the context on its stack, so the DMA must be able to read that.

// With only `data` and `bytes`, this is a pure message with no context.
typedef struct {
  const void *data;
  size_t bytes;
  const void *context;
  size_t context_bytes;
  kt_mldsa_form_t form;
  kt_hash_t hash;  // Of a prehashed message, whose digest has kt_hash_digest_bytes().
} kt_mldsa_message_t;

// Hedged. An expanded key whose s1 or s2 is too large is KT_ERROR_RANGE.
kt_error_t kt_mldsa_sign(const kt_lattice_key_t *key, const kt_mldsa_message_t *message,
                         void *signature, size_t room);

// Deterministic if `rnd` is null. A protected seed takes no other.
kt_error_t kt_mldsa_sign_with(const kt_lattice_key_t *key, const kt_mldsa_message_t *message,
                              const uint8_t rnd[32], void *signature, size_t room);

// Returns KT_OK or KT_ERROR_SIGNATURE, unless the arguments are at fault. It needs no slot and no
// other engine.
kt_error_t kt_mldsa_verify(const kt_lattice_key_t *signer, const kt_mldsa_message_t *message,
                           const void *signature, size_t signature_bytes);
