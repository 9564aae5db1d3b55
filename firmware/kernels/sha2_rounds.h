// SHA-2's compression, for any way to compute its sums and sigmas.
#pragma once

#include "kt_hash_software.h"

#define UNROLLED _Pragma("GCC unroll 64")

// FIPS 180-4, 6.2.2 and 6.4.2, over the includer's SUM0_name, SUM1_name, SIGMA0_name and
// SIGMA1_name. A multiple of sixteen rounds is unrolled, so that no word has to move.
#define COMPRESSION(name, word_t, rounds, unrolled)                                               \
  static void name(word_t state[8], word_t w[16]) {                                               \
    word_t a = state[0], b = state[1], c = state[2], d = state[3];                                \
    word_t e = state[4], f = state[5], g = state[6], h = state[7];                                \
    for (int t = 0; t < rounds; t += unrolled) {                                                  \
      UNROLLED for (int i = 0; i < unrolled; i++) {                                               \
        if (t || i >= 16)                                                                         \
          w[i % 16] +=                                                                            \
              SIGMA1_##name(w[(i + 14) % 16]) + w[(i + 9) % 16] + SIGMA0_##name(w[(i + 1) % 16]); \
        const word_t t1 =                                                                         \
            h + SUM1_##name(e) + (g ^ (e & (f ^ g))) + kt_hash_constants.name[t + i] + w[i % 16]; \
        const word_t t2 = SUM0_##name(a) + ((a & b) | (c & (a | b)));                             \
        h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;                        \
      }                                                                                           \
    }                                                                                             \
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;                                   \
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;                                   \
  }
