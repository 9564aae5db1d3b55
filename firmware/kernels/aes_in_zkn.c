// FIPS 197 with Zkne and Zknd: an instruction for each byte of each round, and no table.
#include <riscv_crypto.h>

#include "kt_aes_software.h"

// Adds to `sum` what a round makes of row 0 of `a`, row 1 of `b`, and so on.
#define COLUMN(instruction, sum, a, b, c, d) \
  instruction(instruction(instruction(instruction(sum, a, 0), b, 1), c, 2), d, 3)

static uint32_t sub_word(uint32_t word) {
  return COLUMN(__riscv_aes32esi, 0, word, word, word, word);
}

static uint32_t unmix_column(uint32_t word) {
  const uint32_t boxed = sub_word(word);
  return COLUMN(__riscv_aes32dsmi, 0, boxed, boxed, boxed, boxed);
}

KT_INLINE void apply_round(bool inverse, bool last, const uint32_t *key, uint32_t s[4]) {
  uint32_t t[4];
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) {
    const uint32_t a = s[i], b = s[(i + 1) % 4], c = s[(i + 2) % 4], d = s[(i + 3) % 4];
    if (inverse) {
      t[i] = last ? COLUMN(__riscv_aes32dsi, key[i], a, d, c, b)
                  : COLUMN(__riscv_aes32dsmi, key[i], a, d, c, b);
    } else {
      t[i] = last ? COLUMN(__riscv_aes32esi, key[i], a, b, c, d)
                  : COLUMN(__riscv_aes32esmi, key[i], a, b, c, d);
    }
  }
  for (int i = 0; i < 4; i++) s[i] = t[i];
}

// Every key size has an even number of rounds, and a pair leaves the state in the same registers.
KT_INLINE void cipher(bool inverse, const uint32_t *key, unsigned rounds, const uint32_t *input,
                      uint32_t *output) {
  uint32_t s[4];
  for (int i = 0; i < 4; i++) s[i] = input[i] ^ key[i];
  const uint32_t *last = key + 4 * rounds;
  for (key += 4;; key += 8) {
    apply_round(inverse, false, key, s);
    if (key + 4 == last) break;
    apply_round(inverse, false, key + 4, s);
  }
  apply_round(inverse, true, last, s);
  for (int i = 0; i < 4; i++) output[i] = s[i];
}

static void encrypt(const kt_aes_schedule_t *schedule, const uint32_t *input, uint32_t *output) {
  cipher(false, schedule->forward, schedule->rounds, input, output);
}

static void decrypt(const kt_aes_schedule_t *schedule, const uint32_t *input, uint32_t *output) {
  cipher(true, schedule->inverse, schedule->rounds, input, output);
}

const kt_aes_kernel_t kt_aes_in_zkn = {sub_word, unmix_column, encrypt, decrypt};
