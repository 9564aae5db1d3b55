// Times one AES-256 block of TinyAES, with the key expanded. Prints the block, then the cycles.
#include <stdio.h>

#include "aes.h"
#include "kt_soc.h"

int main(void) {
  static const uint8_t kKey[32] = {KEY};
  static uint8_t block[16] = {BLOCK};
  static struct AES_ctx context;
  AES_init_ctx(&context, kKey);

  const uint32_t began = kt_cycles();
  AES_ECB_encrypt(&context, block);
  const uint32_t cycles = kt_cycles() - began;

  for (int i = 0; i < 16; i++) printf("%02x", block[i]);
  printf(" %u\n", cycles);
}
