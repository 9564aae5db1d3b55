// What `keytile bench` adds to the service for the coupled commands.
#include "kt_coupled.h"
#include "service.h"

// Each is a function, or the compiler would start the clock before it chose between them.
#define APART __attribute__((noinline)) static kt_error_t

APART encrypt_block(call_t *call, const void *input, void *output) {
  return TIMED(call, kt_coupled_encrypt(input, output));
}

APART decrypt_block(call_t *call, const void *input, void *output) {
  return TIMED(call, kt_coupled_decrypt(input, output));
}

static kt_error_t aes_blocks(call_t *call, bool decrypt, const void *input, void *output,
                             size_t bytes) {
  if (bytes == 16) return (decrypt ? decrypt_block : encrypt_block)(call, input, output);
  if (decrypt) return TIMED(call, kt_coupled_decrypt_blocks(input, output, bytes));
  return TIMED(call, kt_coupled_encrypt_blocks(input, output, bytes));
}

kt_error_t aes_coupled(call_t *call) {
  const buffer_t input = call->buffers[2], output = call->buffers[3];
  if (output.bytes != input.bytes) return KT_ERROR_LENGTH;
  const kt_error_t error = kt_coupled_use_key(key_named(call->values[0])->slot);
  return error ? error : aes_blocks(call, call->values[1], input.data, output.data, input.bytes);
}

kt_error_t hash_coupled(call_t *call) {
  const kt_hash_t hash = call->values[0];
  const buffer_t message = call->buffers[0], digest = call->buffers[1];
  if (digest.bytes != kt_hash_digest_bytes(hash)) return KT_ERROR_LENGTH;
  return TIMED(call, kt_coupled_sha3(hash, message.data, message.bytes, digest.data));
}

// Takes 1,024 words and keeps the last two.
static inline kt_error_t take_words(uint32_t *before_last, uint32_t *last) {
  for (int i = 0; i < 1024; i += 128) {
#pragma GCC unroll 64
    for (int j = 0; j < 64; j++) {
      *before_last = kt_coupled_fast_random();
      *last = kt_coupled_fast_random();
    }
  }
  return KT_OK;
}

kt_error_t random_coupled(call_t *call) {
  uint32_t before_last, last;
  const kt_error_t error = TIMED(call, take_words(&before_last, &last));
  call->results[0] = before_last;
  call->results[1] = last;
  return error;
}
