// The computing bank: 128 rows of 64 bytes that are ordinary RAM, and that also compute.
//
// It serves one caller at a time, and guards no secret: whoever may read its RAM sees all.
#pragma once

#include "kt_csram_regs.h"
#include "kt_soc.h"

#define KT_CSRAM(name) KT_REG(kt_csram_regs_t, KT_CSRAM_BASE, name)

// Bit i of a row is bit i % 8 of byte i / 8.
typedef union {
  uint8_t bytes[64];
  uint32_t words[16];
  uint64_t lanes[8];
} kt_row_t;

#define KT_ROWS ((kt_row_t *)KT_ROWS_BASE)

enum {
  KT_FIRST_SCHEME_ROW = 80,   // The calls of kt_csram_schemes.h overwrite the rows from here on.
  KT_FIRST_SCRATCH_ROW = 94,  // A sequence overwrites these, and takes none as an argument.
  KT_ROW_COUNT = 128,
};

// target = unit(source of a and b). What is left out is zero, which means a plain copy of row a.
typedef struct {
  uint8_t target, a, b;
  kt_csram_source_t source;
  kt_csram_unit_t unit;
  uint8_t kept;       // One bit for each lane of the target that is not written.
  uint16_t position;  // A bit, under 512: the rotator's and the S-box's lane, and the digit.
  bool lookup;        // Adds to row b the digit: four bits that the operation before read.
} kt_csram_operation_t;

static inline kt_error_t kt_csram_outcome(void) {
  const uint32_t status = KT_CSRAM(status);
  kt_barrier();
  return KT_GET(KT_CSRAM_REGS__STATUS__ERROR, status);
}

static inline bool kt_csram_busy(void) {
  return KT_CSRAM(status) & KT_CSRAM_REGS__STATUS__BUSY_bm;
}

// Does one operation. A bad one changes nothing.
static inline kt_error_t kt_csram_do(kt_csram_operation_t op) {
  if (op.source > KT_CSRAM_SOURCE_RCON || op.unit > KT_CSRAM_UNIT_SBOX) return KT_ERROR_UNSUPPORTED;
  if (op.position > KT_CSRAM_REGS__DETAIL__POSITION_bm) return KT_ERROR_RANGE;
  const uint32_t detail = op.position | KT_PUT(KT_CSRAM_REGS__DETAIL__KEPT, op.kept);
  if (detail) KT_CSRAM(detail) = detail;
  __asm__ volatile("" : : : "memory");  // The rows are not volatile.
  KT_CSRAM(operation) = op.target | KT_PUT(KT_CSRAM_REGS__OPERATION__A, op.a) |
                        KT_PUT(KT_CSRAM_REGS__OPERATION__B, op.b) |
                        KT_PUT(KT_CSRAM_REGS__OPERATION__SOURCE, op.source) |
                        KT_PUT(KT_CSRAM_REGS__OPERATION__LOOKUP, op.lookup) |
                        KT_PUT(KT_CSRAM_REGS__OPERATION__UNIT, op.unit);
  return kt_csram_outcome();
}

// Four rows, in the order that the sequence's description gives.
#define KT_CSRAM_ARGUMENTS(first, second, third, fourth) \
  ((uint32_t)(first) | (uint32_t)(second) << 8 | (uint32_t)(third) << 16 | (uint32_t)(fourth) << 24)

// Starts a sequence and returns. Its rows must be left alone until kt_csram_wait() returns.
static inline kt_error_t kt_csram_start(kt_csram_sequence_t sequence, uint32_t arguments,
                                        uint16_t degree) {
  if (sequence > KT_CSRAM_REGS__START__NAME_bm) return KT_ERROR_UNSUPPORTED;
  KT_CSRAM(arguments) = arguments;
  __asm__ volatile("" : : : "memory");
  KT_CSRAM(start) = sequence | KT_PUT(KT_CSRAM_REGS__START__DEGREE, degree);
  return kt_csram_outcome();
}

// Sleeps until no sequence runs, with interrupts held back. It needs machine mode.
void kt_csram_wait(void);

static inline kt_error_t kt_csram_run(kt_csram_sequence_t sequence, uint32_t arguments,
                                      uint16_t degree) {
  const kt_error_t error = kt_csram_start(sequence, arguments, degree);
  if (!error) kt_csram_wait();
  return error;
}

// Encrypts the first 16 bytes of a row under those of another. The output may be either.
static inline kt_error_t kt_csram_aes128(uint8_t output, uint8_t input, uint8_t key) {
  return kt_csram_run(KT_CSRAM_SEQUENCE_AES128, KT_CSRAM_ARGUMENTS(output, input, key, 0), 0);
}

// Multiplies two polynomials of lower degree than the modulus. Its degree must be at least 4 above
// that of its next term, and no more than 60 above a multiple of 64. The product may be a factor.
static inline kt_error_t kt_csram_multiply(uint8_t product, uint8_t x, uint8_t y, uint8_t modulus,
                                           uint16_t degree) {
  const uint32_t arguments = KT_CSRAM_ARGUMENTS(product, x, y, modulus);
  return kt_csram_run(KT_CSRAM_SEQUENCE_MULTIPLY, arguments, degree);
}

// Keccak-f[1600]. Lane (x, y) of the state is lane x of row `state` + y.
static inline kt_error_t kt_csram_keccak(uint8_t state) {
  return kt_csram_run(KT_CSRAM_SEQUENCE_KECCAK, state, 0);
}

// Overwrites that row and all above it with zeros. `multiply` and `keccak` leave what they worked
// on in the scratch rows.
kt_error_t kt_csram_wipe(uint8_t first);
