#include "kt_aes.h"
#include "kt_schemes.h"

typedef struct {
  kt_key_t cipher, mac;
} keys_t;

// One block of the KDF (SEC 1, 3.6.1), as a key. `input` is the secret, with room for a counter.
static kt_error_t derive(kt_key_t *key, kt_tile_t tile, kt_purpose_t purpose, uint8_t counter,
                         uint8_t *input, size_t secret_bytes, const kt_ecies_message_t *message) {
  uint8_t block[32];
  kt_hash_stream_t stream;
  input[secret_bytes + 3] = counter;
  kt_error_t error = kt_hash_start(&stream, tile, KT_HASH_SHA256);
  if (!error) error = kt_hash_update(&stream, input, secret_bytes + 4);
  if (!error) error = kt_hash_update(&stream, message->kdf_info, message->kdf_info_bytes);
  if (!error) error = kt_hash_finish(&stream, block, sizeof block);
  if (!error) error = kt_key_import(key, tile, purpose, KT_PROTECTED, block, sizeof block);
  kt_wipe(block, sizeof block);
  return error;
}

static kt_error_t agree(keys_t *keys, const kt_key_t *key, const void *peer, size_t peer_bytes,
                        const kt_ecies_message_t *message) {
  const size_t size = kt_scalar_bytes(key->purpose);
  uint8_t input[KT_SCALAR_BYTES + 4] = {0};
  kt_error_t error = kt_pubkey_agree(key, peer, peer_bytes, input, size);
  if (!error) error = derive(&keys->cipher, key->tile, KT_PURPOSE_AES_CTR, 1, input, size, message);
  if (!error) error = derive(&keys->mac, key->tile, KT_PURPOSE_HMAC, 2, input, size, message);
  kt_wipe(input, sizeof input);
  return error;
}

static kt_error_t crypt(const keys_t *keys, const void *input, void *output, size_t bytes) {
  const uint8_t iv[KT_AES_BLOCK_BYTES] = {0};
  const kt_aes_message_t message = {
      .iv = iv, .iv_bytes = sizeof iv, .input = input, .output = output, .bytes = bytes};
  return kt_aes_encrypt(&keys->cipher, &message);
}

static kt_error_t start_mac(kt_hash_stream_t *stream, const keys_t *keys, const void *encrypted,
                            size_t bytes, const kt_ecies_message_t *message) {
  kt_error_t error = kt_hmac_start(stream, &keys->mac, KT_HASH_SHA256);
  if (!error) error = kt_hash_update(stream, encrypted, bytes);
  return error ? error : kt_hash_update(stream, message->mac_info, message->mac_info_bytes);
}

static kt_error_t end(keys_t *keys, kt_error_t error, size_t bytes, size_t *written) {
  kt_key_erase(&keys->cipher);
  kt_key_erase(&keys->mac);
  *written = error ? 0 : bytes;
  return error;
}

kt_error_t kt_ecies_encrypt(const kt_point_t *recipient, const kt_ecies_message_t *message,
                            size_t *written) {
  const size_t point_bytes = kt_point_bytes(recipient->purpose), bytes = message->input_bytes;
  const size_t overhead = point_bytes + KT_ECIES_TAG_BYTES;
  keys_t keys = {0};
  if (message->room < overhead || message->room - overhead < bytes) {
    return end(&keys, KT_ERROR_LENGTH, 0, written);
  }

  kt_key_t ephemeral;
  kt_error_t error =
      kt_pubkey_generate(&ephemeral, recipient->tile, recipient->purpose, KT_EXPORTABLE);
  if (!error) error = agree(&keys, &ephemeral, recipient->data, recipient->bytes, message);
  if (!error) error = kt_pubkey_public(&ephemeral, message->output, point_bytes);
  kt_key_erase(&ephemeral);

  uint8_t *const encrypted = (uint8_t *)message->output + point_bytes;
  kt_hash_stream_t stream;
  if (!error) error = crypt(&keys, message->input, encrypted, bytes);
  if (!error) error = start_mac(&stream, &keys, encrypted, bytes, message);
  if (!error) error = kt_hash_finish(&stream, encrypted + bytes, KT_ECIES_TAG_BYTES);
  return end(&keys, error, overhead + bytes, written);
}

kt_error_t kt_ecies_decrypt(const kt_key_t *key, const kt_ecies_message_t *message,
                            size_t *written) {
  const uint8_t *const point = message->input;
  const size_t size = kt_scalar_bytes(key->purpose), whole = kt_point_bytes(key->purpose);
  const bool compressed = whole > size && message->input_bytes && point[0] != 4;
  const size_t point_bytes = compressed ? 1 + size : whole;
  const size_t overhead = point_bytes + KT_ECIES_TAG_BYTES, bytes = message->input_bytes - overhead;
  keys_t keys = {0};
  if (message->input_bytes < overhead || message->room < bytes) {
    return end(&keys, KT_ERROR_LENGTH, 0, written);
  }

  const uint8_t *const encrypted = point + point_bytes;
  kt_hash_stream_t stream;
  kt_error_t error = agree(&keys, key, point, point_bytes, message);
  if (!error) error = start_mac(&stream, &keys, encrypted, bytes, message);
  if (!error) error = kt_hash_verify(&stream, encrypted + bytes, KT_ECIES_TAG_BYTES);
  if (!error) error = crypt(&keys, encrypted, message->output, bytes);
  return end(&keys, error, bytes, written);
}
