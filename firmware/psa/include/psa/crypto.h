// The PSA Certified Crypto API 1.1 (Arm IHI 0086) on the tile. The specification has each call's
// contract, and docs/psa.md has what runs here and its limits.
#pragma once

#include "crypto_struct.h"

// The tile that serves every call: at first the SoC's own, by DMA. Change it while there is no key.
extern kt_tile_t kt_psa_tile;

// Names that applications for Mbed TLS use. Its call destroys every key.
typedef psa_key_id_t mbedtls_svc_key_id_t;
#define MBEDTLS_SVC_KEY_ID_INIT PSA_KEY_ID_NULL
void mbedtls_psa_crypto_free(void);

// The library, random numbers and keys.

psa_status_t psa_crypto_init(void);
psa_status_t psa_generate_random(uint8_t *output, size_t bytes);
psa_status_t psa_destroy_key(psa_key_id_t id);
psa_status_t psa_import_key(const psa_key_attributes_t *attributes, const uint8_t *data,
                            size_t bytes, psa_key_id_t *id);
psa_status_t psa_generate_key(const psa_key_attributes_t *attributes, psa_key_id_t *id);
psa_status_t psa_copy_key(psa_key_id_t source_id, const psa_key_attributes_t *attributes,
                          psa_key_id_t *id);
psa_status_t psa_get_key_attributes(psa_key_id_t id, psa_key_attributes_t *attributes);
psa_status_t psa_purge_key(psa_key_id_t id);
psa_status_t psa_export_public_key(psa_key_id_t id, uint8_t *data, size_t room, size_t *written);
psa_status_t psa_export_key(psa_key_id_t id, uint8_t *data, size_t room, size_t *written);

// Hashes.

psa_status_t psa_hash_compute(psa_algorithm_t alg, const uint8_t *input, size_t bytes,
                              uint8_t *digest, size_t room, size_t *written);
psa_status_t psa_hash_compare(psa_algorithm_t alg, const uint8_t *input, size_t bytes,
                              const uint8_t *digest, size_t digest_bytes);
psa_status_t psa_hash_abort(psa_hash_operation_t *operation);
psa_status_t psa_hash_setup(psa_hash_operation_t *operation, psa_algorithm_t alg);
psa_status_t psa_hash_update(psa_hash_operation_t *operation, const uint8_t *input, size_t bytes);
psa_status_t psa_hash_finish(psa_hash_operation_t *operation, uint8_t *digest, size_t room,
                             size_t *written);
psa_status_t psa_hash_verify(psa_hash_operation_t *operation, const uint8_t *digest,
                             size_t digest_bytes);
psa_status_t psa_hash_clone(const psa_hash_operation_t *source, psa_hash_operation_t *target);

// MACs.

psa_status_t psa_mac_compute(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                             size_t bytes, uint8_t *tag, size_t room, size_t *written);
psa_status_t psa_mac_verify(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                            size_t bytes, const uint8_t *tag, size_t tag_bytes);
psa_status_t psa_mac_abort(psa_mac_operation_t *operation);
psa_status_t psa_mac_sign_setup(psa_mac_operation_t *operation, psa_key_id_t id,
                                psa_algorithm_t alg);
psa_status_t psa_mac_verify_setup(psa_mac_operation_t *operation, psa_key_id_t id,
                                  psa_algorithm_t alg);
psa_status_t psa_mac_update(psa_mac_operation_t *operation, const uint8_t *input, size_t bytes);
psa_status_t psa_mac_sign_finish(psa_mac_operation_t *operation, uint8_t *tag, size_t room,
                                 size_t *written);
psa_status_t psa_mac_verify_finish(psa_mac_operation_t *operation, const uint8_t *tag,
                                   size_t tag_bytes);

// Ciphers.

psa_status_t psa_cipher_abort(psa_cipher_operation_t *operation);
psa_status_t psa_cipher_encrypt_setup(psa_cipher_operation_t *operation, psa_key_id_t id,
                                      psa_algorithm_t alg);
psa_status_t psa_cipher_decrypt_setup(psa_cipher_operation_t *operation, psa_key_id_t id,
                                      psa_algorithm_t alg);
psa_status_t psa_cipher_set_iv(psa_cipher_operation_t *operation, const uint8_t *iv, size_t bytes);
psa_status_t psa_cipher_generate_iv(psa_cipher_operation_t *operation, uint8_t *iv, size_t room,
                                    size_t *written);
psa_status_t psa_cipher_update(psa_cipher_operation_t *operation, const uint8_t *input,
                               size_t bytes, uint8_t *output, size_t room, size_t *written);
psa_status_t psa_cipher_finish(psa_cipher_operation_t *operation, uint8_t *output, size_t room,
                               size_t *written);
psa_status_t psa_cipher_encrypt(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                                size_t bytes, uint8_t *output, size_t room, size_t *written);
psa_status_t psa_cipher_decrypt(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                                size_t bytes, uint8_t *output, size_t room, size_t *written);

// AEAD. The output of psa_aead_update() is unverified until psa_aead_verify() succeeds.

psa_status_t psa_aead_encrypt(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *nonce,
                              size_t nonce_bytes, const uint8_t *aad, size_t aad_bytes,
                              const uint8_t *input, size_t bytes, uint8_t *output, size_t room,
                              size_t *written);
psa_status_t psa_aead_decrypt(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *nonce,
                              size_t nonce_bytes, const uint8_t *aad, size_t aad_bytes,
                              const uint8_t *input, size_t input_bytes, uint8_t *output,
                              size_t room, size_t *written);
psa_status_t psa_aead_abort(psa_aead_operation_t *operation);
psa_status_t psa_aead_encrypt_setup(psa_aead_operation_t *operation, psa_key_id_t id,
                                    psa_algorithm_t alg);
psa_status_t psa_aead_decrypt_setup(psa_aead_operation_t *operation, psa_key_id_t id,
                                    psa_algorithm_t alg);
psa_status_t psa_aead_set_lengths(psa_aead_operation_t *operation, size_t aad_bytes, size_t bytes);
psa_status_t psa_aead_set_nonce(psa_aead_operation_t *operation, const uint8_t *nonce,
                                size_t bytes);
psa_status_t psa_aead_generate_nonce(psa_aead_operation_t *operation, uint8_t *nonce, size_t room,
                                     size_t *written);
psa_status_t psa_aead_update_ad(psa_aead_operation_t *operation, const uint8_t *aad, size_t bytes);
psa_status_t psa_aead_update(psa_aead_operation_t *operation, const uint8_t *input, size_t bytes,
                             uint8_t *output, size_t room, size_t *written);
psa_status_t psa_aead_finish(psa_aead_operation_t *operation, uint8_t *output, size_t room,
                             size_t *written, uint8_t *tag, size_t tag_room, size_t *tag_written);
psa_status_t psa_aead_verify(psa_aead_operation_t *operation, uint8_t *output, size_t room,
                             size_t *written, const uint8_t *tag, size_t tag_bytes);

// Signatures, key agreement and asymmetric encryption.

psa_status_t psa_sign_message(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                              size_t bytes, uint8_t *signature, size_t room, size_t *written);
psa_status_t psa_sign_hash(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *digest,
                           size_t bytes, uint8_t *signature, size_t room, size_t *written);
psa_status_t psa_verify_message(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                                size_t bytes, const uint8_t *signature, size_t signature_bytes);
psa_status_t psa_verify_hash(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *digest,
                             size_t bytes, const uint8_t *signature, size_t signature_bytes);
psa_status_t psa_raw_key_agreement(psa_algorithm_t alg, psa_key_id_t id, const uint8_t *peer,
                                   size_t peer_bytes, uint8_t *secret, size_t room,
                                   size_t *written);
psa_status_t psa_asymmetric_encrypt(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                                    size_t bytes, const uint8_t *salt, size_t salt_bytes,
                                    uint8_t *output, size_t room, size_t *written);
psa_status_t psa_asymmetric_decrypt(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                                    size_t bytes, const uint8_t *salt, size_t salt_bytes,
                                    uint8_t *output, size_t room, size_t *written);

// Key derivation.

psa_status_t psa_key_derivation_abort(psa_key_derivation_operation_t *operation);
psa_status_t psa_key_derivation_setup(psa_key_derivation_operation_t *operation,
                                      psa_algorithm_t alg);
psa_status_t psa_key_derivation_get_capacity(const psa_key_derivation_operation_t *operation,
                                             size_t *capacity);
psa_status_t psa_key_derivation_set_capacity(psa_key_derivation_operation_t *operation,
                                             size_t capacity);
psa_status_t psa_key_derivation_input_bytes(psa_key_derivation_operation_t *operation,
                                            psa_key_derivation_step_t step, const uint8_t *data,
                                            size_t bytes);
psa_status_t psa_key_derivation_input_integer(psa_key_derivation_operation_t *operation,
                                              psa_key_derivation_step_t step, uint64_t value);
psa_status_t psa_key_derivation_input_key(psa_key_derivation_operation_t *operation,
                                          psa_key_derivation_step_t step, psa_key_id_t id);
psa_status_t psa_key_derivation_key_agreement(psa_key_derivation_operation_t *operation,
                                              psa_key_derivation_step_t step, psa_key_id_t id,
                                              const uint8_t *peer, size_t peer_bytes);
psa_status_t psa_key_derivation_output_bytes(psa_key_derivation_operation_t *operation,
                                             uint8_t *output, size_t bytes);
psa_status_t psa_key_derivation_verify_bytes(psa_key_derivation_operation_t *operation,
                                             const uint8_t *expected, size_t bytes);
psa_status_t psa_key_derivation_verify_key(psa_key_derivation_operation_t *operation,
                                           psa_key_id_t id);
psa_status_t psa_key_derivation_output_key(const psa_key_attributes_t *attributes,
                                           psa_key_derivation_operation_t *operation,
                                           psa_key_id_t *id);
