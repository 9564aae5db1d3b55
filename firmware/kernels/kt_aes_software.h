// AES on the core alone, to compare the hardware with. The modes work over any block function.
#pragma once

#include "kt_aes.h"

typedef struct {
  unsigned rounds;
  uint32_t forward[60], inverse[60];  // Round keys. A word's low byte is the first.
} kt_aes_schedule_t;

// Blocks are word-aligned, and the output may be the input.
typedef void kt_aes_block_t(const kt_aes_schedule_t *schedule, const uint32_t *input,
                            uint32_t *output);

typedef struct {
  void (*expand)(kt_aes_schedule_t *schedule, const uint8_t *key, size_t bytes);
  kt_aes_block_t *encrypt, *decrypt;
} kt_aes_kernel_t;

// Portable C, with a 1 KiB table for each direction. Behind a cache, its timing leaks the key.
extern const kt_aes_kernel_t kt_aes_in_c;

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
