// Keytile's drivers, unchanged, on a PicoRV32: a hash, and a MAC under a key that stays in a slot.
#include "keytile.h"

#define CONSOLE (*(volatile uint32_t *)0x10000000)
#define EXIT (*(volatile uint32_t *)0x20000000)

static const kt_tile_t kTile = {.base = 0x60000000, .path = KT_PATH_REGISTERS};

static void print(const char *name, const uint8_t digest[32]) {
  static const char kDigits[] = "0123456789abcdef";
  while (*name) CONSOLE = *name++;
  for (int i = 0; i < 32; i++) {
    CONSOLE = kDigits[digest[i] >> 4];
    CONSOLE = kDigits[digest[i] & 15];
  }
  CONSOLE = '\n';
}

static kt_error_t run(void) {
  uint8_t digest[32];
  kt_error_t error = kt_tile_open(kTile);
  if (!error) error = kt_hash(kTile, KT_HASH_SHA256, "abc", 3, digest, sizeof digest);
  if (error) return error;
  print("sha256 ", digest);

  // RFC 4231's second case.
  static const char kMessage[] = "what do ya want for nothing?";
  kt_key_t key;
  error = kt_key_import(&key, kTile, KT_PURPOSE_HMAC, KT_PROTECTED, "Jefe", 4);
  if (!error) error = kt_hmac(&key, KT_HASH_SHA256, kMessage, sizeof kMessage - 1, digest, 32);
  if (error) return error;
  print("hmac   ", digest);
  return kt_key_erase(&key);
}

// The core sets its own stack pointer, and the RAM starts as zeros.
__attribute__((section(".start"))) void _start(void) {
  EXIT = run();
  for (;;) continue;
}
