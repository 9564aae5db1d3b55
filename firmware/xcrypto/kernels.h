// The kernels of XCrypto's own benchmarks that firmware/kernels lacks, in C and with XCrypto.
#pragma once

#include "kt_aes_software.h"
#include "kt_hash_software.h"

// Numbers of 256 bits, with the lowest word first. A ninth word is the carry, or minus the borrow.
typedef void arithmetic_t(uint32_t *result, const uint32_t a[8], const uint32_t b[8]);
arithmetic_t kt_c_add256, kt_c_subtract256, kt_c_multiply256;
arithmetic_t kt_xcrypto_add256, kt_xcrypto_subtract256, kt_xcrypto_multiply256;

// After kt_hash_software_prepare().
typedef void keccak400_t(uint16_t lanes[25]);
keccak400_t kt_c_keccak400, kt_xcrypto_keccak400;

// Encrypts a block with PRINCE (Borghoff and others, 2012).
typedef uint64_t prince_t(uint64_t block, uint64_t k0, uint64_t k1);
prince_t kt_c_prince, kt_xcrypto_prince;
extern const uint64_t kt_prince_constants[12];

// AES-128 in one direction, without the AES instructions.
typedef struct {
  uint8_t keys[11][4][4];  // By round, row and column.
  uint8_t box[256];
  uint8_t mixed[4][256];  // What a byte, once substituted, adds to the row that many above it.
} gather_key_t;

void kt_gather_key(gather_key_t *key, const kt_aes_schedule_t *schedule, bool inverse);

typedef void gather_block_t(const gather_key_t *key, const void *input, void *output);
gather_block_t kt_gather_encrypt, kt_gather_decrypt;
