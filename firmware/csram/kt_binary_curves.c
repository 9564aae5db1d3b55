// Scalar multiplication on the binary curves, by López and Dahab's form of Montgomery's ladder.
// A field element is a row. Once the bank has been found idle, no operation on it can fail.
#include <string.h>

#include "kt_binary_domain.h"
#include "kt_csram_schemes.h"

// The ladder holds two multiples of (kX, kY) as x = X / Z: kP in kXs and kZs, (k + 1)P in the next.
enum { kModulus = KT_FIRST_SCHEME_ROW, kB, kX, kY, kXs, kZs = kXs + 2, kT = kZs + 2, kU, kV };
_Static_assert(kV < KT_FIRST_SCRATCH_ROW, "the ladder's rows must fit");

typedef const kt_binary_domain_t *curve_t;

static size_t bytes_of(curve_t curve) {
  return curve->terms[0] / 8 + 1;
}

static void add(uint8_t sum, uint8_t a, uint8_t b) {
  kt_csram_do((kt_csram_operation_t){sum, a, b, .source = KT_CSRAM_SOURCE_XOR});
}

static void copy(uint8_t target, uint8_t a) {
  kt_csram_do((kt_csram_operation_t){.target = target, .a = a});
}

static void multiply(curve_t curve, uint8_t product, uint8_t a, uint8_t b) {
  kt_csram_multiply(product, a, b, kModulus, curve->terms[0]);
}

static void square(curve_t curve, uint8_t product, uint8_t a) {
  multiply(curve, product, a, a);
}

// kT becomes its power 2^m - 2, by Itoh and Tsujii's chain: kU is kT^(2^ones - 1).
static void invert(curve_t curve) {
  const unsigned wanted = curve->terms[0] - 1;
  copy(kU, kT);
  for (unsigned bit = 31 - __builtin_clz(wanted), ones = 1; bit--; ones = wanted >> bit) {
    copy(kV, kU);
    for (unsigned i = 0; i < ones; i++) square(curve, kV, kV);
    multiply(curve, kU, kU, kV);
    if (wanted >> bit & 1) {
      square(curve, kU, kU);
      multiply(curve, kU, kU, kT);
    }
  }
  square(curve, kT, kU);
}

static bool is_zero(uint8_t row) {
  uint32_t any = 0;
  for (int i = 0; i < 16; i++) any |= KT_ROWS[row].words[i];
  return !any;
}

// Both need a row of zeros.
static void load_hex(uint8_t row, const char *hex) {
  for (size_t i = 0, digits = strlen(hex); i < digits; i++) {
    const char digit = hex[digits - 1 - i];
    KT_ROWS[row].bytes[i / 2] |= (digit <= '9' ? digit - '0' : digit - 'a' + 10) << i % 2 * 4;
  }
}

static bool load(curve_t curve, uint8_t row, const uint8_t *number) {
  const size_t bytes = bytes_of(curve);
  for (size_t i = 0; i < bytes; i++) KT_ROWS[row].bytes[i] = number[bytes - 1 - i];
  return KT_ROWS[row].bytes[bytes - 1] >> curve->terms[0] % 8 == 0;
}

static void store(curve_t curve, uint8_t *number, uint8_t row) {
  const size_t bytes = bytes_of(curve);
  for (size_t i = 0; i < bytes; i++) number[bytes - 1 - i] = KT_ROWS[row].bytes[i];
}

static bool is_a_scalar(curve_t curve, const uint8_t *scalar) {
  const size_t bytes = bytes_of(curve);
  uint32_t any = 0, borrow = 0;
  load_hex(kT, curve->order);
  for (size_t i = 0; i < bytes; i++) {
    any |= scalar[bytes - 1 - i];
    borrow = (scalar[bytes - 1 - i] - KT_ROWS[kT].bytes[i] - borrow) >> 31;
  }
  return borrow & (any != 0);
}

// Whether (x + y)y = (x + a)x^2 + b. The one point with x = 0 has order two.
static bool load_point(curve_t curve, const uint8_t *point) {
  if (point[0] != 4 || !load(curve, kX, point + 1)) return false;
  if (!load(curve, kY, point + 1 + bytes_of(curve)) || is_zero(kX)) return false;
  add(kT, kX, kY);
  multiply(curve, kT, kT, kY);
  copy(kU, kX);
  KT_ROWS[kU].bytes[0] ^= curve->a;
  multiply(curve, kU, kU, kX);
  multiply(curve, kU, kU, kX);
  add(kT, kT, kU);
  add(kT, kT, kB);
  return is_zero(kT);
}

// X becomes X^4 + bZ^4, and Z becomes X^2 Z^2. On a Koblitz curve, b is one.
static void twice(curve_t curve, uint8_t x, uint8_t z) {
  square(curve, x, x);
  square(curve, kT, z);
  multiply(curve, z, x, kT);
  if (curve->b[2]) {
    square(curve, x, x);
    square(curve, kT, kT);
    multiply(curve, kT, kT, kB);
    add(x, x, kT);
  } else {
    add(x, x, kT);
    square(curve, x, x);
  }
}

// A secret bit picks rows, which all take the same time.
static void climb(curve_t curve, const uint8_t *scalar) {
  KT_ROWS[kXs].bytes[0] = KT_ROWS[kZs + 1].bytes[0] = 1;
  copy(kXs + 1, kX);
  for (unsigned i = curve->terms[0]; i--;) {
    const unsigned bit = scalar[bytes_of(curve) - 1 - i / 8] >> i % 8 & 1;
    const uint8_t x = kXs + bit, z = kZs + bit, sum_x = kXs + 1 - bit, sum_z = kZs + 1 - bit;
    multiply(curve, kT, x, sum_z);
    multiply(curve, kU, sum_x, z);
    add(sum_z, kT, kU);
    square(curve, sum_z, sum_z);
    multiply(curve, kT, kT, kU);
    multiply(curve, sum_x, sum_z, kX);
    add(sum_x, sum_x, kT);
    twice(curve, x, z);
  }
}

static kt_error_t check_and_climb(curve_t curve, const uint8_t *scalar, const uint8_t *point) {
  KT_ROWS[kModulus].bytes[0] = 1;
  for (int i = 0; i < 4; i++)
    KT_ROWS[kModulus].bytes[curve->terms[i] / 8] |= 1 << curve->terms[i] % 8;
  load_hex(kB, curve->b);
  if (!is_a_scalar(curve, scalar)) return KT_ERROR_RANGE;
  if (point && !load_point(curve, point)) return KT_ERROR_POINT;
  if (!point) load_hex(kX, curve->x), load_hex(kY, curve->y);
  climb(curve, scalar);
  return KT_OK;
}

// Leaves the affine product in kXs and kY. If the next multiple is infinity, it is minus the point.
static void recover(curve_t curve) {
  if (is_zero(kZs + 1)) return copy(kXs, kX), add(kY, kY, kX);
  multiply(curve, kU, kX, kZs);
  add(kU, kU, kXs);
  multiply(curve, kV, kX, kZs + 1);
  multiply(curve, kXs, kXs, kV);
  multiply(curve, kT, kZs, kV);
  add(kV, kV, kXs + 1);
  multiply(curve, kXs + 1, kU, kV);  // (X1 + xZ1)(X2 + xZ2)
  square(curve, kU, kX);
  add(kU, kU, kY);
  multiply(curve, kU, kU, kZs);
  multiply(curve, kU, kU, kZs + 1);
  add(kXs + 1, kXs + 1, kU);  // Plus (x^2 + y) Z1 Z2.

  invert(curve);  // Of x Z1 Z2.
  multiply(curve, kXs, kXs, kT);
  multiply(curve, kT, kT, kXs + 1);
  add(kU, kXs, kX);
  multiply(curve, kT, kT, kU);
  add(kY, kY, kT);
}

static kt_error_t write_product(curve_t curve, uint8_t *product) {
  if (is_zero(kZs)) return KT_ERROR_POINT;
  recover(curve);
  product[0] = 4;
  store(curve, product + 1, kXs);
  store(curve, product + 1 + bytes_of(curve), kY);
  return KT_OK;
}

static kt_error_t write_secret(curve_t curve, uint8_t *secret) {
  for (unsigned h = curve->cofactor; h > 1; h /= 2) twice(curve, kXs, kZs);
  if (is_zero(kZs)) return KT_ERROR_POINT;
  copy(kT, kZs);
  invert(curve);
  multiply(curve, kT, kT, kXs);
  store(curve, secret, kT);
  return KT_OK;
}

static kt_error_t run(kt_binary_curve_t name, const uint8_t *scalar, const uint8_t *point,
                      kt_error_t (*finish)(curve_t, uint8_t *), uint8_t *output) {
  if (!kt_binary_bytes(name)) return KT_ERROR_UNSUPPORTED;
  if (kt_csram_wipe(kModulus)) return KT_ERROR_BUSY;
  const curve_t curve = &kt_binary_domains[name];
  kt_error_t error = check_and_climb(curve, scalar, point);
  if (!error) error = finish(curve, output);
  kt_csram_wipe(kModulus);
  return error;
}

size_t kt_binary_bytes(kt_binary_curve_t curve) {
  return (unsigned)curve < KT_BINARY_CURVES ? bytes_of(&kt_binary_domains[curve]) : 0;
}

kt_error_t kt_binary_multiply(kt_binary_curve_t curve, const uint8_t *scalar, const uint8_t *point,
                              uint8_t *product) {
  return run(curve, scalar, point, write_product, product);
}

kt_error_t kt_binary_agree(kt_binary_curve_t curve, const uint8_t *scalar, const uint8_t *peer,
                           uint8_t *secret) {
  return peer ? run(curve, scalar, peer, write_secret, secret) : KT_ERROR_POINT;
}
