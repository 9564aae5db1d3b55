// AES-256 and SHA-3 as single instructions, and what each costs.
//
//   keytile run examples/coupled.c
#include <stdio.h>

#include "kt_coupled.h"
#include "kt_soc.h"

static void print(const char *name, const uint8_t *data, size_t bytes, uint32_t cycles) {
  printf("%s in %u cycles: ", name, cycles);
  for (size_t i = 0; i < bytes; i++) printf("%02x", data[i]);
  putchar('\n');
}

int main(void) {
  // The example of FIPS 197, C.3. Buffers start at whole words.
  _Alignas(4) uint8_t secret[32], block[16], digest[32];
  for (int i = 0; i < 32; i++) secret[i] = i;
  for (int i = 0; i < 16; i++) block[i] = 0x11 * i;
  if (kt_coupled_load_key(secret, sizeof secret)) return 1;

  uint32_t began = kt_cycles();
  if (kt_coupled_encrypt(block, block)) return 1;
  print("AES-256", block, sizeof block, kt_cycles() - began);

  began = kt_cycles();
  if (kt_coupled_sha3(KT_HASH_SHA3_256, block, sizeof block, digest)) return 1;
  print("SHA3-256", digest, sizeof digest, kt_cycles() - began);

  return kt_coupled_drop_key();
}
