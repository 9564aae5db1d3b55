// A binary curve's parameters.
#pragma once

#include <stdint.h>

#include "kt_codes.h"

enum { KT_BINARY_CURVES = KT_BINARY_CURVE_B409 + 1 };

typedef struct {
  uint16_t
      terms[4];  // The modulus's exponents, from the degree down. Its constant term is implied.
  uint8_t a, cofactor;
  const char *b, *x, *y, *order;  // In hexadecimal. The generator is (x, y).
} kt_binary_domain_t;

extern const kt_binary_domain_t kt_binary_domains[KT_BINARY_CURVES];
