// Random bytes and keys, from SP 800-90A's Hash_DRBG on SHA-256.
//
// KT_ERROR_ENTROPY says that the source has failed a health test; see kt_entropy.h. After any
// error the output is not random, so check every call.
#pragma once

#include "kt_key.h"

#define KT_MUST_CHECK __attribute__((warn_unused_result))

// The tile's own instance, which seeds itself from the entropy source on first use.

KT_MUST_CHECK kt_error_t kt_random(kt_tile_t tile, void *buffer, size_t bytes);

// Fills an empty slot with 1 to KT_SLOT_BYTES bytes, which cross no bus. With KT_PURPOSE_NONCE they
// serve one job.
KT_MUST_CHECK kt_error_t kt_key_generate(kt_key_t *key, kt_tile_t tile, kt_purpose_t purpose,
                                         kt_protection_t protection, size_t bytes);

typedef enum {
  KT_AS_SEEDED,    // `extra` is additional input.
  KT_RESEED,       // Fresh entropy first, with `extra`: prediction resistance.
  KT_INSTANTIATE,  // A new instance first, with `extra` as its personalisation string.
} kt_seeding_t;

// kt_random() with all of the standard's options. `bytes` may be zero, to seed only.
KT_MUST_CHECK kt_error_t kt_random_with(kt_tile_t tile, kt_seeding_t seeding, const void *extra,
                                        size_t extra_bytes, void *buffer, size_t bytes);

// An instance that the caller seeds and keeps. It cannot fill a slot. After each of these calls the
// tile's own instance seeds itself anew.

typedef struct {
  uint8_t state[128];  // Secret. The DMA must be able to reach it.
} kt_drbg_t;

// `seed` is the entropy input and then the nonce: 48 bytes or more.
KT_MUST_CHECK kt_error_t kt_drbg_instantiate(kt_tile_t tile, kt_drbg_t *drbg, const void *seed,
                                             size_t seed_bytes, const void *personalisation,
                                             size_t personalisation_bytes);

// `entropy` has 32 bytes or more. For prediction resistance, call this before each request.
KT_MUST_CHECK kt_error_t kt_drbg_reseed(kt_tile_t tile, kt_drbg_t *drbg, const void *entropy,
                                        size_t entropy_bytes, const void *additional,
                                        size_t additional_bytes);

// One request, of 64 KiB at most. After 2^32 - 2 of them, KT_ERROR_LIMIT asks for a reseed.
KT_MUST_CHECK kt_error_t kt_drbg_generate(kt_tile_t tile, kt_drbg_t *drbg, void *buffer,
                                          size_t bytes, const void *additional,
                                          size_t additional_bytes);
