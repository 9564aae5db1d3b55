// The computing bank among the core, the DMA and interrupts.
#include <assert.h>
#include <string.h>

#include "keytile.h"
#include "kt_csram_schemes.h"

static uint8_t data[1000], expected[1000];

static bool is_zero(const void *memory, size_t bytes) {
  const uint8_t *byte = memory;
  return !byte[0] && !memcmp(byte, byte + 1, bytes - 1);
}

static void the_manuals_operation_works(void) {
  KT_ROWS[0].lanes[0] = 5;
  KT_ROWS[1].lanes[0] = 3;
  assert(!kt_csram_do(
      (kt_csram_operation_t){2, 0, 1, KT_CSRAM_SOURCE_XOR, .unit = KT_CSRAM_UNIT_LEFT4}));
  assert(KT_ROWS[2].lanes[0] == 0x60);
  assert(kt_csram_do((kt_csram_operation_t){.target = 2, .a = 128}) == KT_ERROR_RANGE);
  assert(kt_csram_do((kt_csram_operation_t){.target = 2, .unit = 16}) == KT_ERROR_UNSUPPORTED);
  assert(kt_csram_do((kt_csram_operation_t){.target = 2, .position = 512}) == KT_ERROR_RANGE);
  assert(kt_csram_keccak(90) == KT_ERROR_RANGE && KT_ROWS[2].lanes[0] == 0x60);
}

static void the_dma_and_the_core_use_other_rows_during_a_sequence(void) {
  kt_key_t key;
  uint8_t *rows = KT_ROWS[20].bytes + 3;
  assert(!kt_key_import(&key, KT_TILE, KT_PURPOSE_AES_CTR, KT_PROTECTED, data, 16));
  kt_aes_message_t message = {data, 16, .input = data, .output = expected, .bytes = sizeof data};
  assert(!kt_aes_encrypt(&key, &message));
  memset(KT_ROWS, 0, 10 * sizeof(kt_row_t));
  assert(!kt_csram_keccak(0));

  memcpy(rows, data, sizeof data);
  message.input = message.output = rows;
  assert(!kt_csram_start(KT_CSRAM_SEQUENCE_KECCAK, 5, 0) && !kt_aes_encrypt(&key, &message));
  assert(!memcmp(rows, expected, 16) && kt_csram_busy());
  assert(kt_csram_sha3(KT_HASH_SHA3_256, data, 0, data, 32) == KT_ERROR_BUSY);
  kt_csram_wait();
  assert(!memcmp(rows, expected, sizeof data) && !memcmp(&KT_ROWS[0], &KT_ROWS[5], 5 * 64));
}

static unsigned alarms;

void kt_interrupt(kt_irq_t irq) {
  assert(irq == KT_IRQ_TIMER);
  kt_timer_alarm(UINT64_MAX);
  alarms++;
}

static void the_core_sleeps_and_takes_its_interrupts_afterwards(void) {
  kt_irq_enable(KT_IRQ_TIMER);
  kt_timer_alarm(kt_timer_now() + 300);
  kt_interrupts_on();
  const uint32_t retired = KT_CSR_READ(minstret);
  assert(!kt_csram_keccak(0) && KT_CSR_READ(minstret) - retired < 150);
  assert(*(volatile unsigned *)&alarms == 1 && KT_CSR_READ(mie) == 1 << KT_IRQ_TIMER);
}

static void a_scheme_leaves_no_secret_and_keeps_the_lower_rows(void) {
  const size_t theirs = (KT_ROW_COUNT - KT_FIRST_SCHEME_ROW) * sizeof(kt_row_t);
  uint8_t scalar[21] = {0, 1, 2, 3}, point[43];
  kt_row_t *const first = &KT_ROWS[KT_FIRST_SCHEME_ROW];
  memcpy(first - 1, data, 64);
  assert(!kt_csram_aes128_ecb(data, data, expected, 16) && is_zero(first, theirs));
  assert(!kt_csram_sha3(KT_HASH_SHA3_256, data, 200, expected, 32) && is_zero(first, theirs));
  assert(!kt_binary_multiply(KT_BINARY_CURVE_K163, scalar, NULL, point) && is_zero(first, theirs));
  assert(!memcmp(first - 1, data, 64));
}

int main(void) {
  for (size_t i = 0; i < sizeof data; i++) data[i] = i * i >> 3;
  the_manuals_operation_works();
  the_dma_and_the_core_use_other_rows_during_a_sequence();
  the_core_sleeps_and_takes_its_interrupts_afterwards();
  a_scheme_leaves_no_secret_and_keeps_the_lower_rows();
}
