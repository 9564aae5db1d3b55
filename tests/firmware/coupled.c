// The coupled commands against the drivers, which NIST's vectors check, and under bad use.
#include <assert.h>
#include <string.h>

#include "keytile.h"
#include "kt_aes_job.h"
#include "kt_coupled.h"
#include "kt_soc.h"
#include "traps.h"

#define ALIGNED _Alignas(32)
static ALIGNED uint8_t secret[32], data[1024], output[1024 + 32], expected[1024];
static void *const kNowhere = (void *)0x00001000;

static void scramble(void *buffer, size_t bytes) {
  static uint32_t state = 1;
  for (size_t i = 0; i < bytes; i++) ((uint8_t *)buffer)[i] = (state = state * 69069 + 1) >> 24;
}

static unsigned full_slots(void) {
  unsigned count = 0;
  for (unsigned slot = 0; slot < KT_SLOTS; slot++)
    count += !kt_key_open(&(kt_key_t){0}, KT_TILE, slot);
  return count;
}

static void expect_ecb(size_t key_bytes, size_t bytes) {
  kt_key_t key;
  assert(!kt_key_import(&key, KT_TILE, KT_PURPOSE_AES_ECB, KT_PROTECTED, secret, key_bytes));
  assert(!kt_aes_encrypt(&key,
                         &(kt_aes_message_t){.input = data, .output = expected, .bytes = bytes}));
  assert(!kt_key_erase(&key));
}

static bool encrypts_as_expected(void) {
  memset(output, 0, 16);
  return !kt_coupled_encrypt(data, output) && !memcmp(output, expected, 16);
}

// FIPS 197, C.3, with the operands of the CryptoChip's own macros: no rd, and no key length.
static void the_papers_commands_give_the_standards_example(void) {
  for (int i = 0; i < 32; i++) secret[i] = i, data[i] = 0x11 * i;
  __asm__ volatile(".insn r CUSTOM_0, 2, 0, zero, %0, zero\n.insn r CUSTOM_0, 3, 1, zero, %1, %2"
                   :
                   : "r"(secret), "r"(data), "r"(output)
                   : "memory");
  assert(!memcmp(output, "\x8e\xa2\xb7\xca\x51\x67\x45\xbf\xea\xfc\x49\x90\x4b\x49\x60\x89", 16));
  assert(!kt_coupled_decrypt(output, output) && !memcmp(output, data, 16));
}

static void bulk_commands_agree_with_the_driver(void) {
  static const size_t kLengths[] = {0, 16, 48, 1024};
  scramble(data, sizeof data);
  for (size_t key_bytes = 16; key_bytes <= 32; key_bytes += 8) {
    scramble(secret, sizeof secret);
    expect_ecb(key_bytes, sizeof data);
    assert(!kt_coupled_load_key(secret, key_bytes) && full_slots() == 1);
    for (int i = 0; i < 4; i++) {
      const size_t bytes = kLengths[i];
      memset(output, 0xa5, sizeof output);
      assert(!kt_coupled_encrypt_blocks(data, output + 4, bytes));
      assert(!memcmp(output + 4, expected, bytes) && output[3] == 0xa5 &&
             output[4 + bytes] == 0xa5);
      assert(!kt_coupled_decrypt_blocks(output + 4, output + 4, bytes));
      assert(!memcmp(output + 4, data, bytes));
    }
  }
}

static void sha3_agrees_with_the_driver(void) {
  static const size_t kLengths[] = {0, 1, 4, 15, 16, 17, 71, 72, 135, 136, 137, 1023};
  for (kt_hash_t hash = KT_HASH_SHA3_224; hash <= KT_HASH_SHA3_512; hash++) {
    const size_t digest_bytes = kt_hash_digest_bytes(hash);
    for (size_t i = 0; i < sizeof kLengths / sizeof *kLengths; i++) {
      ALIGNED uint8_t ours[68] = {0}, theirs[68] = {0};
      assert(!kt_hash(KT_TILE, hash, data, kLengths[i], theirs, digest_bytes));
      assert(!kt_coupled_sha3(hash, data, kLengths[i], ours) && !memcmp(ours, theirs, sizeof ours));
    }
  }
}

// Slow memory on both sides, and a timer interrupt that comes in the middle.
static void stalls_and_interrupts_change_nothing(void) {
  uint8_t *host = (uint8_t *)KT_HOST_BASE;
  memcpy(host, data, 256);
  kt_irq_enable(KT_IRQ_TIMER);
  for (unsigned delay = 0; delay < 300; delay += 7) {
    kt_timer_alarm(kt_timer_now() + delay);
    kt_interrupts_on();
    assert(!kt_coupled_encrypt_blocks(host, host + 256, 64));
    kt_interrupts_off();
    assert(!memcmp(host + 256, expected, 64));
    memset(host + 256, 0, 64);
  }
  kt_irq_disable(KT_IRQ_TIMER);
}

void kt_interrupt(kt_irq_t irq) {
  ALIGNED uint8_t block[16];
  assert(irq == KT_IRQ_TIMER);
  kt_timer_alarm(UINT64_MAX);
  assert(!kt_coupled_decrypt(expected, block) && !memcmp(block, data, 16));
}

#define CYCLES(command)                 \
  __extension__({                       \
    const uint32_t began = kt_cycles(); \
    const kt_error_t outcome = command; \
    const uint32_t ended = kt_cycles(); \
    assert(!outcome && full_slots());   \
    ended - began;                      \
  })

__attribute__((noinline)) static void time_commands(uint32_t cycles[5]) {
  cycles[0] = CYCLES(kt_coupled_load_key(secret, 32));
  cycles[1] = CYCLES(kt_coupled_encrypt(data, output));
  cycles[2] = CYCLES(kt_coupled_decrypt(data, output));
  cycles[3] = CYCLES(kt_coupled_encrypt_blocks(data, output, 48));
  cycles[4] = CYCLES(kt_coupled_sha3(KT_HASH_SHA3_256, data, 48, output));
}

// The CryptoChip's experiment.
static void a_hundred_inputs_take_one_time(void) {
  uint32_t first[5], next[5];
  memset(secret, 0, 32), memset(data, 0, 48);
  time_commands(first);
  for (int i = 0; i < 100; i++) {
    scramble(secret, 32), scramble(data, 48);
    time_commands(next);
    assert(!memcmp(first, next, sizeof first));
  }
  expect_ecb(32, sizeof data);
}

static void a_bad_address_traps_and_leaves_the_tile_free(void) {
  uint8_t *const end = (uint8_t *)KT_DATA_BASE + 192 * 1024;
  assert(TRAPS(kt_coupled_encrypt(kNowhere, output), kLoadFault, kNowhere));
  assert(TRAPS(kt_coupled_encrypt(data, kNowhere), kStoreFault, kNowhere));
  assert(TRAPS(kt_coupled_encrypt(data + 2, output), kLoadMisaligned, data + 2));
  assert(TRAPS(kt_coupled_encrypt(data, output + 1), kStoreMisaligned, output + 1));
  assert(TRAPS(kt_coupled_encrypt_blocks(end - 40, output, 64), kLoadFault, end));
  assert(TRAPS(kt_coupled_decrypt_blocks(data, end - 40, 64), kStoreFault, end));
  assert(TRAPS(kt_coupled_sha3(KT_HASH_SHA3_256, end - 8, 9, output), kLoadFault, end));
  assert(TRAPS(KT_COUPLED(CUSTOM_2, 1, kNowhere, 0), kLoadFault, kNowhere));
  assert(encrypts_as_expected() && !kt_coupled_sha3(KT_HASH_SHA3_256, end - 8, 8, output));

  assert(TRAPS(kt_coupled_load_key(end - 16, 32), kLoadFault, end));
  assert(kt_coupled_encrypt(data, output) != KT_OK && full_slots() == 0);
  assert(!kt_coupled_load_key(secret, 32) && encrypts_as_expected());
}

static void a_bad_command_is_an_error(void) {
  assert(kt_coupled_load_key(secret, 17) == KT_ERROR_KEY_LENGTH);
  assert(kt_coupled_encrypt_blocks(data, output, 17) == KT_ERROR_LENGTH);
  assert(kt_coupled_encrypt_blocks(data, data, KT_COUPLED_MAX_BYTES + 16) == KT_ERROR_LIMIT);
  assert(kt_coupled_encrypt_blocks(output, output + 16, 64) == KT_ERROR_ADDRESS);
  assert(ILLEGAL(KT_COUPLED(CUSTOM_0, 7, 0, 0)) && ILLEGAL(KT_COUPLED(CUSTOM_2, 4, 0, 0)));
  assert(ILLEGAL(KT_COUPLED(CUSTOM_3, 0, 0, 0)) && encrypts_as_expected());

  assert(!kt_tile_enable(KT_TILE, 0, 0) && kt_coupled_encrypt(data, output) == KT_ERROR_DISABLED);
  assert(ILLEGAL(kt_coupled_fast_random()) && kt_coupled_seed(&(uint16_t){0}) == KT_ERROR_ENTROPY);
  assert(ILLEGAL(__asm__ volatile(".insn r CUSTOM_0, 3, 1, zero, %0, %0" : : "r"(output))));
  assert(!kt_tile_enable(KT_TILE, 0xff, 0));
}

static void a_running_job_is_not_disturbed(void) {
  kt_key_t key;
  const uintptr_t engine = kt_engine_base(KT_TILE, KT_ENGINE_AES);
  assert(!kt_key_import(&key, KT_TILE, KT_PURPOSE_AES_ECB, KT_PROTECTED, secret, 32));
  const kt_aes_message_t message = {.input = data, .output = output, .bytes = 1024};
  const kt_job_t job = kt_aes_job(key.command, false, &message);
  assert(!kt_job_start(engine, &job) && kt_coupled_encrypt(data, data) == KT_ERROR_BUSY);
  assert(!kt_job_wait(engine, 0) && !memcmp(output, expected, 1024));
  assert(!kt_job_start(engine, &job) &&
         TRAPS(kt_coupled_encrypt(kNowhere, data), kLoadFault, kNowhere));
  assert(!kt_job_wait(engine, 0) && !kt_key_erase(&key));
}

static void only_a_loaded_key_is_ever_erased(void) {
  kt_key_t key, other;
  assert(!kt_key_open(&other, KT_TILE, 0) && other.protection == KT_PROTECTED &&
         !kt_key_erase(&other));
  assert(!kt_key_import(&key, KT_TILE, KT_PURPOSE_AES_ECB, KT_PROTECTED, secret, 32) &&
         key.slot == 0);
  assert(kt_coupled_encrypt(data, output) == KT_ERROR_POLICY);
  assert(!kt_coupled_load_key(data, 16) && full_slots() == 2 && !encrypts_as_expected());
  assert(!kt_coupled_use_key(key.slot) && full_slots() == 1 && encrypts_as_expected());
  assert(!kt_coupled_drop_key() && full_slots() == 1 && kt_coupled_encrypt(data, output) != KT_OK);

  while (!kt_key_import(&other, KT_TILE, KT_PURPOSE_AES_CTR, KT_PROTECTED, data, 16)) continue;
  assert(kt_coupled_load_key(secret, 32) == KT_ERROR_SLOT && full_slots() == KT_SLOTS);
  assert(!kt_coupled_use_key(1) && kt_coupled_encrypt(data, output) == KT_ERROR_POLICY);
  assert(!kt_tile_panic(KT_TILE, KT_PANIC_PARTIAL) && !kt_coupled_load_key(secret, 32));
}

static void a_driver_may_follow_at_once_under_a_slow_clock(void) {
  const uintptr_t engine = kt_engine_base(KT_TILE, KT_ENGINE_AES);
  assert(!kt_tile_clock(KT_TILE, KT_ENGINE_AES, (kt_clock_t){false, 8, 2}));
  for (int i = 0; i < 8; i++) assert(!kt_coupled_encrypt(data, output) && !KT_JOB(engine, status));
  assert(encrypts_as_expected() && !kt_tile_clock(KT_TILE, KT_ENGINE_AES, (kt_clock_t){0}));
}

static void random_words_differ(void) {
  uint32_t ones = 0, zeros = 0, repeats = 0;
  uint16_t entropy = 0, before = 0, seen = 0;
  for (int i = 0; i < 64; i++) {
    const uint32_t word = kt_coupled_fast_random();
    repeats += word == kt_coupled_fast_random();
    ones |= word, zeros |= ~word;
  }
  for (int i = 0; i < 40; i++, before = entropy) {
    assert(!kt_coupled_seed(&entropy));
    seen |= entropy ^ before;
  }
  assert(ones == ~0u && zeros == ~0u && !repeats && seen == 0xffff);
  assert(ILLEGAL(KT_CSR_READ(seed)));
}

static kt_error_t user_outcome;
static void user_encrypts(void) {
  user_outcome = kt_coupled_encrypt(data, output);
}
static void user_loads_a_key(void) {
  user_outcome = kt_coupled_load_key(data, 16);
}
static void user_takes_the_supervisors_key(void) {
  user_outcome = kt_coupled_use_key(0) ?: kt_coupled_encrypt(data, output);
}
static void user_loads_the_secret(void) {
  kt_coupled_load_key(secret, 32);
}
static void user_asks_for_a_word(void) {
  kt_coupled_fast_random();
}
static void user_asks_for_a_seed(void) {
  kt_coupled_seed(&(uint16_t){0});
}

static void a_user_has_only_what_the_pmp_and_the_tile_allow(void) {
  hide_from_users(secret);
  assert(as_user(user_loads_a_key) == kUserEcall && user_outcome == KT_ERROR_POLICY);
  assert(as_user(user_asks_for_a_word) == kIllegal);
  assert(!kt_tile_enable(KT_TILE, 0xff, 0xff));
  assert(as_user(user_asks_for_a_word) == kUserEcall && as_user(user_asks_for_a_seed) == kIllegal);

  assert(as_user(user_encrypts) == kUserEcall && user_outcome != KT_OK);
  assert(as_user(user_takes_the_supervisors_key) == kUserEcall && user_outcome == KT_ERROR_POLICY);
  assert(as_user(user_loads_the_secret) == kLoadFault && KT_CSR_READ(mtval) == (uintptr_t)secret);
  assert(as_user(user_loads_a_key) == kUserEcall && user_outcome == KT_OK);
  assert(as_user(user_encrypts) == kUserEcall && user_outcome == KT_OK);
  assert(memcmp(output, expected, 16) && encrypts_as_expected());
}

int main(void) {
  the_papers_commands_give_the_standards_example();
  bulk_commands_agree_with_the_driver();
  sha3_agrees_with_the_driver();
  stalls_and_interrupts_change_nothing();
  a_hundred_inputs_take_one_time();
  a_bad_address_traps_and_leaves_the_tile_free();
  a_bad_command_is_an_error();
  a_running_job_is_not_disturbed();
  only_a_loaded_key_is_ever_erased();
  a_driver_may_follow_at_once_under_a_slow_clock();
  random_words_differ();
  a_user_has_only_what_the_pmp_and_the_tile_allow();
}
