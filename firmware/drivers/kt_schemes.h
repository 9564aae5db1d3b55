// Schemes that software builds from several jobs. Their secrets pass
// through memory, on the stack, so each takes exportable keys only. kt_pubkey.h has the encodings.
#pragma once

#include "kt_hash.h"
#include "kt_pubkey.h"

// Like kt_pubkey_verify(), but the hash engine takes a long message, several times faster.
kt_error_t kt_ed25519_verify(const kt_point_t *signer, const void *message, size_t bytes,
                             const void *signature, size_t signature_bytes);

// The rest is for the Weierstrass curves.

// ECDSA with the k of RFC 6979. `digest` is a whole one of `hash`.
kt_error_t kt_ecdsa_sign_deterministic(const kt_key_t *key, kt_hash_t hash, const void *digest,
                                       size_t bytes, void *signature, size_t room);

// ECMQV (SEC 1, 3.4). All four keys are for key agreement on one curve.
typedef struct {
  const kt_key_t *key;
  const void *peer;
  size_t peer_bytes;
} kt_key_and_peer_t;

kt_error_t kt_ecmqv(const kt_key_and_peer_t *statics, const kt_key_and_peer_t *ephemerals,
                    void *secret, size_t room);

// ECIES (SEC 1, 5.1) with the X9.63 KDF on SHA-256, AES-256-CTR and HMAC-SHA-256. A ciphertext is
// the sender's ephemeral point, the encrypted message and the tag.
#define KT_ECIES_TAG_BYTES 32

typedef struct {
  const void *kdf_info;  // SharedInfo1, if any.
  size_t kdf_info_bytes;
  const void *mac_info;  // SharedInfo2, if any.
  size_t mac_info_bytes;
  const void *input;
  size_t input_bytes;
  void *output;  // Apart from the input.
  size_t room;
} kt_ecies_message_t;

// Writes kt_point_bytes() + KT_ECIES_TAG_BYTES more than it reads.
kt_error_t kt_ecies_encrypt(const kt_point_t *recipient, const kt_ecies_message_t *message,
                            size_t *written);

// Writes nothing unless the tag is right.
kt_error_t kt_ecies_decrypt(const kt_key_t *key, const kt_ecies_message_t *message,
                            size_t *written);
