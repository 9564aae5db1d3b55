// López and Dahab's comb with a window of four bits, then reduction a word at a time.
#include <string.h>

#include "kt_binary_software.h"

static void shift_left(uint32_t *to, const uint32_t *from, int words, int bits) {
  for (int i = words - 1; i > 0; i--) to[i] = from[i] << bits | from[i - 1] >> (32 - bits);
  to[0] = from[0] << bits;
}

static void add_at(uint32_t *sum, uint32_t word, unsigned bit) {
  const uint64_t shifted = (uint64_t)word << bit % 32;
  sum[bit / 32] ^= (uint32_t)shifted;
  sum[bit / 32 + 1] ^= shifted >> 32;
}

// Adds word × t^bit × (the modulus without its highest term).
static void fold(uint32_t *sum, uint32_t word, unsigned bit, const uint16_t terms[4]) {
  add_at(sum, word, bit);
  for (int i = 1; i < 4 && terms[i]; i++) add_at(sum, word, bit + terms[i]);
}

// In each of the four fields, y times a digit still fits in as many words as y.
void kt_binary_multiply_in_c(uint32_t *product, const uint32_t *x, const uint32_t *y,
                             const uint16_t terms[4]) {
  const int degree = terms[0], words = degree / 32 + 1;
  uint32_t table[16][KT_BINARY_WORDS], sum[2 * KT_BINARY_WORDS];
  memset(table[0], 0, 4 * words);
  memcpy(table[1], y, 4 * words);
  for (int u = 2; u < 16; u += 2) {
    shift_left(table[u], table[u / 2], words, 1);
    for (int i = 0; i < words; i++) table[u + 1][i] = table[u][i] ^ y[i];
  }

  memset(sum, 0, 8 * words);
  for (int bit = 28; bit >= 0; bit -= 4) {
    for (int j = 0; j < words; j++) {
      const uint32_t *multiple = table[x[j] >> bit & 15];
      for (int i = 0; i < words; i++) sum[j + i] ^= multiple[i];
    }
    if (bit) shift_left(sum, sum, 2 * words, 4);
  }

  for (int i = 2 * words - 1; i >= words; i--) fold(sum, sum[i], 32 * i - degree, terms);
  const uint32_t above = sum[words - 1] >> degree % 32;
  sum[words - 1] ^= above << degree % 32;
  fold(sum, above, 0, terms);
  memcpy(product, sum, 4 * words);
}
