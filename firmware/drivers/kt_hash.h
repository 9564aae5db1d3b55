// SHA-2, SHA-3, SHAKE and HMAC. Any alignment will do. A digest or a tag may be cut to any length
// from one byte on, and SHAKE's may be as long as you like.
#pragma once

#include "kt_context.h"
#include "kt_key.h"

#define KT_HASH_MOST_BLOCK_BYTES 168
#define KT_HASH_MOST_CONTEXT_BYTES 216

// By function, for callers that have checked its number.
typedef struct {
  uint8_t digest, block;
} kt_hash_lengths_t;
extern const kt_hash_lengths_t kt_hash_lengths[];

// Zero for a number that names no function. For SHAKE, the digest that has its full strength.
size_t kt_hash_digest_bytes(kt_hash_t hash);
size_t kt_hash_block_bytes(kt_hash_t hash);

kt_error_t kt_hash(kt_tile_t tile, kt_hash_t hash, const void *message, size_t bytes, void *digest,
                   size_t digest_bytes);

// The key's purpose is KT_PURPOSE_HMAC. SHAKE has no HMAC.
kt_error_t kt_hmac(const kt_key_t *key, kt_hash_t hash, const void *message, size_t bytes,
                   void *tag, size_t tag_bytes);

// Returns KT_ERROR_TAG if the tag is wrong. The right one never leaves the engine.
kt_error_t kt_hmac_verify(const kt_key_t *key, kt_hash_t hash, const void *message, size_t bytes,
                          const void *tag, size_t tag_bytes);

// Like kt_hmac(), with a key in memory. It may be empty, or longer than a slot.
kt_error_t kt_hmac_with(kt_tile_t tile, const void *secret, size_t secret_bytes, kt_hash_t hash,
                        const void *message, size_t bytes, void *tag, size_t tag_bytes);

// A message in parts: start, any updates, then finish or verify. The parts may have any length, and
// streams may interleave. An error ends the stream.

// The driver's own. The DMA must be able to reach it. Without a protected key, a copy of a stream
// goes on by itself.
typedef struct {
  kt_context_t context;
  uintptr_t engine;
  uint32_t command;
  size_t block_bytes;
  bool squeezing;
  size_t held_bytes;  // Input at the start of `held`, or output at the end of its block.
  uint8_t held[KT_HASH_MOST_BLOCK_BYTES];
  uint8_t state[KT_HASH_MOST_CONTEXT_BYTES];
} kt_hash_stream_t;

kt_error_t kt_hash_start(kt_hash_stream_t *stream, kt_tile_t tile, kt_hash_t hash);

// `key` must outlive the stream. A protected key's stream takes a slot until it ends.
kt_error_t kt_hmac_start(kt_hash_stream_t *stream, const kt_key_t *key, kt_hash_t hash);

kt_error_t kt_hash_update(kt_hash_stream_t *stream, const void *message, size_t bytes);

kt_error_t kt_hash_finish(kt_hash_stream_t *stream, void *digest, size_t digest_bytes);

kt_error_t kt_hash_verify(kt_hash_stream_t *stream, const void *tag, size_t tag_bytes);

// Gives SHAKE's next bytes, in place of kt_hash_finish(). Only more of these may follow, and then
// kt_hash_abort().
kt_error_t kt_hash_squeeze(kt_hash_stream_t *stream, void *output, size_t bytes);

// Ends a stream without a result. Harmless on one that has ended.
void kt_hash_abort(kt_hash_stream_t *stream);
