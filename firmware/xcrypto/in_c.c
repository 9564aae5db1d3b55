// The kernels of kernels.h in portable C, and the tables for those with XCrypto.
#include "kernels.h"

#define UNROLLED _Pragma("GCC unroll 25")

void kt_c_add256(uint32_t *result, const uint32_t a[8], const uint32_t b[8]) {
  uint64_t sum = 0;
  for (int i = 0; i < 8; i++, sum >>= 32) result[i] = sum += (uint64_t)a[i] + b[i];
  result[8] = sum;
}

void kt_c_subtract256(uint32_t *result, const uint32_t a[8], const uint32_t b[8]) {
  int64_t sum = 0;
  for (int i = 0; i < 8; i++, sum >>= 32) result[i] = sum += (int64_t)a[i] - b[i];
  result[8] = sum;
}

void kt_c_multiply256(uint32_t *result, const uint32_t a[8], const uint32_t b[8]) {
  for (int i = 0; i < 8; i++) result[i] = 0;
  for (int i = 0; i < 8; i++) {
    uint64_t sum = 0;
    for (int j = 0; j < 8; j++, sum >>= 32) {
      result[i + j] = sum += (uint64_t)a[i] * b[j] + result[i + j];
    }
    result[i + 8] = sum;
  }
}

static uint16_t rotate16(uint16_t lane, unsigned left) {
  return lane << left % 16 | lane >> -left % 16;
}

// FIPS 202, 3.2.
void kt_c_keccak400(uint16_t lanes[25]) {
  for (int round = 0; round < 20; round++) {
    uint16_t parity[5] = {0}, theta[5], moved[25];
    UNROLLED for (int i = 0; i < 25; i++) parity[i % 5] ^= lanes[i];
    UNROLLED for (int x = 0; x < 5; x++) {
      theta[x] = parity[(x + 4) % 5] ^ rotate16(parity[(x + 1) % 5], 1);
    }
    moved[0] = lanes[0] ^ theta[0];
    UNROLLED for (int t = 1, x = 1, y = 0; t <= 24; t++) {
      const int next_y = (2 * x + 3 * y) % 5;
      moved[y + 5 * next_y] = rotate16(lanes[x + 5 * y] ^ theta[x], t * (t + 1) / 2);
      x = y, y = next_y;
    }
    UNROLLED for (int i = 0; i < 25; i++) {
      const uint16_t *row = moved + i / 5 * 5;
      lanes[i] = moved[i] ^ (~row[(i + 1) % 5] & row[(i + 2) % 5]);
    }
    lanes[0] ^= kt_hash_constants.keccak[round];
  }
}

// Digits of pi. The second half mirrors the first, plus the last.
const uint64_t kt_prince_constants[12] = {
    0x0000000000000000, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89,
    0x452821e638d01377, 0xbe5466cf34e90c6c, 0x7ef84f78fd955cb1, 0x85840851f1ac43aa,
    0xc882d32f25323c54, 0x64a51195e0e3610d, 0xd3b5a399ca0c2399, 0xc0ac29b7c97c50dd,
};

KT_INLINE uint64_t rotate64(uint64_t block, unsigned left) {
  return block << left % 64 | block >> -left % 64;
}

KT_INLINE uint64_t substitute(uint64_t block, bool inverse) {
  static const uint8_t kBoxes[2][16] = {{11, 15, 3, 2, 10, 12, 9, 1, 6, 7, 8, 0, 14, 5, 13, 4},
                                        {11, 7, 3, 2, 15, 13, 8, 9, 10, 6, 4, 0, 5, 14, 12, 1}};
  uint64_t result = 0;
  for (int i = 0; i < 64; i += 4) result |= (uint64_t)kBoxes[inverse][block >> i & 15] << i;
  return result;
}

// M': each bit is the sum of three of the four in its place within its 16 bits.
KT_INLINE uint64_t mix(uint64_t block) {
  static const uint64_t kMasks[4] = {0x7d7dbebebebe7d7d, 0xbebed7d7d7d7bebe, 0xd7d7ebebebebd7d7,
                                     0xebeb7d7d7d7debeb};
  uint64_t sum = 0;
  for (int i = 0; i < 4; i++) {
    sum ^= block & kMasks[i];
    block = (block << 4 & 0xfff0fff0fff0fff0) | (block >> 12 & 0x000f000f000f000f);
  }
  return sum;
}

KT_INLINE uint64_t shift_rows(uint64_t block, int step) {
  uint64_t result = 0;
  for (int i = 0; i < 4; i++) result |= rotate64(block, step * i) & 0xf000f000f000f000 >> 4 * i;
  return result;
}

uint64_t kt_c_prince(uint64_t block, uint64_t k0, uint64_t k1) {
  const uint64_t *constant = kt_prince_constants;
  block ^= k0 ^ k1 ^ *constant++;
  for (int i = 0; i < 5; i++) block = shift_rows(mix(substitute(block, 0)), 16) ^ k1 ^ *constant++;
  block = substitute(mix(substitute(block, 0)), 1);
  for (int i = 0; i < 5; i++) block = substitute(mix(shift_rows(block ^ k1 ^ *constant++, -16)), 1);
  return block ^ k1 ^ *constant ^ rotate64(k0, 63) ^ k0 >> 63;
}

void kt_gather_key(gather_key_t *key, const kt_aes_schedule_t *schedule, bool inverse) {
  const uint32_t *columns = inverse ? schedule->inverse : schedule->forward;
  for (int i = 0; i < 44; i++) {
    for (int row = 0; row < 4; row++) key->keys[i / 4][row][i % 4] = columns[i] >> 8 * row;
  }
  for (unsigned x = 0; x < 256; x++) {
    const uint8_t s = kt_aes_in_c.sub_word(x);
    if (inverse) {
      const uint32_t column = kt_aes_in_c.unmix_column(x);
      key->box[s] = x;
      for (int up = 0; up < 4; up++) key->mixed[up][s] = column >> 8 * (-up & 3);
    } else {
      key->box[x] = s;
      key->mixed[0][x] = kt_aes_times_x(s);  // The other three are sums of this and the box.
    }
  }
}
