// Whole messages over a kernel's block functions, on a little-endian core.
#include <string.h>

#include "kt_hash_software.h"

typedef union {
  uint8_t bytes[200];
  uint32_t narrow[50];
  uint64_t wide[25];
} words_t;

static void swap_words(words_t *words, int count, bool wide) {
  for (int i = 0; i < count; i++) {
    if (wide)
      words->wide[i] = __builtin_bswap64(words->wide[i]);
    else
      words->narrow[i] = __builtin_bswap32(words->narrow[i]);
  }
}

static void absorb(const kt_hash_kernel_t *kernel, kt_hash_t hash, words_t *state, words_t *block) {
  if (hash >= KT_HASH_SHA3_224) {
    for (size_t i = 0, lanes = kt_hash_block_bytes(hash) / 8; i < lanes; i++) {
      state->wide[i] ^= block->wide[i];
    }
    kernel->keccak(state->wide);
  } else if (hash >= KT_HASH_SHA384) {
    swap_words(block, 16, true);
    kernel->sha512(state->wide, block->wide);
  } else {
    swap_words(block, 16, false);
    kernel->sha256(state->narrow, block->narrow);
  }
}

// FIPS 180-4, 5.3. A sponge starts at zero.
static words_t initial_state(kt_hash_t hash) {
  const uint64_t *roots = kt_hash_constants.square_roots;
  words_t state = {0};
  for (int i = 0; i < 8; i++) {
    if (hash == KT_HASH_SHA224) state.narrow[i] = (uint32_t)roots[8 + i];
    if (hash == KT_HASH_SHA256) state.narrow[i] = roots[i] >> 32;
    if (hash == KT_HASH_SHA384) state.wide[i] = roots[8 + i];
    if (hash == KT_HASH_SHA512) state.wide[i] = roots[i];
  }
  return state;
}

kt_error_t kt_hash_software(const kt_hash_kernel_t *kernel, kt_hash_t hash, const uint8_t *message,
                            size_t bytes, uint8_t *digest, size_t digest_bytes) {
  const bool sha2 = hash <= KT_HASH_SHA512, shake = hash >= KT_HASH_SHAKE128;
  const size_t size = kt_hash_block_bytes(hash);
  if (!size || (!sha2 && hash < KT_HASH_SHA3_224)) return KT_ERROR_UNSUPPORTED;
  if (sha2 && hash >= KT_HASH_SHA384 && !kernel->sha512) return KT_ERROR_UNSUPPORTED;
  if (digest_bytes > (shake ? size : kt_hash_digest_bytes(hash))) return KT_ERROR_LENGTH;

  words_t state = initial_state(hash), block;
  size_t left = bytes;
  for (; left >= size; left -= size, message += size) {
    memcpy(block.bytes, message, size);
    absorb(kernel, hash, &state, &block);
  }

  memset(block.bytes, 0, size);
  memcpy(block.bytes, message, left);
  block.bytes[left] = sha2 ? 0x80 : shake ? 0x1f : 0x06;
  if (sha2 && left >= size - size / 8) {  // The length needs a block of its own.
    absorb(kernel, hash, &state, &block);
    memset(block.bytes, 0, size);
  }
  block.wide[size / 8 - 1] |= sha2 ? __builtin_bswap64(8ull * bytes) : 1ull << 63;
  absorb(kernel, hash, &state, &block);

  if (sha2) swap_words(&state, 8, hash >= KT_HASH_SHA384);
  memcpy(digest, state.bytes, digest_bytes);
  return KT_OK;
}
