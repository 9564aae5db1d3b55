// FIPS 197, with SubBytes and MixColumns folded into one table look-up for each byte.
#include "kt_aes_software.h"

typedef struct {
  uint32_t column[256];  // What a byte in row 0 adds to its column.
  uint8_t box[256];
} tables_t;

static tables_t forward, inverse;

static uint32_t rotate(uint32_t word, unsigned bits) {
  return word << bits | word >> (-bits & 31);
}

// 3 generates the field, so its powers give both inverses and products.
static void fill_tables(void) {
  uint8_t power[255], logarithm[256];
  for (unsigned i = 0, value = 1; i < 255; i++, value ^= kt_aes_times_x(value)) {
    logarithm[power[i] = value] = i;
  }
  for (unsigned x = 0; x < 256; x++) {
    const unsigned reciprocal = x ? power[(255 - logarithm[x]) % 255] : 0;
    const unsigned sum =
        reciprocal ^ reciprocal << 1 ^ reciprocal << 2 ^ reciprocal << 3 ^ reciprocal << 4;
    const uint8_t s = sum ^ sum >> 8 ^ 0x63;
    forward.box[x] = s;
    inverse.box[s] = x;
    forward.column[x] = kt_aes_times_x(s) * 0x01000001u ^ s * 0x01010100u;
    const uint8_t x2 = kt_aes_times_x(x), x4 = kt_aes_times_x(x2), x8 = kt_aes_times_x(x4);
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

// A key is expanded before its first block, so this is where the tables are filled.
static uint32_t sub_word(uint32_t word) {
  if (!forward.box[0]) fill_tables();
  return substitute(&forward, word, word, word, word);
}

static uint32_t unmix_column(uint32_t word) {
  const uint32_t boxed = sub_word(word);
  return mix(&inverse, boxed, boxed, boxed, boxed);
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

const kt_aes_kernel_t kt_aes_in_c = {sub_word, unmix_column, encrypt, decrypt};
