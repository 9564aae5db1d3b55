// Ciphers without authentication. Each part's IV follows from the text before it, so an operation
// needs no saved context and no slot, and a stream cipher holds back no output.
#include "kt_psa.h"

enum { kBlock = KT_AES_BLOCK_BYTES };

static size_t iv_bytes(psa_algorithm_t alg) {
  return alg == PSA_ALG_ECB_NO_PADDING ? 0 : kBlock;
}

KT_INLINE psa_status_t choose(psa_key_id_t id, psa_algorithm_t alg, kt_direction_t direction,
                              kt_psa_key_t **key) {
  if (!PSA_ALG_IS_CIPHER(alg)) return PSA_ERROR_INVALID_ARGUMENT;
  TRY(kt_psa_use(id, direction == KT_ENCRYPT ? PSA_KEY_USAGE_ENCRYPT : PSA_KEY_USAGE_DECRYPT, alg,
                 key));
  return (*key)->purpose <= KT_PURPOSE_AES_XTS ? PSA_SUCCESS : PSA_ERROR_NOT_SUPPORTED;
}

KT_INLINE psa_status_t run(const kt_key_t *key, kt_direction_t direction, const uint8_t *iv,
                           const uint8_t *input, uint8_t *output, size_t bytes) {
  const kt_aes_message_t message = {.iv = iv,
                                    .iv_bytes = key->purpose == KT_PURPOSE_AES_ECB ? 0 : kBlock,
                                    .input = input,
                                    .output = output,
                                    .bytes = bytes};
  return kt_psa_status((direction == KT_ENCRYPT ? kt_aes_encrypt : kt_aes_decrypt)(key, &message));
}

// Runs whole blocks, and moves the IV past them.
static psa_status_t run_blocks(psa_cipher_operation_t *operation, const uint8_t *input,
                               uint8_t *output, size_t bytes) {
  if (!bytes) return PSA_SUCCESS;
  uint8_t last[kBlock], *iv = operation->iv;
  memcpy(last, input + bytes - kBlock, kBlock);
  const psa_status_t status =
      run(&operation->binding.key, operation->direction, iv, input, output, bytes);
  output += bytes - kBlock;
  if (operation->alg == PSA_ALG_CTR) {
    for (size_t i = kBlock, carry = bytes / kBlock; i-- && carry; carry >>= 8)
      iv[i] = carry += iv[i];
  } else if (operation->alg == PSA_ALG_OFB) {
    for (size_t i = 0; i < kBlock; i++) iv[i] = last[i] ^ output[i];
  } else {
    memcpy(iv, operation->direction == KT_ENCRYPT ? output : last, kBlock);
  }
  kt_wipe(last, sizeof last);
  return status;
}

// A stream cipher runs a partial block at once, and again from its start when more of it comes.
static psa_status_t run_partial(psa_cipher_operation_t *operation, const uint8_t *input,
                                uint8_t *output, size_t bytes) {
  if (!bytes) return PSA_SUCCESS;
  uint8_t block[kBlock];
  const size_t before = operation->held_bytes, after = before + bytes;
  memcpy(operation->held + before, input, bytes);
  operation->held_bytes = after % kBlock;
  const psa_status_t status = after == kBlock
                                  ? run_blocks(operation, operation->held, block, kBlock)
                                  : run(&operation->binding.key, operation->direction,
                                        operation->iv, operation->held, block, after);
  if (!status) memcpy(output, block + before, bytes);
  kt_wipe(block, sizeof block);
  return status;
}

static psa_status_t update_stream(psa_cipher_operation_t *operation, const uint8_t *input,
                                  size_t bytes, uint8_t *output) {
  input = kt_psa_line_up(output, input, bytes);
  const size_t missing = -operation->held_bytes % kBlock, head = missing < bytes ? missing : bytes;
  const size_t tail = (bytes - head) % kBlock;
  TRY(run_partial(operation, input, output, head));
  TRY(run_blocks(operation, input + head, output + head, bytes - head - tail));
  return run_partial(operation, input + bytes - tail, output + bytes - tail, tail);
}

// Gives `ready` bytes, from the held ones on, and holds the rest of the input.
static psa_status_t update_blocks(psa_cipher_operation_t *operation, const uint8_t *input,
                                  size_t bytes, uint8_t *output, size_t ready) {
  const size_t held = operation->held_bytes, first = held && ready ? kBlock : 0;
  operation->held_bytes = held + bytes - ready;
  if (!ready) {
    memcpy(operation->held + held, input, bytes);
    return PSA_SUCCESS;
  }
  uint8_t block[kBlock];
  memcpy(block, operation->held, held);
  memcpy(block + held, input, first - held);
  memcpy(operation->held, input + ready - held, operation->held_bytes);

  // Writing the first block must not overwrite the rest.
  const uint8_t *rest = input + first - held;
  if ((uintptr_t)output + first - (uintptr_t)rest - 1 < ready - 1)
    rest = memmove(output + first, rest, ready - first);
  psa_status_t status = run_blocks(operation, block, output, first);
  if (!status) status = run_blocks(operation, rest, output + first, ready - first);
  kt_wipe(block, sizeof block);
  return status;
}

// The length of PKCS #7's padding, or zero if it is wrong, in constant time.
static size_t padding_of(const uint8_t *block) {
  const uint32_t padding = block[kBlock - 1];
  uint32_t wrong = (kBlock - padding) >> 8;
  for (uint32_t i = 0; i < kBlock; i++)
    wrong |= (block[kBlock - 1 - i] ^ padding) & (i - padding) >> 8;
  return padding & -(size_t)(wrong == 0);
}

static psa_status_t finish_padded(psa_cipher_operation_t *operation, uint8_t *output, size_t room,
                                  size_t *written) {
  uint8_t *block = operation->held;
  const size_t held = operation->held_bytes;
  const bool pads = operation->direction == KT_ENCRYPT;
  if (!pads && held != kBlock) return PSA_ERROR_INVALID_ARGUMENT;
  memset(block + held, kBlock - held, kBlock - held);
  TRY(run_blocks(operation, block, block, kBlock));
  const size_t bytes = pads ? kBlock : kBlock - padding_of(block);
  if (!pads && bytes == kBlock) return PSA_ERROR_INVALID_PADDING;
  if (room < bytes) return PSA_ERROR_BUFFER_TOO_SMALL;
  memcpy(output, block, bytes);
  *written = bytes;
  return PSA_SUCCESS;
}

psa_status_t psa_cipher_abort(psa_cipher_operation_t *operation) {
  kt_wipe(operation, sizeof *operation);
  return PSA_SUCCESS;
}

static psa_status_t end(psa_cipher_operation_t *operation, psa_status_t status) {
  psa_cipher_abort(operation);
  return status;
}

static psa_status_t setup(psa_cipher_operation_t *operation, psa_key_id_t id, psa_algorithm_t alg,
                          kt_direction_t direction) {
  if (operation->alg) return end(operation, PSA_ERROR_BAD_STATE);
  kt_psa_key_t *key;
  TRY(choose(id, alg, direction, &key));
  if (alg == PSA_ALG_XTS) return PSA_ERROR_NOT_SUPPORTED;  // Its next tweak is the engine's secret.
  *operation =
      (psa_cipher_operation_t){.alg = alg, .direction = direction, .needs_iv = iv_bytes(alg)};
  kt_psa_bind(&operation->binding, &key->slot);
  return PSA_SUCCESS;
}

psa_status_t psa_cipher_encrypt_setup(psa_cipher_operation_t *operation, psa_key_id_t id,
                                      psa_algorithm_t alg) {
  return setup(operation, id, alg, KT_ENCRYPT);
}

psa_status_t psa_cipher_decrypt_setup(psa_cipher_operation_t *operation, psa_key_id_t id,
                                      psa_algorithm_t alg) {
  return setup(operation, id, alg, KT_DECRYPT);
}

psa_status_t psa_cipher_set_iv(psa_cipher_operation_t *operation, const uint8_t *iv, size_t bytes) {
  if (!operation->needs_iv) return end(operation, PSA_ERROR_BAD_STATE);
  if (bytes != kBlock) return end(operation, PSA_ERROR_INVALID_ARGUMENT);
  memcpy(operation->iv, iv, kBlock);
  operation->needs_iv = false;
  return PSA_SUCCESS;
}

psa_status_t psa_cipher_generate_iv(psa_cipher_operation_t *operation, uint8_t *iv, size_t room,
                                    size_t *written) {
  *written = 0;
  if (!operation->needs_iv) return end(operation, PSA_ERROR_BAD_STATE);
  const psa_status_t status =
      room < kBlock ? PSA_ERROR_BUFFER_TOO_SMALL : psa_generate_random(iv, kBlock);
  if (status) return end(operation, status);
  *written = kBlock;
  return psa_cipher_set_iv(operation, iv, kBlock);
}

static bool takes_text(psa_cipher_operation_t *operation) {
  return operation->alg && !operation->needs_iv && kt_psa_bound(&operation->binding);
}

psa_status_t psa_cipher_update(psa_cipher_operation_t *operation, const uint8_t *input,
                               size_t bytes, uint8_t *output, size_t room, size_t *written) {
  *written = 0;
  if (!takes_text(operation)) return end(operation, PSA_ERROR_BAD_STATE);
  const bool streams = PSA_ALG_IS_STREAM_CIPHER(operation->alg);
  size_t ready = operation->held_bytes + bytes;
  if (ready && operation->alg == PSA_ALG_CBC_PKCS7 && operation->direction == KT_DECRYPT) ready--;
  ready = streams ? bytes : ready - ready % kBlock;
  if (room < ready) return end(operation, PSA_ERROR_BUFFER_TOO_SMALL);
  const psa_status_t status = streams ? update_stream(operation, input, bytes, output)
                                      : update_blocks(operation, input, bytes, output, ready);
  if (status) return end(operation, status);
  *written = ready;
  return PSA_SUCCESS;
}

psa_status_t psa_cipher_finish(psa_cipher_operation_t *operation, uint8_t *output, size_t room,
                               size_t *written) {
  *written = 0;
  if (!takes_text(operation)) return end(operation, PSA_ERROR_BAD_STATE);
  if (operation->alg == PSA_ALG_CBC_PKCS7)
    return end(operation, finish_padded(operation, output, room, written));
  const bool whole = !operation->held_bytes || PSA_ALG_IS_STREAM_CIPHER(operation->alg);
  return end(operation, whole ? PSA_SUCCESS : PSA_ERROR_INVALID_ARGUMENT);
}

static psa_status_t whole_padded(const kt_key_t *key, kt_direction_t direction, const uint8_t *iv,
                                 const uint8_t *input, size_t bytes, uint8_t *output, size_t room,
                                 size_t *written) {
  psa_cipher_operation_t operation = {.alg = PSA_ALG_CBC_PKCS7, .direction = direction};
  kt_psa_bind(&operation.binding, key);
  memcpy(operation.iv, iv, kBlock);
  size_t most, rest;
  TRY(psa_cipher_update(&operation, input, bytes, output, room, &most));
  const psa_status_t status = psa_cipher_finish(&operation, output + most, room - most, &rest);
  if (status) kt_wipe(output, most);
  if (!status) *written = most + rest;
  return status;
}

KT_INLINE psa_status_t whole(const kt_key_t *key, psa_algorithm_t alg, kt_direction_t direction,
                             const uint8_t *iv, const uint8_t *input, size_t bytes, uint8_t *output,
                             size_t room, size_t *written) {
  if (alg == PSA_ALG_CBC_PKCS7)
    return whole_padded(key, direction, iv, input, bytes, output, room, written);
  if (room < bytes) return PSA_ERROR_BUFFER_TOO_SMALL;
  TRY(run(key, direction, iv, kt_psa_line_up(output, input, bytes), output, bytes));
  *written = bytes;
  return PSA_SUCCESS;
}

psa_status_t psa_cipher_encrypt(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                                size_t bytes, uint8_t *output, size_t room, size_t *written) {
  *written = 0;
  kt_psa_key_t *key;
  TRY(choose(id, alg, KT_ENCRYPT, &key));
  _Alignas(4) uint8_t iv[kBlock];
  const size_t skip = iv_bytes(alg);
  if (room < skip) return PSA_ERROR_BUFFER_TOO_SMALL;
  TRY(psa_generate_random(iv, skip));
  TRY(whole(&key->slot, alg, KT_ENCRYPT, iv, input, bytes, output + skip, room - skip, written));
  memcpy(output, iv, skip);
  *written += skip;
  return PSA_SUCCESS;
}

psa_status_t psa_cipher_decrypt(psa_key_id_t id, psa_algorithm_t alg, const uint8_t *input,
                                size_t bytes, uint8_t *output, size_t room, size_t *written) {
  *written = 0;
  kt_psa_key_t *key;
  TRY(choose(id, alg, KT_DECRYPT, &key));
  const size_t skip = iv_bytes(alg);
  if (bytes < skip) return PSA_ERROR_INVALID_ARGUMENT;
  return whole(&key->slot, alg, KT_DECRYPT, input, input + skip, bytes - skip, output, room,
               written);
}
