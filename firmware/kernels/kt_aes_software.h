// AES on the core alone, to compare the hardware with. The modes work over any block function.
#pragma once

#include "kt_aes.h"

// FIPS 197, 4.2.
KT_INLINE uint8_t kt_aes_times_x(uint8_t byte) {
  return byte << 1 ^ (byte >> 7) * 0x1b;
}

typedef struct {
  unsigned rounds;
  uint32_t forward[60], inverse[60];  // Round keys. A word's low byte is the first.
} kt_aes_schedule_t;

// Blocks are word-aligned, and the output may be the input.
typedef void kt_aes_block_t(const kt_aes_schedule_t *schedule, const uint32_t *input,
                            uint32_t *output);

typedef struct {
  uint32_t (*sub_word)(uint32_t word);      // The key expansion needs SubWord,
  uint32_t (*unmix_column)(uint32_t word);  // and InvMixColumns of one column.
  kt_aes_block_t *encrypt, *decrypt;
} kt_aes_kernel_t;

// Portable C, with a 1 KiB table for each direction. Behind a cache, its timing leaks the key.
extern const kt_aes_kernel_t kt_aes_in_c;

// With the scalar crypto instructions, in constant time.
extern const kt_aes_kernel_t kt_aes_in_zkn;

// With XCrypto, in constant time.
extern const kt_aes_kernel_t kt_aes_in_xcrypto;

// The round keys of encryption alone, for a key of 16, 24 or 32 bytes.
void kt_aes_expand(kt_aes_schedule_t *schedule, const kt_aes_kernel_t *kernel, const uint8_t *key,
                   size_t bytes);

typedef struct {
  const kt_aes_kernel_t *kernel;
  kt_purpose_t mode;
  kt_aes_schedule_t data, tweak;
} kt_aes_software_key_t;

kt_error_t kt_aes_software_key(kt_aes_software_key_t *key, const kt_aes_kernel_t *kernel,
                               kt_purpose_t mode, const uint8_t *secret, size_t bytes);

// Like kt_aes_encrypt() and kt_aes_decrypt(), for a message whose lengths suit the mode. It is a
// yardstick: GCM takes only 12-byte IVs, and a wrong tag leaves the output as it is.
kt_error_t kt_aes_software(const kt_aes_software_key_t *key, kt_direction_t direction,
                           const kt_aes_message_t *message);
