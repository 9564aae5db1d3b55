// The management driver, a user's keys, and what the other drivers do under both.
#include <assert.h>
#include <string.h>

#include "keytile.h"
#include "kt_key_regs.h"
#include "kt_soc.h"

static _Alignas(256) struct {
  uint8_t iv[12], tag[16], data[228];
} shared;
static uint8_t private[228], expected[228];

static kt_error_t seal(const kt_key_t *key, const void *input, void *output) {
  return kt_aes_encrypt(key, &(kt_aes_message_t){shared.iv, 12, .input = input, .output = output,
                                                 .bytes = 228, .tag = shared.tag, .tag_bytes = 16});
}

static bool seals_as_expected(const kt_key_t *key) {
  memset(shared.data, 0, sizeof shared.data);
  return !seal(key, shared.data, shared.data) && !memcmp(shared.data, expected, sizeof expected);
}

static void a_user_works_with_a_given_key_inside_a_window(const kt_key_t *supervisors) {
  kt_key_t given, key;
  assert(kt_key_give(&given, KT_TILE, KT_PURPOSE_AES_GCM, KT_PROTECTED, private, 16, 1) == KT_OK);
  assert(kt_tile_enable(KT_TILE, 0xff, 1 << KT_ENGINE_AES) == KT_OK);
  const uintptr_t page = (uintptr_t)&shared;
  assert(kt_tile_window(KT_TILE, 1, (kt_window_t){page, page + 254}) == KT_ERROR_ADDRESS);
  assert(kt_tile_window(KT_TILE, 1, (kt_window_t){page, page + 255, true, true, true}) == KT_OK);

  const kt_tile_t as_user = kt_tile_for_user(KT_TILE);
  assert(kt_key_open(&key, as_user, supervisors->slot) == KT_ERROR_SLOT);
  assert(kt_key_open(&key, as_user, given.slot) == KT_OK && key.bytes == 16);
  assert(seals_as_expected(&key) && seal(&given, private, shared.data) == KT_ERROR_POLICY);

  assert(kt_tile_log(KT_TILE).error == KT_OK);
  assert(seal(&key, private, shared.data) == KT_ERROR_WINDOW);
  const kt_log_entry_t entry = kt_tile_log(KT_TILE);
  assert(entry.error == KT_ERROR_WINDOW && entry.owner == KT_OWNER_USER && !entry.write);
}

static void the_supervisor_reclaims_the_slots_from_a_user(void) {
  kt_key_t key;
  KT_REG(kt_key_regs_t, kt_tile_for_user(KT_TILE).base + 0x100, command) =
      KT_KEY_ACTION_IMPORT | KT_PUT(KT_KEY_REGS__COMMAND__SLOT, 9) |
      KT_PUT(KT_KEY_REGS__COMMAND__PURPOSE, 1) | KT_PUT(KT_KEY_REGS__COMMAND__BYTES, 16);
  assert(kt_key_import(&key, KT_TILE, 1, KT_PROTECTED, private, 16) == KT_ERROR_BUSY);
  assert(kt_key_reclaim(KT_TILE) == KT_OK);
  assert(kt_key_import(&key, KT_TILE, 1, KT_PROTECTED, private, 16) == KT_OK);
}

static void a_slower_clock_gives_the_same_result(const kt_key_t *key) {
  assert(kt_tile_clock(KT_TILE, KT_ENGINE_AES, (kt_clock_t){.ring = true}) == KT_ERROR_UNSUPPORTED);
  assert(kt_tile_clock(KT_TILE, KT_ENGINE_AES, (kt_clock_t){.divide_by = 3}) != KT_OK);
  assert(kt_tile_clock(KT_TILE, KT_ENGINE_AES, (kt_clock_t){false, 8, 2}) == KT_OK);
  uint32_t least = UINT32_MAX, most = 0;
  for (int i = 0; i < 8; i++) {
    assert(seals_as_expected(key));
    const uint32_t began = kt_cycles();
    seal(key, private, shared.data);
    const uint32_t cycles = kt_cycles() - began;
    least = cycles < least ? cycles : least;
    most = cycles > most ? cycles : most;
  }
  assert(least > 400 && most > least);
  assert(kt_tile_clock(KT_TILE, KT_ENGINE_AES, (kt_clock_t){0}) == KT_OK);
}

static void a_job_that_cannot_start_keeps_its_ciphertext(const kt_key_t *key) {
  assert(seals_as_expected(key) && kt_tile_allow(KT_TILE, 0) == KT_OK);
  const kt_aes_message_t message = {shared.iv,  12, .input = shared.data, shared.data, .bytes = 228,
                                    shared.tag, 16};
  assert(kt_aes_decrypt(key, &message) == KT_ERROR_DISABLED);
  assert(kt_tile_allow(KT_TILE, UINT64_MAX) == KT_OK && kt_aes_decrypt(key, &message) == KT_OK);
}

static uint32_t cycles_for_random_bytes(void) {
  const uint32_t began = kt_cycles();
  assert(kt_random(KT_TILE, private, 16) == KT_OK);
  return kt_cycles() - began;
}

int main(void) {
  kt_key_t key, other;
  assert(kt_key_import(&key, KT_TILE, KT_PURPOSE_AES_GCM, KT_PROTECTED, private, 16) == KT_OK);
  assert(seal(&key, private, expected) == KT_OK);
  a_user_works_with_a_given_key_inside_a_window(&key);
  the_supervisor_reclaims_the_slots_from_a_user();
  a_slower_clock_gives_the_same_result(&key);
  a_job_that_cannot_start_keeps_its_ciphertext(&key);

  assert(kt_tile_panic_slots(KT_TILE, ~(1u << key.slot)) == KT_OK);
  assert(kt_tile_set_once(KT_TILE, (kt_once_t){0}) == KT_OK);
  assert(kt_tile_set_once(KT_TILE, (kt_once_t){.debug = true}) == KT_ERROR_SEALED);
  assert(kt_tile_seal(KT_TILE, 77) == KT_OK && kt_tile_enable(KT_TILE, 0, 0) == KT_ERROR_SEALED);
  assert(kt_tile_open(KT_TILE) == KT_ERROR_SEALED && kt_tile_unseal(KT_TILE, 77) == KT_OK);

  assert(kt_key_generate(&other, KT_TILE, KT_PURPOSE_AES_GCM, KT_PROTECTED, 16) == KT_OK);
  assert(kt_tile_panic(KT_TILE, KT_PANIC_PARTIAL) == KT_OK && seals_as_expected(&key));
  assert(kt_key_open(&other, KT_TILE, other.slot) == KT_ERROR_SLOT);
  assert(cycles_for_random_bytes() > 1000);  // The idle DRBG has lost its seed too.
  assert(cycles_for_random_bytes() < 1000);
  assert(kt_tile_panic(KT_TILE, KT_PANIC_FULL) == KT_OK);
  assert(seal(&key, private, expected) == KT_ERROR_PANIC);
}
