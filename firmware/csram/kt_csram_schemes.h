// Whole algorithms on the computing bank, for data anywhere in memory and at any alignment.
//
// Each uses the rows from KT_FIRST_SCHEME_ROW on, leaves them zero, and takes a time that depends
// on no secret. While a sequence runs, each returns KT_ERROR_BUSY.
#pragma once

#include "kt_csram.h"

// AES-128 encryption of whole blocks, in ECB mode. The output may be the input.
kt_error_t kt_csram_aes128_ecb(const uint8_t key[16], const void *input, void *output,
                               size_t bytes);

// Like kt_hash(), for SHA-3 and SHAKE.
kt_error_t kt_csram_sha3(kt_hash_t hash, const void *message, size_t bytes, void *digest,
                         size_t digest_bytes);

// The bytes of a curve's scalar, coordinate or shared secret, which are all big-endian. A point is
// 04, x and y. Zero if there is no such curve.
size_t kt_binary_bytes(kt_binary_curve_t curve);

// A point, or the generator if it is null, times a scalar from 1 to the order less one. The point
// must be on the curve; it may lie outside the generator's subgroup.
kt_error_t kt_binary_multiply(kt_binary_curve_t curve, const uint8_t *scalar, const uint8_t *point,
                              uint8_t *product);

// Cofactor Diffie-Hellman (SP 800-56A, 5.7.1.2).
kt_error_t kt_binary_agree(kt_binary_curve_t curve, const uint8_t *scalar, const uint8_t *peer,
                           uint8_t *secret);
