// SHA-2, SHA-3 and SHAKE on the core alone, to compare the hardware with. The padding works over
// any set of block functions.
#pragma once

#include "kt_hash.h"

// A block's words are numbers already, and a compression may overwrite them.
typedef struct {
  void (*sha256)(uint32_t state[8], uint32_t block[16]);
  void (*sha512)(uint64_t state[8], uint64_t block[16]);
  void (*keccak)(uint64_t lanes[25]);
} kt_hash_kernel_t;

// Portable C.
extern const kt_hash_kernel_t kt_hash_in_c;

// With the scalar crypto instructions.
extern const kt_hash_kernel_t kt_hash_in_zkn;

// With XCrypto. It has no sha512.
extern const kt_hash_kernel_t kt_hash_in_xcrypto;

// A Keccak lane's even and odd bits. To rotate the lane is then to rotate two words.
typedef struct {
  uint32_t even, odd;
} kt_lane_t;

typedef struct {
  uint32_t sha256[64];
  uint64_t sha512[80];
  uint64_t square_roots[16];
  uint64_t keccak[24];
  kt_lane_t keccak_interleaved[24];
} kt_hash_constants_t;

// The round constants and the initial values. Ready after kt_hash_software_prepare().
extern kt_hash_constants_t kt_hash_constants;

// Computes them, the first time.
void kt_hash_software_prepare(void);

// Like kt_hash(). It is a yardstick: it lacks SHA-512/224 and SHA-512/256, and gives a block of
// SHAKE's output at most.
kt_error_t kt_hash_software(const kt_hash_kernel_t *kernel, kt_hash_t hash, const uint8_t *message,
                            size_t bytes, uint8_t *digest, size_t digest_bytes);
