// Hashes a message and signs or verifies it with Mbed TLS. Prints the cycles and the signature.
// The compiler's command line gives CURVE, HASH_BITS, VERIFY and the strings.
#include <mbedtls/ecdsa.h>
#include <mbedtls/sha256.h>
#include <mbedtls/sha512.h>
#include <stdio.h>

#include "kt_soc.h"

#define BYTES(string) (const unsigned char *)string, sizeof string - 1

enum { kHalf = (sizeof SIGNATURE - 1) / 2 };

// Repeats, so that the figure does. Random bytes cost the library nothing here.
static int not_random(void *state, unsigned char *output, size_t bytes) {
  uint32_t *x = state;
  while (bytes--) *output++ = (*x = *x * 1664525 + 1013904223) >> 24;
  return 0;
}

int main(void) {
  static mbedtls_ecp_group group;
  static mbedtls_ecp_point point;
  static mbedtls_mpi key, r, s;
  unsigned char digest[64], signature[] = SIGNATURE;
  uint32_t state = 1;
  mbedtls_ecp_group_init(&group);
  mbedtls_ecp_point_init(&point);
  mbedtls_mpi_init(&key);
  mbedtls_mpi_init(&r);
  mbedtls_mpi_init(&s);
  int error = mbedtls_ecp_group_load(&group, CURVE) ||
              mbedtls_ecp_point_read_binary(&group, &point, BYTES(POINT)) ||
              mbedtls_mpi_read_binary(&key, BYTES(KEY)) ||
              mbedtls_mpi_read_binary(&r, signature, kHalf) ||
              mbedtls_mpi_read_binary(&s, signature + kHalf, kHalf);

  const uint32_t began = kt_cycles();
  error |= HASH_BITS <= 256 ? mbedtls_sha256(BYTES(MESSAGE), digest, HASH_BITS == 224)
                            : mbedtls_sha512(BYTES(MESSAGE), digest, HASH_BITS == 384);
  error |=
      VERIFY ? mbedtls_ecdsa_verify(&group, digest, HASH_BITS / 8, &point, &r, &s)
             : mbedtls_ecdsa_sign(&group, &r, &s, &key, digest, HASH_BITS / 8, not_random, &state);
  printf("%lu ", (unsigned long)(kt_cycles() - began));

  error |= mbedtls_mpi_write_binary(&r, signature, kHalf);
  error |= mbedtls_mpi_write_binary(&s, signature + kHalf, kHalf);
  for (int i = 0; i < 2 * kHalf; i++) printf("%02x", signature[i]);
  return error != 0;
}
