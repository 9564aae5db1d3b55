#include "puf.h"

enum { kLeastPairs = 8 };

static const volatile uint32_t *pair_of(unsigned bit, unsigned index) {
  return &KT_PUF[2 * (KT_PUF_PAIRS * bit + index)];
}

static uint32_t majority_of_three_reads(const volatile uint32_t *cells) {
  const uint32_t a = *cells, b = *cells, c = *cells;
  return (a & b) | (b & c) | (a & c);
}

bool puf_enrol(const chip_key_t *key) {
  for (unsigned bit = 0; bit < KT_CHIP_KEY_BITS; bit++) {
    const uint32_t wanted = -(key->words[bit / 32] >> bit % 32 & 1);
    int pairs = 0;
    for (unsigned i = 0; i < KT_PUF_PAIRS; i++) {
      const uint32_t first = majority_of_three_reads(pair_of(bit, i));
      const uint32_t second = majority_of_three_reads(pair_of(bit, i) + 1);
      const uint32_t marks = ~(first ^ wanted) & (second ^ wanted);
      KT_OTP->helper[bit][i] = marks;
      pairs += __builtin_popcount(marks);
    }
    if (pairs < kLeastPairs) return false;
  }
  return true;
}

void puf_recover(chip_key_t *key) {
  for (unsigned bit = 0; bit < KT_CHIP_KEY_BITS; bit++) {
    int against = 0;
    for (unsigned i = 0; i < KT_PUF_PAIRS; i++) {
      const uint32_t marks = KT_OTP->helper[bit][i];
      against += __builtin_popcount(pair_of(bit, i)[1] & marks);
      against -= __builtin_popcount(pair_of(bit, i)[0] & marks);
    }
    key->words[bit / 32] = key->words[bit / 32] >> 1 | (against & 1u << 31);
  }
}
