// What the public-key driver promises about buffers and slots, which only a caller in C can see.
#include <assert.h>
#include <string.h>

#include "keytile.h"
#include "kt_soc.h"

enum { kSlots = 16, kGuard = 0xa5 };

static const uint8_t kDigest[32] = {1};
static uint8_t point[KT_POINT_BYTES], arena[256];

static size_t written(void) {
  size_t bytes = sizeof arena;
  while (bytes && arena[bytes - 1] == kGuard) bytes--;
  memset(arena, kGuard, sizeof arena);
  return bytes;
}

static int fill_slots(kt_key_t *keys) {
  int count = 0;
  while (!kt_key_import(&keys[count], KT_TILE, KT_PURPOSE_HMAC, KT_PROTECTED, "x", 1)) count++;
  return count;
}

static void a_call_that_fails_writes_nothing(const kt_key_t *key) {
  assert(kt_pubkey_public(key, arena, 64) == KT_ERROR_LENGTH && !written());
  assert(kt_pubkey_sign(key, kDigest, 32, arena, 63) == KT_ERROR_LENGTH && !written());
  assert(kt_pubkey_sign(key, kDigest, 0, arena, 64) == KT_ERROR_LENGTH && !written());
  assert(kt_pubkey_sign(key, kDigest, 1u << 28, arena, 64) == KT_ERROR_LIMIT && !written());
  assert(kt_pubkey_agree(key, point, 65, arena, 32) == KT_ERROR_POLICY && !written());
  assert(kt_pubkey_sign(key, kDigest, 32, arena + 1, 200) == KT_OK && written() <= 65);
}

static void a_wrong_ecies_tag_releases_nothing(void) {
  kt_key_t key;
  uint8_t sealed[65 + sizeof kDigest + KT_ECIES_TAG_BYTES];
  size_t bytes;
  assert(kt_pubkey_generate(&key, KT_TILE, KT_PURPOSE_ECDH_P256, KT_EXPORTABLE) == KT_OK);
  assert(kt_pubkey_public(&key, point, sizeof point) == KT_OK);
  const kt_point_t recipient = {KT_TILE, key.purpose, point, 65};
  kt_ecies_message_t message = {
      .input = kDigest, .input_bytes = sizeof kDigest, .output = sealed, .room = sizeof sealed - 1};
  assert(kt_ecies_encrypt(&recipient, &message, &bytes) == KT_ERROR_LENGTH);
  message.room++;
  assert(kt_ecies_encrypt(&recipient, &message, &bytes) == KT_OK && bytes == sizeof sealed);

  sealed[70] ^= 1;
  message =
      (kt_ecies_message_t){.input = sealed, .input_bytes = bytes, .output = arena, .room = 32};
  assert(kt_ecies_decrypt(&key, &message, &bytes) == KT_ERROR_TAG && !bytes && !written());
  assert(kt_key_erase(&key) == KT_OK);
}

static void handles_without_a_key_are_refused(void) {
  kt_key_t key, secret;
  assert(kt_pubkey_generate(&key, KT_TILE, KT_PURPOSE_HMAC, KT_PROTECTED) == KT_ERROR_UNSUPPORTED);
  assert(kt_pubkey_sign(&key, kDigest, 32, arena, 64) == KT_ERROR_SLOT);
  assert(kt_pubkey_agree_key(&secret, KT_PURPOSE_HMAC, KT_PROTECTED, &key, point, 65) ==
         KT_ERROR_SLOT);
  assert(secret.purpose == KT_PURPOSE_NONE);
}

static void both_engines_hash_a_long_ed25519_message_alike(void) {
  static uint8_t message[1101], signature[64];
  kt_key_t key;
  assert(kt_pubkey_generate(&key, KT_TILE, KT_PURPOSE_ED25519, KT_PROTECTED) == KT_OK);
  assert(kt_pubkey_public(&key, point, sizeof point) == KT_OK);
  assert(kt_pubkey_sign(&key, message, sizeof message, signature, 64) == KT_OK);
  const kt_point_t signer = {KT_TILE, key.purpose, point, 32};
  assert(kt_ed25519_verify(&signer, message, sizeof message, signature, 64) == KT_OK);
  message[1100] ^= 1;
  assert(kt_ed25519_verify(&signer, message, sizeof message, signature, 64) == KT_ERROR_SIGNATURE);
  assert(kt_key_erase(&key) == KT_OK);
}

int main(void) {
  kt_key_t key, others[kSlots + 1];
  memset(arena, kGuard, sizeof arena);
  assert(kt_pubkey_generate(&key, KT_TILE, KT_PURPOSE_ECDSA_P256, KT_PROTECTED) == KT_OK);
  a_call_that_fails_writes_nothing(&key);
  a_wrong_ecies_tag_releases_nothing();
  handles_without_a_key_are_refused();
  both_engines_hash_a_long_ed25519_message_alike();

  // None of that has kept a slot, and signing needs just one.
  assert(fill_slots(others) == kSlots - 1);
  assert(kt_pubkey_sign(&key, kDigest, 32, arena, 64) == KT_ERROR_SLOT);
  assert(kt_key_erase(&others[0]) == KT_OK);
  for (int i = 0; i < 2; i++) assert(kt_pubkey_sign(&key, kDigest, 32, arena, 64) == KT_OK);
}
