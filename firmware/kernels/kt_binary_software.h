// Multiplication in GF(2^m) on the core alone, to compare the computing bank with.
#pragma once

#include <stdint.h>

enum { KT_BINARY_WORDS = 16 };

// `terms` is as in kt_binary_domain_t. A number's low word is its first.
void kt_binary_multiply_in_c(uint32_t *product, const uint32_t *x, const uint32_t *y,
                             const uint16_t terms[4]);
