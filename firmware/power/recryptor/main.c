// One of Recryptor's functions on kt_core_rig, in plain C or in the computing bank.
//
// Rows 0 to 4 hold the operands and row 5 the request. The program sends a word before the function
// and one after it, which bound the measurement, and then those five rows.
#include <string.h>

#include "kt_aes_software.h"
#include "kt_binary_software.h"
#include "kt_csram.h"
#include "kt_hash_software.h"
#include "rig.h"

enum { kOperands = 5, kConstantRow = 6 };

typedef struct {
  uint16_t sequence, in_c, terms[4];
} request_t;

static void aes(kt_row_t *rows) {
  kt_aes_schedule_t schedule;
  kt_aes_in_c.sub_word(0);  // Its tables are made on first use.
  MEASURED((kt_aes_expand(&schedule, &kt_aes_in_c, rows[2].bytes, 16),
            kt_aes_in_c.encrypt(&schedule, rows[1].words, rows[0].words)));
}

static void keccak(kt_row_t *rows) {
  // kt_hash_software_prepare() would also find SHA-2's constants, which takes long among gates.
  for (uint8_t round = 0; round < 24; round++) {
    kt_csram_do(
        (kt_csram_operation_t){.target = kConstantRow, .b = round, .source = KT_CSRAM_SOURCE_IOTA});
    kt_hash_constants.keccak[round] = KT_ROWS[kConstantRow].lanes[0];
  }
  uint64_t lanes[25];
  for (int y = 0; y < 5; y++) memcpy(&lanes[5 * y], &rows[y], 40);
  MEASURED(kt_hash_in_c.keccak(lanes));
  for (int y = 0; y < 5; y++) memcpy(&rows[y], &lanes[5 * y], 40);
}

// In ordinary RAM, so that the bank's clock stands still.
static void in_c(const request_t *request) {
  kt_row_t rows[kOperands];
  memcpy(rows, KT_ROWS, sizeof rows);
  if (request->sequence == KT_CSRAM_SEQUENCE_AES128) {
    aes(rows);
  } else if (request->sequence == KT_CSRAM_SEQUENCE_KECCAK) {
    keccak(rows);
  } else {
    MEASURED(kt_binary_multiply_in_c(rows[0].words, rows[1].words, rows[2].words, request->terms));
  }
  memcpy(KT_ROWS, rows, sizeof rows);
}

int main(void) {
  request_t request;
  memcpy(&request, &KT_ROWS[kOperands], sizeof request);
  kt_error_t error = KT_OK;
  if (request.in_c) {
    in_c(&request);
  } else {
    MEASURED(error =
                 kt_csram_run(request.sequence, KT_CSRAM_ARGUMENTS(0, 1, 2, 3), request.terms[0]));
  }
  for (int i = 0; i < 16 * kOperands; i++) HOST[kSend] = KT_ROWS[i / 16].words[i % 16];
  HOST[kEnd] = error;
}
