// FIPS 197, with SubBytes and MixColumns folded into one table look-up for each byte.
#include <string.h>

#include "kt_aes_software.h"

typedef struct {
  uint32_t column[256];  // What a byte in row 0 adds to its column.
  uint8_t box[256];
} tables_t;

static tables_t forward, inverse;

static uint32_t rotate(uint32_t word, unsigned bits) {
  return word << bits | word >> (-bits & 31);
}

static uint8_t times_x(uint8_t byte) {
  return byte << 1 ^ (byte >> 7) * 0x1b;
}

// 3 generates the field, so its powers give both inverses and products.
static void fill_tables(void) {
  uint8_t power[255], logarithm[256];
  for (unsigned i = 0, value = 1; i < 255; i++, value ^= times_x(value)) {
    logarithm[power[i] = value] = i;
  }
  for (unsigned x = 0; x < 256; x++) {
    const unsigned reciprocal = x ? power[(255 - logarithm[x]) % 255] : 0;
    const unsigned sum =
        reciprocal ^ reciprocal << 1 ^ reciprocal << 2 ^ reciprocal << 3 ^ reciprocal << 4;
    const uint8_t s = sum ^ sum >> 8 ^ 0x63;
    forward.box[x] = s;
    inverse.box[s] = x;
    forward.column[x] = times_x(s) * 0x01000001u ^ s * 0x01010100u;
    const uint8_t x2 = times_x(x), x4 = times_x(x2), x8 = times_x(x4);
    inverse.column[s] = x8 * 0x01010101u ^ x4 * 0x00010001u ^ x2 * 0x01000001u ^ x * 0x01010100u;
  }
}

static uint32_t substitute(const tables_t *tables, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  return tables->box[a & 0xff] | tables->box[b >> 8 & 0xff] << 8 |
         tables->box[c >> 16 & 0xff] << 16 | (uint32_t)tables->box[d >> 24] << 24;
}

static uint32_t mix(const tables_t *tables, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  return tables->column[a & 0xff] ^ rotate(tables->column[b >> 8 & 0xff], 8) ^
         rotate(tables->column[c >> 16 & 0xff], 16) ^ rotate(tables->column[d >> 24], 24);
}

static void expand(kt_aes_schedule_t *schedule, const uint8_t *key, size_t bytes) {
  if (!forward.box[0]) fill_tables();
  const unsigned length = bytes / 4, words = 4 * (length + 7);
  uint32_t *w = memcpy(schedule->forward, key, bytes);
  schedule->rounds = length + 6;
  for (unsigned i = length, constant = 1; i < words; i++) {
    uint32_t word = w[i - 1];
    if (i % length == 0 || (length == 8 && i % 4 == 0)) {
      word = substitute(&forward, word, word, word, word);
    }
    if (i % length == 0) word = rotate(word, 24) ^ constant, constant = times_x(constant);
    w[i] = w[i - length] ^ word;
  }
  // The equivalent inverse cipher, 5.3.5.
  for (unsigned i = 0; i < words; i++) {
    const uint32_t word = w[words - 4 - i / 4 * 4 + i % 4];
    const uint32_t boxed = substitute(&forward, word, word, word, word);
    const bool outer = i < 4 || i >= words - 4;
    schedule->inverse[i] = outer ? word : mix(&inverse, boxed, boxed, boxed, boxed);
  }
}

// ShiftRows takes row 1 from the column `step` further on.
KT_INLINE void cipher(const tables_t *tables, const uint32_t *key, unsigned rounds, int step,
                      const uint32_t *input, uint32_t *output) {
  uint32_t s[4], t[4];
  for (int i = 0; i < 4; i++) s[i] = input[i] ^ *key++;
  while (--rounds) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
      t[i] = mix(tables, s[i], s[(i + step) & 3], s[(i + 2) & 3], s[(i - step) & 3]) ^ *key++;
    }
    for (int i = 0; i < 4; i++) s[i] = t[i];
  }
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) {
    output[i] =
        substitute(tables, s[i], s[(i + step) & 3], s[(i + 2) & 3], s[(i - step) & 3]) ^ *key++;
  }
}

static void encrypt(const kt_aes_schedule_t *schedule, const uint32_t *input, uint32_t *output) {
  cipher(&forward, schedule->forward, schedule->rounds, 1, input, output);
}

static void decrypt(const kt_aes_schedule_t *schedule, const uint32_t *input, uint32_t *output) {
  cipher(&inverse, schedule->inverse, schedule->rounds, -1, input, output);
}

const kt_aes_kernel_t kt_aes_in_c = {expand, encrypt, decrypt};
