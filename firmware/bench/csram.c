// What `keytile bench` adds to the service for the computing bank: each sequence in three ways.
// The rows 0 to 4 are the operands, and a sequence's arguments are 0, 1, 2 and 3.
#include <string.h>

#include "kt_aes_software.h"
#include "kt_binary_domain.h"
#include "kt_binary_software.h"
#include "kt_csram.h"
#include "kt_hash_software.h"
#include "service.h"

enum { kOperands = 5 };

typedef struct {
  uint32_t detail, operation;
} step_t;

static kt_error_t step_by_step(const step_t *step, const step_t *end) {
#pragma GCC unroll 4
  for (; step != end; step++) {
    const step_t next = *step;
    KT_CSRAM(detail) = next.detail;
    KT_CSRAM(operation) = next.operation;
  }
  return kt_csram_outcome();
}

static kt_error_t aes_in_c(kt_row_t *rows) {
  kt_aes_schedule_t schedule;
  kt_aes_expand(&schedule, &kt_aes_in_c, rows[2].bytes, 16);
  kt_aes_in_c.encrypt(&schedule, rows[1].words, rows[0].words);
  return KT_OK;
}

static kt_error_t keccak_in_c(call_t *call, kt_row_t *rows) {
  uint64_t lanes[25];
  kt_hash_software_prepare();
  for (int y = 0; y < 5; y++) memcpy(&lanes[5 * y], &rows[y], 40);
  const kt_error_t error = TIMED(call, (kt_hash_in_c.keccak(lanes), KT_OK));
  for (int y = 0; y < 5; y++) memcpy(&rows[y], &lanes[5 * y], 40);
  return error;
}

static kt_error_t in_c(call_t *call, kt_csram_sequence_t sequence, const uint16_t *terms) {
  kt_row_t *rows = KT_ROWS;
  if (sequence == KT_CSRAM_SEQUENCE_KECCAK) return keccak_in_c(call, rows);
  if (sequence == KT_CSRAM_SEQUENCE_AES128) {
    kt_aes_in_c.sub_word(0);  // Its tables are made on first use.
    return TIMED(call, aes_in_c(rows));
  }
  return TIMED(
      call, (kt_binary_multiply_in_c(rows[0].words, rows[1].words, rows[2].words, terms), KT_OK));
}

static kt_error_t sequenced(call_t *call, kt_csram_sequence_t sequence, uint16_t degree) {
  if (sequence == KT_CSRAM_SEQUENCE_AES128) return TIMED(call, kt_csram_aes128(0, 1, 2));
  if (sequence == KT_CSRAM_SEQUENCE_KECCAK) return TIMED(call, kt_csram_keccak(0));
  return TIMED(call, kt_csram_multiply(0, 1, 2, 3, degree));
}

kt_error_t csram_sequence(call_t *call) {
  const kt_csram_sequence_t sequence = call->values[0];
  const uint16_t *terms = kt_binary_domains[call->values[1] % KT_BINARY_CURVES].terms;
  const buffer_t rows = call->buffers[0], steps = call->buffers[1];
  const step_t *first = (const step_t *)steps.data;
  if (rows.bytes != kOperands * sizeof(kt_row_t)) return KT_ERROR_LENGTH;

  kt_error_t error;
  memcpy(KT_ROWS, rows.data, rows.bytes);
  if (first) {
    error = TIMED(call, step_by_step(first, first + steps.bytes / sizeof(step_t)));
  } else {
    error = call->values[2] ? in_c(call, sequence, terms) : sequenced(call, sequence, terms[0]);
  }
  memcpy(rows.data, KT_ROWS, rows.bytes);
  return error;
}
