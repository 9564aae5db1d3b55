// The tightly coupled commands: the tile's engines as single instructions of this core.
//
// Buffers start at whole words. The core moves them, so the PMP applies and the DMA's windows do
// not; a bad address traps. Machine mode acts as the tile's supervisor, and user mode as its user.
#pragma once

#include "kt_aes_job.h"

#define KT_COUPLED_MAX_BYTES (64u * 1024)

#define KT_COUPLED(opcode, funct, first, second)              \
  __extension__({                                             \
    kt_error_t error;                                         \
    __asm__ volatile(".insn r " #opcode ", 7, %3, %0, %1, %2" \
                     : "=r"(error)                            \
                     : "r"(first), "r"(second), "i"(funct)    \
                     : "memory");                             \
    error;                                                    \
  })

typedef struct {
  void *output;
  const void *input;
} kt_coupled_buffers_t;

// Makes 16, 24 or 32 bytes this mode's key, in a free slot and protected.
static inline kt_error_t kt_coupled_load_key(const void *secret, size_t bytes) {
  return KT_COUPLED(CUSTOM_0, 0, secret, bytes);
}

// Makes the AES-ECB key in `slot` this mode's key. It stays in its slot when it is replaced.
static inline kt_error_t kt_coupled_use_key(unsigned slot) {
  return KT_COUPLED(CUSTOM_0, 4, slot, 0);
}

// Leaves this mode without a key. Like the two above, it erases one that was loaded.
static inline kt_error_t kt_coupled_drop_key(void) {
  return kt_coupled_use_key(~0u);
}

// One block of AES. The output may be the input.
static inline kt_error_t kt_coupled_encrypt(const void *input, void *output) {
  return KT_COUPLED(CUSTOM_0, 1, input, output);
}
static inline kt_error_t kt_coupled_decrypt(const void *input, void *output) {
  return KT_COUPLED(CUSTOM_0, 2, input, output);
}

// Whole blocks in ECB mode. The output may be the input, but must not begin inside it.
static inline kt_error_t kt_coupled_encrypt_blocks(const void *input, void *output, size_t bytes) {
  if (kt_aes_overtakes(output, input, bytes)) return KT_ERROR_ADDRESS;
  return KT_COUPLED(CUSTOM_0, 5, (&(kt_coupled_buffers_t){output, input}), bytes);
}
static inline kt_error_t kt_coupled_decrypt_blocks(const void *input, void *output, size_t bytes) {
  if (kt_aes_overtakes(output, input, bytes)) return KT_ERROR_ADDRESS;
  return KT_COUPLED(CUSTOM_0, 6, (&(kt_coupled_buffers_t){output, input}), bytes);
}

// SHA3-224, -256, -384 or -512 of any number of bytes.
static inline kt_error_t kt_coupled_sha3(kt_hash_t hash, const void *message, size_t bytes,
                                         void *digest) {
  const kt_coupled_buffers_t buffers = {digest, message};
  if (hash == KT_HASH_SHA3_224) return KT_COUPLED(CUSTOM_2, 0, &buffers, bytes);
  if (hash == KT_HASH_SHA3_256) return KT_COUPLED(CUSTOM_2, 1, &buffers, bytes);
  if (hash == KT_HASH_SHA3_384) return KT_COUPLED(CUSTOM_2, 2, &buffers, bytes);
  if (hash == KT_HASH_SHA3_512) return KT_COUPLED(CUSTOM_2, 3, &buffers, bytes);
  return KT_ERROR_UNSUPPORTED;
}

// A word of the fast generator, in one cycle. One word gives the next away, so never make a key or
// a nonce of it. It traps unless the RNG engine is enabled for this mode.
static inline uint32_t kt_coupled_fast_random(void) {
  uint32_t word;
  __asm__ volatile(".insn r CUSTOM_0, 4, 3, %0, zero, zero" : "=r"(word));
  return word;
}

// Sixteen bits of the DRBG, from Zkr's `seed`. It traps in user mode.
static inline kt_error_t kt_coupled_seed(uint16_t *entropy) {
  enum { kWait = 1, kEs16 = 2 };
  uint32_t seed;
  __asm__ volatile("csrrw %0, seed, zero" : "=r"(seed) : : "memory");
  if (seed >> 30 != kEs16) return seed >> 30 == kWait ? KT_ERROR_BUSY : KT_ERROR_ENTROPY;
  *entropy = (uint16_t)seed;
  return KT_OK;
}
