// The block functions of SHA-2 and SHA-3 in portable C.
#include "kt_hash_software.h"

#define ROTR(x, n) ((x) >> (n) | (x) << (8 * sizeof(x) - (n)))
#define SUM(x, a, b, c) (ROTR(x, a) ^ ROTR(x, b) ^ ROTR(x, c))
#define SIGMA(x, a, b, c) (ROTR(x, a) ^ ROTR(x, b) ^ (x) >> (c))
#define UNROLLED _Pragma("GCC unroll 25")

// FIPS 180-4, 4.1.2 and 4.1.3.
#define SUM0_sha256(x) SUM(x, 2, 13, 22)
#define SUM1_sha256(x) SUM(x, 6, 11, 25)
#define SIGMA0_sha256(x) SIGMA(x, 7, 18, 3)
#define SIGMA1_sha256(x) SIGMA(x, 17, 19, 10)
#define SUM0_sha512(x) SUM(x, 28, 34, 39)
#define SUM1_sha512(x) SUM(x, 14, 18, 41)
#define SIGMA0_sha512(x) SIGMA(x, 1, 8, 7)
#define SIGMA1_sha512(x) SIGMA(x, 19, 61, 6)

// 6.2.2 and 6.4.2. Sixteen rounds are unrolled, so that no word has to move.
#define COMPRESSION(name, word_t, rounds)                                                         \
  static void name(word_t state[8], word_t w[16]) {                                               \
    word_t a = state[0], b = state[1], c = state[2], d = state[3];                                \
    word_t e = state[4], f = state[5], g = state[6], h = state[7];                                \
    for (int t = 0; t < rounds; t += 16) {                                                        \
      UNROLLED for (int i = 0; i < 16; i++) {                                                     \
        if (t)                                                                                    \
          w[i] +=                                                                                 \
              SIGMA1_##name(w[(i + 14) % 16]) + w[(i + 9) % 16] + SIGMA0_##name(w[(i + 1) % 16]); \
        const word_t t1 =                                                                         \
            h + SUM1_##name(e) + (g ^ (e & (f ^ g))) + kt_hash_constants.name[t + i] + w[i];      \
        const word_t t2 = SUM0_##name(a) + ((a & b) | (c & (a | b)));                             \
        h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;                        \
      }                                                                                           \
    }                                                                                             \
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;                                   \
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;                                   \
  }

COMPRESSION(sha256, uint32_t, 64)
COMPRESSION(sha512, uint64_t, 80)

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
