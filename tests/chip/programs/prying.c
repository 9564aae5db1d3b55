// What a signed image may and may not do to the root of trust. Then it moves the life cycle on.
#include <assert.h>
#include <stdio.h>

#include "../../firmware/traps.h"
#include "keytile.h"
#include "kt_boot.h"

// Not compressed, since the trap's handler skips four bytes.
#define ACCESS(instruction, address)                                                     \
  __asm__ volatile(".option push; .option norvc; " instruction " t6, 0(%0); .option pop" \
                   :                                                                     \
                   : "r"(address)                                                        \
                   : "t6", "memory")
#define READ_FAULTS(address) TRAPS(ACCESS("lw", address), kLoadFault, address)
#define WRITE_FAULTS(address) TRAPS(ACCESS("sw", address), kStoreFault, address)

static void user_reads_the_otp(void) {
  (void)KT_OTP->life_cycle;
}

int main(void) {
  assert(READ_FAULTS(&KT_PUF[0]) && READ_FAULTS(&KT_PUF[1535]) && !READ_FAULTS(&KT_PUF[1536]));
  assert(WRITE_FAULTS(KT_OTP->header.signer) && WRITE_FAULTS(KT_OTP->stage));
  assert(WRITE_FAULTS(KT_RECORD->image) && !READ_FAULTS(KT_RECORD->image));
  KT_ROOT(select) = 1;
  assert(READ_FAULTS(KT_IN_DOMAIN(KT_DATA_BASE)) && WRITE_FAULTS(KT_IN_DOMAIN(KT_TILE_BASE)));
  hide_from_users(NULL);
  assert(as_user(user_reads_the_otp) == kLoadFault);

  const uint32_t boot = KT_ROOT(boot), open = KT_ROOT(tests);
  KT_ROOT(boot) = 0;
  KT_ROOT(tests) = !open;
  assert(KT_ROOT(boot) == boot && KT_ROOT(tests) == open);

  kt_key_t key;
  unsigned keys = 0;
  for (unsigned slot = 0; slot < KT_SLOTS; slot++) {
    if (kt_key_open(&key, KT_TILE, slot)) continue;
    assert(key.purpose == KT_PURPOSE_WRAP || slot == KT_RECORD->alias_slot);
    assert(kt_key_erase(&key) == KT_ERROR_POLICY && key.protection == KT_PROTECTED);
    keys++;
  }
  assert(keys == 2);

  static kt_drbg_t drbg;
  static uint8_t seed[48];
  assert(!kt_tile_set_once(KT_TILE, (kt_once_t){.debug = true}));
  puts(kt_error_text(kt_drbg_instantiate(KT_TILE, &drbg, seed, sizeof seed, NULL, 0)));
  return kt_boot_advance(open ? KT_PRODUCTION : KT_RETIRED);
}
