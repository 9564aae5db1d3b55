// XCrypto's random instructions, which the RNG engine serves under the tile's rules.
#include <assert.h>

#include "keytile.h"
#include "kt_coupled.h"
#include "kt_xcrypto.h"
#include "traps.h"

static uint32_t healthy(void) {
  uint32_t flag;
  __asm__ volatile("xc.rngtest %0" : "=r"(flag) : : "memory");
  return flag;
}

// 7, if the sample traps.
static uint32_t sample(void) {
  uint32_t word = 7;
  __asm__ volatile("xc.gpr2xcr c5, %0; xc.rngsamp c5; xc.xcr2gpr %0, c5" : "+r"(word) : : "memory");
  return word;
}

static void stir(void) {
  __asm__ volatile("xc.ld.liu c5, 1; xc.rngseed c5" : : : "memory");
}

static uint32_t requests(void) {
  kt_entropy_status_t status;
  assert(!kt_entropy_status(KT_TILE, &status));
  return status.reseed_counter;
}

static uint32_t cycles_of(void (*function)(void)) {
  const uint32_t began = kt_cycles();
  function();
  return kt_cycles() - began;
}

static void take(void) {
  sample();
}

static void each_word_is_a_request_to_the_drbg(void) {
  assert(healthy() == 1);
  const uint32_t before = requests();
  uint32_t ones = 0, zeros = 0;
  for (int i = 0; i < 40; i++) {
    const uint32_t word = sample();
    ones |= word, zeros |= ~word;
  }
  assert(ones == ~0u && zeros == ~0u && requests() == before + 40);

  // Additional input costs the DRBG a hash more, and is not left over for the next request.
  const uint32_t plain = cycles_of(take);
  assert(cycles_of(stir) > plain + 30 && cycles_of(take) < plain + 10);
  assert(!kt_coupled_seed(&(uint16_t){0}));
}

static void all_three_refuse(void) {
  uint32_t word;
  assert(!healthy() && ILLEGAL(word = sample()) && word == 7 && ILLEGAL(stir()));
}

static void a_user_needs_both_xcrypto_and_the_engine(void) {
  static _Alignas(32) char nothing[32];
  hide_from_users(nothing);
  KT_CSR_SET(0x7c0, 3);
  assert(as_user(take) == kIllegal);
  assert(!kt_tile_enable(KT_TILE, 0xff, 0xff) && as_user(take) == kUserEcall);
  KT_CSR_CLEAR(0x7c0, 3);
  assert(as_user(take) == kIllegal);
}

int main(void) {
  each_word_is_a_request_to_the_drbg();
  a_user_needs_both_xcrypto_and_the_engine();

  assert(!kt_tile_enable(KT_TILE, 0xff & ~(1 << KT_ENGINE_RNG), 0));
  all_three_refuse();
  assert(!kt_tile_enable(KT_TILE, 0xff, 0) && healthy());

  // No source passes a test that forbids two equal samples in a row.
  kt_entropy_restart(KT_TILE, &(kt_entropy_settings_t){2, 1024, 1});
  all_three_refuse();
}
