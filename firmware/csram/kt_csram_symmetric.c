// AES and SHA-3 over the bank's sequences. Once the bank has been found idle, none can fail.
#include <string.h>

#include "kt_aes_job.h"
#include "kt_csram_schemes.h"
#include "kt_hash.h"

enum { kState = KT_FIRST_SCHEME_ROW, kKey = kState + 1, kPlaneBytes = 40 };

kt_error_t kt_csram_aes128_ecb(const uint8_t key[16], const void *input, void *output,
                               size_t bytes) {
  if (bytes % 16) return KT_ERROR_LENGTH;
  if (kt_aes_overtakes(output, input, bytes)) return KT_ERROR_ADDRESS;
  if (kt_csram_busy()) return KT_ERROR_BUSY;
  memcpy(&KT_ROWS[kKey], key, 16);
  for (size_t at = 0; at < bytes; at += 16) {
    memcpy(&KT_ROWS[kState], (const uint8_t *)input + at, 16);
    kt_csram_aes128(kState, kState, kKey);
    memcpy((uint8_t *)output + at, &KT_ROWS[kState], 16);
  }
  return kt_csram_wipe(kState);
}

static uint8_t *state_byte(size_t index) {
  return &KT_ROWS[kState + index / kPlaneBytes].bytes[index % kPlaneBytes];
}

static size_t least(size_t a, size_t b) {
  return a < b ? a : b;
}

// Adds up to a block to the state, a plane at a time.
static void absorb(const uint8_t *data, size_t bytes) {
  enum { kBlock = kState + 5 };
  for (uint8_t plane = kState; bytes; plane++) {
    const size_t part = least(bytes, kPlaneBytes);
    kt_csram_do((kt_csram_operation_t){.target = kBlock, .source = KT_CSRAM_SOURCE_FILL});
    memcpy(&KT_ROWS[kBlock], data, part);
    kt_csram_do((kt_csram_operation_t){plane, plane, kBlock, .source = KT_CSRAM_SOURCE_XOR});
    data += part, bytes -= part;
  }
}

kt_error_t kt_csram_sha3(kt_hash_t hash, const void *message, size_t bytes, void *digest,
                         size_t digest_bytes) {
  const size_t rate = kt_hash_block_bytes(hash);
  const bool shake = hash >= KT_HASH_SHAKE128;
  if (!rate || hash < KT_HASH_SHA3_224) return KT_ERROR_UNSUPPORTED;
  if (!shake && digest_bytes > kt_hash_digest_bytes(hash)) return KT_ERROR_LENGTH;
  if (kt_csram_busy()) return KT_ERROR_BUSY;
  memset(&KT_ROWS[kState], 0, 5 * sizeof(kt_row_t));

  const uint8_t *data = message;
  for (; bytes >= rate; data += rate, bytes -= rate) {
    absorb(data, rate);
    kt_csram_keccak(kState);
  }
  absorb(data, bytes);
  *state_byte(bytes) ^= shake ? 0x1f : 0x06;
  *state_byte(rate - 1) ^= 0x80;

  for (size_t at = 0, part; at < digest_bytes; at += part) {
    const size_t index = at % rate;
    if (index == 0) kt_csram_keccak(kState);
    part = least(least(kPlaneBytes, rate - index), digest_bytes - at);
    memcpy((uint8_t *)digest + at, state_byte(index), part);
  }
  return kt_csram_wipe(kState);
}
