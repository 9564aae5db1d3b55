// What the service's loop and its handlers share.
#pragma once

#include "keytile.h"
#include "kt_soc.h"
#include "request.h"

// A buffer as the two arguments that a driver takes.
#define BUFFER(index) call->buffers[index].data, call->buffers[index].bytes

// Has the value of a driver call, and counts its cycles.
#define TIMED(call, driver_call)            \
  __extension__({                           \
    const uint32_t began = kt_cycles();     \
    const kt_error_t outcome = driver_call; \
    (call)->cycles += kt_cycles() - began;  \
    outcome;                                \
  })

// The tile, with the path that a request names. Any number but zero means the registers.
static inline kt_tile_t tile_by(uint32_t path) {
  return (kt_tile_t){KT_TILE_BASE, path ? KT_PATH_REGISTERS : KT_TILE.path};
}

// The key with that handle. For a bad handle, one that the tile refuses.
kt_key_t *key_named(uint32_t handle);

// Gives the host a handle for a key that a driver has just made, unless `error` says otherwise.
kt_error_t keep_key(call_t *call, const kt_key_t *key, kt_error_t error);

// Reads a message from the buffers of `aes_message`.
kt_error_t read_aes_message(const call_t *call, kt_aes_message_t *message);

// Frees all that an operation held when it was cut short, and ends every stream.
void tidy_up(void);

// Ends the streams that use a key, before its handle can come to mean another. Null ends them all.
void end_aes_streams(const kt_key_t *key);
void end_hash_streams(const kt_key_t *key);

handler_t key_import, key_export, key_erase, key_generate;
handler_t key_lock, key_wrap, key_unwrap, key_derive;
handler_t aes_message, aes_start, aes_aad, aes_update, aes_finish, aes_abort;
handler_t hash_message, hmac_message, hmac_bytes;
handler_t hash_start, hmac_start, hash_update, hash_squeeze, hash_finish, hash_abort;
handler_t random_bytes, drbg_instantiate, drbg_reseed, drbg_generate;
handler_t entropy_read, entropy_restart, entropy_status;
handler_t pubkey_generate, pubkey_public, pubkey_sign, pubkey_verify, pubkey_agree,
    pubkey_agree_key;
handler_t point_check, point_add, point_multiply;
handler_t ecdsa_chosen, ecdsa_rfc6979, ecmqv, ecies_encrypt, ecies_decrypt, ed25519_hashed;
handler_t lattice_public, mldsa_sign, mldsa_chosen, mldsa_verify;
handler_t mlkem_encapsulate, mlkem_encapsulate_key, mlkem_decapsulate, mlkem_decapsulate_key;
handler_t csram_aes, csram_hash, binary_multiply, binary_agree;

handler_t forget, key_storage, image_write, image_confirm, boot_report;

#ifdef KT_BENCH
handler_t aes_software, hash_software, aes_block, hash_block;
handler_t aes_coupled, hash_coupled, random_coupled, csram_sequence;
#endif
