// Encrypts a message with AES-256-GCM, decrypts it, and shows that a forgery is refused.
//
//     keytile run examples/aes_gcm.c
#include <stdio.h>
#include <string.h>

#include "keytile.h"
#include "kt_soc.h"

static void print_hex(const char *name, const uint8_t *data, size_t bytes) {
  printf("%-11s", name);
  while (bytes--) printf("%02x", *data++);
  putchar('\n');
}

static int complain(kt_error_t error) {
  printf("failed: %s\n", kt_error_text(error));
  return 1;
}

int main(void) {
  static const char kSecret[] = "an example, never a real secret!";
  static const char kIv[] = "used once...";
  static const char kHeader[] = "authenticated, not encrypted";
  static const char kText[] = "Meet me by the old oak at noon.";

  kt_key_t key;
  kt_error_t error = kt_key_import(&key, KT_TILE, KT_PURPOSE_AES_GCM, KT_PROTECTED, kSecret, 32);
  if (error) return complain(error);

  uint8_t sealed[sizeof kText - 1], tag[16];
  kt_aes_message_t message = {
      .iv = kIv,
      .iv_bytes = 12,
      .aad = kHeader,
      .aad_bytes = strlen(kHeader),
      .input = kText,
      .output = sealed,
      .bytes = sizeof sealed,
      .tag = tag,
      .tag_bytes = sizeof tag,
  };
  const uint32_t began = kt_cycles();
  error = kt_aes_encrypt(&key, &message);
  const uint32_t cycles = kt_cycles() - began;
  if (error) return complain(error);
  print_hex("ciphertext", sealed, sizeof sealed);
  print_hex("tag", tag, sizeof tag);
  printf("cycles     %u\n", cycles);

  char opened[sizeof kText] = {0};
  message.input = sealed;
  message.output = opened;
  error = kt_aes_decrypt(&key, &message);
  if (error) return complain(error);
  printf("decrypted  \"%s\"\n", opened);

  sealed[0] ^= 1;
  const kt_error_t forged = kt_aes_decrypt(&key, &message);
  printf("forged     \"%s\": %s\n", opened, kt_error_text(forged));

  error = kt_key_erase(&key);
  return error ? complain(error) : forged != KT_ERROR_TAG;
}
