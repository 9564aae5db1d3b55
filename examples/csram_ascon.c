// A new algorithm from the computing bank's operations: Ascon-Hash256 (SP 800-232), which
// Recryptor lacks. Each of the state's five words is the first lane of a row.
//
//   echo hello | keytile run examples/csram_ascon.c
#include <stdio.h>
#include <string.h>

#include "kt_csram.h"

enum { S0, S1, S2, S3, S4, T0, T1, T2, T3, T4 };

#define DO(...) kt_csram_do((kt_csram_operation_t){__VA_ARGS__})
#define XOR(sum, a, b) DO(sum, a, b, .source = KT_CSRAM_SOURCE_XOR)
#define NOT(target, a) DO(target, a, .source = KT_CSRAM_SOURCE_NOT)

static void substitute(void) {
  XOR(S0, S0, S4), XOR(S4, S4, S3), XOR(S2, S2, S1);
  for (int i = 0; i < 5; i++) {
    NOT(T0 + i, S0 + i);
    DO(T0 + i, T0 + i, S0 + (i + 1) % 5, .source = KT_CSRAM_SOURCE_AND);
  }
  for (int i = 0; i < 5; i++) XOR(S0 + i, S0 + i, T0 + (i + 1) % 5);
  XOR(S1, S1, S0), XOR(S0, S0, S4), XOR(S3, S3, S2), NOT(S2, S2);
}

static void diffuse(void) {
  static const uint8_t kRotations[5][2] = {{19, 28}, {61, 39}, {1, 6}, {10, 17}, {7, 41}};
  for (int i = 0; i < 5; i++) {
    DO(T0, S0 + i, .unit = KT_CSRAM_UNIT_ROTATOR, .position = kRotations[i][0]);
    DO(T1, S0 + i, .unit = KT_CSRAM_UNIT_ROTATOR, .position = kRotations[i][1]);
    XOR(S0 + i, S0 + i, T0), XOR(S0 + i, S0 + i, T1);
  }
}

static void permute(void) {
  for (int round = 0; round < 12; round++) {
    KT_ROWS[S2].bytes[0] ^= 0xf0 - 0x0f * round;  // The rows are ordinary RAM too.
    substitute();
    diffuse();
  }
}

int main(void) {
  memset(KT_ROWS, 0, 5 * sizeof(kt_row_t));
  KT_ROWS[S0].lanes[0] = 0x0000080100cc0002;
  permute();

  size_t at = 0;
  for (int byte; (byte = getchar()) != EOF; at++) {
    KT_ROWS[S0].bytes[at % 8] ^= byte;
    if (at % 8 == 7) permute();
  }
  KT_ROWS[S0].bytes[at % 8] ^= 1;

  for (int i = 0; i < 32; i++) {
    if (i % 8 == 0) permute();
    printf("%02x", KT_ROWS[S0].bytes[i % 8]);
  }
  putchar('\n');
}
