// AES in nine modes. The key's purpose is the mode; docs/aes.md has the lengths that each allows.
#pragma once

#include "kt_context.h"
#include "kt_key.h"

#define KT_AES_BLOCK_BYTES 16
#define KT_AES_CONTEXT_BYTES 80

// A whole message. Leave out what the mode does not have. Any alignment will do.
typedef struct {
  const void *iv;  // Also CCM's nonce and XTS's tweak.
  size_t iv_bytes;
  const void *aad;
  size_t aad_bytes;
  const void *input;
  void *output;  // As long as the input. It may be the input, but must not begin inside it.
  size_t bytes;
  void *tag;  // Encryption writes it, and decryption checks it.
  size_t tag_bytes;
} kt_aes_message_t;

// With a CMAC key and no output, this computes the tag.
kt_error_t kt_aes_encrypt(const kt_key_t *key, const kt_aes_message_t *message);

// With a CMAC key and no output, this checks the tag.
//
// It never releases unverified plaintext. After KT_ERROR_TAG a separate output is zero, and one in
// place holds the ciphertext again. After a fault on the way, either is zero or untouched.
kt_error_t kt_aes_decrypt(const kt_key_t *key, const kt_aes_message_t *message);

// A message in parts: start, any AAD, any data, finish. The parts may have any length, and streams
// may interleave. An error ends the stream.
//
// DECRYPTED OUTPUT IS UNVERIFIED until kt_aes_finish() returns KT_OK. Act on none of it before.

typedef enum { KT_ENCRYPT, KT_DECRYPT } kt_direction_t;

typedef struct {
  kt_direction_t direction;
  const void *iv;
  size_t iv_bytes;
  uint64_t aad_bytes, bytes;  // CCM alone needs these three in advance.
  size_t tag_bytes;
} kt_aes_plan_t;

// The driver's own. The DMA must be able to reach it.
typedef struct {
  kt_context_t context;
  uint32_t command;
  bool in_data;
  size_t held_bytes;
  uint8_t held[2 * KT_AES_BLOCK_BYTES];
  uint8_t state[KT_AES_CONTEXT_BYTES];
} kt_aes_stream_t;

// `key` must outlive the stream. A protected key's stream takes a slot until it ends.
kt_error_t kt_aes_start(kt_aes_stream_t *stream, const kt_key_t *key, const kt_aes_plan_t *plan);

kt_error_t kt_aes_update_aad(kt_aes_stream_t *stream, const void *aad, size_t bytes);

// Writes whole blocks and holds the rest back, so `output` needs room for the input's length
// rounded up to whole blocks. It may be the input. With CMAC it is null.
kt_error_t kt_aes_update(kt_aes_stream_t *stream, const void *input, size_t bytes, void *output,
                         size_t *written);

// Writes what was held back, which is under two blocks. Then writes or checks the tag, if the mode
// has one.
kt_error_t kt_aes_finish(kt_aes_stream_t *stream, void *output, size_t *written, void *tag,
                         size_t tag_bytes);

// Ends a stream without a result. Harmless on one that has ended.
void kt_aes_abort(kt_aes_stream_t *stream);
