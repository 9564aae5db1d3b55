// The block functions of SHA-2 and SHA-3 in portable C.
#include "sha2_rounds.h"

#define ROTR(x, n) ((x) >> (n) | (x) << (8 * sizeof(x) - (n)))
#define SUM(x, a, b, c) (ROTR(x, a) ^ ROTR(x, b) ^ ROTR(x, c))
#define SIGMA(x, a, b, c) (ROTR(x, a) ^ ROTR(x, b) ^ (x) >> (c))

// FIPS 180-4, 4.1.2 and 4.1.3.
#define SUM0_sha256(x) SUM(x, 2, 13, 22)
#define SUM1_sha256(x) SUM(x, 6, 11, 25)
#define SIGMA0_sha256(x) SIGMA(x, 7, 18, 3)
#define SIGMA1_sha256(x) SIGMA(x, 17, 19, 10)
#define SUM0_sha512(x) SUM(x, 28, 34, 39)
#define SUM1_sha512(x) SUM(x, 14, 18, 41)
#define SIGMA0_sha512(x) SIGMA(x, 1, 8, 7)
#define SIGMA1_sha512(x) SIGMA(x, 19, 61, 6)

COMPRESSION(sha256, uint32_t, 64, 16)
COMPRESSION(sha512, uint64_t, 80, 16)

// FIPS 202, 3.2. Unrolled, the walk of rho and pi comes down to constants.
static void keccak(uint64_t lanes[25]) {
  for (int round = 0; round < 24; round++) {
    uint64_t parity[5] = {0}, theta[5], moved[25];
    UNROLLED for (int i = 0; i < 25; i++) parity[i % 5] ^= lanes[i];
    UNROLLED for (int x = 0; x < 5; x++) theta[x] =
        parity[(x + 4) % 5] ^ ROTR(parity[(x + 1) % 5], 63);

    moved[0] = lanes[0] ^ theta[0];
    UNROLLED for (int t = 0, x = 1, y = 0; t < 24; t++) {
      const uint64_t lane = lanes[x + 5 * y] ^ theta[x];
      const int next_y = (2 * x + 3 * y) % 5;
      x = y, y = next_y;
      moved[x + 5 * y] = ROTR(lane, 64 - (t + 1) * (t + 2) / 2 % 64);
    }

    UNROLLED for (int i = 0; i < 25; i++) {
      const uint64_t *row = moved + i / 5 * 5;
      lanes[i] = moved[i] ^ (~row[(i + 1) % 5] & row[(i + 2) % 5]);
    }
    lanes[0] ^= kt_hash_constants.keccak[round];
  }
}

const kt_hash_kernel_t kt_hash_in_c = {sha256, sha512, keccak};
