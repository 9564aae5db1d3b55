// The constants of FIPS 180-4 (4.2, 5.3) and FIPS 202 (3.2.5), from their definitions.
#include <string.h>

#include "kt_hash_software.h"

kt_hash_constants_t kt_hash_constants;

// Three words of a root: one before the point and two after it, the lowest first.
enum { kRootWords = 3, kPowerWords = 3 * kRootWords };

// The whole part of a root's square or cube.
static uint32_t whole_power(const uint32_t root[kRootWords], int degree) {
  uint32_t power[kPowerWords] = {root[0], root[1], root[2]};
  for (int factors = 1; factors < degree; factors++) {
    uint32_t product[kPowerWords] = {0};
    for (int i = 0; i < factors * kRootWords; i++) {
      uint64_t carry = 0;
      for (int j = 0; j < kRootWords; j++, carry >>= 32) {
        carry += (uint64_t)power[i] * root[j] + product[i + j];
        product[i + j] = (uint32_t)carry;
      }
      product[i + kRootWords] = (uint32_t)carry;
    }
    memcpy(power, product, sizeof power);
  }
  return power[2 * degree];
}

// The first 64 bits of the fraction of a prime's root, which is below 8.
static uint64_t root_fraction(uint32_t prime, int degree) {
  uint32_t root[kRootWords] = {0};
  for (int bit = 66; bit >= 0; bit--) {
    root[bit / 32] ^= 1u << bit % 32;
    if (whole_power(root, degree) >= prime) root[bit / 32] ^= 1u << bit % 32;
  }
  return (uint64_t)root[1] << 32 | root[0];
}

static bool is_prime(uint32_t number) {
  for (uint32_t divisor = 2; divisor * divisor <= number; divisor++) {
    if (number % divisor == 0) return false;
  }
  return true;
}

void kt_hash_software_prepare(void) {
  kt_hash_constants_t *constants = &kt_hash_constants;
  if (constants->keccak[0]) return;

  for (uint32_t i = 0, prime = 2; i < 80; i++, prime++) {
    while (!is_prime(prime)) prime++;
    constants->sha512[i] = root_fraction(prime, 3);
    if (i < 64) constants->sha256[i] = constants->sha512[i] >> 32;
    if (i < 16) constants->square_roots[i] = root_fraction(prime, 2);
  }

  uint8_t lfsr = 1;
  for (int i = 0; i < 24 * 7; i++) {
    const uint32_t bit = lfsr & 1, position = (1 << i % 7) - 1;
    kt_lane_t *lane = &constants->keccak_interleaved[i / 7];
    constants->keccak[i / 7] |= (uint64_t)bit << position;
    *(position % 2 ? &lane->odd : &lane->even) |= bit << position / 2;
    lfsr = (uint8_t)(lfsr << 1 ^ (lfsr & 0x80 ? 0x71 : 0));
  }
}
