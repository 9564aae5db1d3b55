// The objects that an application allocates. Their fields are the library's own, and all zeros is
// the initial state. The DMA must be able to reach an operation, which must not move while active.
#pragma once

#include "crypto_sizes.h"
#include "kt_aes.h"
#include "kt_hash.h"

// The most that a derivation's info, salt, or label and seed can have.
#define KT_PSA_DERIVATION_TEXT_BYTES 256

typedef struct {
  psa_key_id_t id;
  psa_key_lifetime_t lifetime;
  psa_key_usage_t usage;
  psa_algorithm_t alg;
  psa_key_type_t type;
  size_t bits;
} psa_key_attributes_t;

// An operation's hold on a slot, which lapses when the slot is erased.
typedef struct {
  kt_key_t key;
  uint32_t erasures;
} kt_psa_binding_t;

typedef struct {
  size_t bytes;  // Of the digest. Zero while inactive.
  kt_hash_stream_t stream;
} psa_hash_operation_t;

typedef struct {
  size_t bytes;  // Of the MAC. Zero while inactive.
  bool verifies, is_hmac;
  kt_psa_binding_t binding;
  union {
    kt_hash_stream_t hmac;
    kt_aes_stream_t cmac;
  };
} psa_mac_operation_t;

typedef struct {
  psa_algorithm_t alg;
  kt_direction_t direction;
  bool needs_iv;
  kt_psa_binding_t binding;
  size_t held_bytes;
  uint8_t iv[KT_AES_BLOCK_BYTES];  // Of the block that is being held.
  uint8_t held[KT_AES_BLOCK_BYTES];
} psa_cipher_operation_t;

typedef struct {
  kt_aes_plan_t plan;  // Its tag has no length while inactive.
  kt_psa_binding_t binding;
  bool has_lengths, started, has_input, in_text;
  uint64_t aad_bytes, bytes;  // So far.
  uint8_t nonce[PSA_AEAD_NONCE_MAX_SIZE];
  kt_aes_stream_t stream;
} psa_aead_operation_t;

typedef struct {
  psa_algorithm_t alg;
  kt_hash_t hash;
  unsigned given;  // A bit for each step.
  bool from_key, only_verifies, in_slot, owns_slot;
  size_t capacity;
  uint32_t cost, blocks;
  kt_psa_binding_t binding;  // HMAC's key if `in_slot`, and otherwise `secret` is.
  size_t secret_bytes, text_bytes, unread_bytes;
  uint8_t secret[PSA_HMAC_MAX_HASH_BLOCK_SIZE];
  uint8_t block[PSA_HASH_MAX_SIZE];
  uint8_t message[PSA_HASH_MAX_SIZE + KT_PSA_DERIVATION_TEXT_BYTES + 4];  // Chain, text, counter.
} psa_key_derivation_operation_t;

#define PSA_KEY_ATTRIBUTES_INIT {0}
#define PSA_HASH_OPERATION_INIT {0}
#define PSA_MAC_OPERATION_INIT {0}
#define PSA_CIPHER_OPERATION_INIT {0}
#define PSA_AEAD_OPERATION_INIT {0}
#define PSA_KEY_DERIVATION_OPERATION_INIT {0}

static inline psa_key_attributes_t psa_key_attributes_init(void) {
  return (psa_key_attributes_t){0};
}

static inline psa_hash_operation_t psa_hash_operation_init(void) {
  return (psa_hash_operation_t){0};
}

static inline psa_mac_operation_t psa_mac_operation_init(void) {
  return (psa_mac_operation_t){0};
}

static inline psa_cipher_operation_t psa_cipher_operation_init(void) {
  return (psa_cipher_operation_t){0};
}

static inline psa_aead_operation_t psa_aead_operation_init(void) {
  return (psa_aead_operation_t){0};
}

static inline psa_key_derivation_operation_t psa_key_derivation_operation_init(void) {
  return (psa_key_derivation_operation_t){0};
}

static inline void psa_reset_key_attributes(psa_key_attributes_t *attributes) {
  *attributes = psa_key_attributes_init();
}

static inline void psa_set_key_id(psa_key_attributes_t *attributes, psa_key_id_t id) {
  attributes->id = id;
  if (PSA_KEY_LIFETIME_IS_VOLATILE(attributes->lifetime))
    attributes->lifetime |= PSA_KEY_PERSISTENCE_DEFAULT;
}

static inline void psa_set_key_lifetime(psa_key_attributes_t *attributes,
                                        psa_key_lifetime_t lifetime) {
  attributes->lifetime = lifetime;
  if (PSA_KEY_LIFETIME_IS_VOLATILE(lifetime)) attributes->id = PSA_KEY_ID_NULL;
}

static inline void psa_set_key_usage_flags(psa_key_attributes_t *attributes,
                                           psa_key_usage_t usage) {
  if (usage & PSA_KEY_USAGE_SIGN_HASH) usage |= PSA_KEY_USAGE_SIGN_MESSAGE;
  if (usage & PSA_KEY_USAGE_VERIFY_HASH) usage |= PSA_KEY_USAGE_VERIFY_MESSAGE;
  attributes->usage = usage;
}

static inline void psa_set_key_algorithm(psa_key_attributes_t *attributes, psa_algorithm_t alg) {
  attributes->alg = alg;
}

static inline void psa_set_key_type(psa_key_attributes_t *attributes, psa_key_type_t type) {
  attributes->type = type;
}

static inline void psa_set_key_bits(psa_key_attributes_t *attributes, size_t bits) {
  attributes->bits = bits;
}

static inline psa_algorithm_t psa_get_key_algorithm(const psa_key_attributes_t *attributes) {
  return attributes->alg;
}

static inline psa_key_type_t psa_get_key_type(const psa_key_attributes_t *attributes) {
  return attributes->type;
}

static inline size_t psa_get_key_bits(const psa_key_attributes_t *attributes) {
  return attributes->bits;
}

static inline psa_key_id_t psa_get_key_id(const psa_key_attributes_t *attributes) {
  return attributes->id;
}

static inline psa_key_lifetime_t psa_get_key_lifetime(const psa_key_attributes_t *attributes) {
  return attributes->lifetime;
}

static inline psa_key_usage_t psa_get_key_usage_flags(const psa_key_attributes_t *attributes) {
  return attributes->usage;
}
