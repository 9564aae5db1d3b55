// Signs with a key that never leaves the tile, and verifies:  keytile run examples/ecdsa.c
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "keytile.h"
#include "kt_soc.h"

static void must(kt_error_t error) {
  if (error) {
    puts(kt_error_text(error));
    exit(1);
  }
}

static void hash(const char *message, uint8_t digest[32]) {
  must(kt_hash(KT_TILE, KT_HASH_SHA256, message, strlen(message), digest, 32));
}

int main(void) {
  kt_key_t key;
  uint8_t point[65], digest[32], signature[64];
  must(kt_pubkey_generate(&key, KT_TILE, KT_PURPOSE_ECDSA_P256, KT_PROTECTED));
  must(kt_pubkey_public(&key, point, sizeof point));

  hash("Pay 10 euros", digest);
  const uint32_t began = kt_cycles();
  must(kt_pubkey_sign(&key, digest, sizeof digest, signature, sizeof signature));
  printf("Signed in %lu cycles\n", (unsigned long)(kt_cycles() - began));
  must(kt_key_erase(&key));

  const kt_point_t signer = {KT_TILE, KT_PURPOSE_ECDSA_P256, point, sizeof point};
  kt_error_t verdict =
      kt_pubkey_verify(&signer, digest, sizeof digest, signature, sizeof signature);
  printf("The message: %s\n", kt_error_text(verdict));

  hash("Pay 1000 euros", digest);
  verdict = kt_pubkey_verify(&signer, digest, sizeof digest, signature, sizeof signature);
  printf("Another message: %s\n", kt_error_text(verdict));
}
