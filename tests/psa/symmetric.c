// Hashes, MACs, ciphers and AEAD, on any implementation of PSA.
#include "report.h"

static const size_t kParts[] = {0, 5, 11, 16, 1, 47, 200, 8};  // Whole blocks in all.
enum { kTotal = 288 };

static void hash(psa_algorithm_t alg) {
  OUTPUT(psa_hash_compute(alg, NULL, 0, INTO_OUT));
  OUTPUT(psa_hash_compute(alg, text + 1, 1000, INTO_OUT));
  STATUS(psa_hash_compare(alg, text + 1, 1000, out, written));
  STATUS(psa_hash_compare(alg, text + 1, 1000, out, written - 1));
  STATUS(psa_hash_compare(alg, text, 1000, out, written));
  OUTPUT(psa_hash_compute(alg, text, 1, out, 27, &written));

  psa_hash_operation_t first = PSA_HASH_OPERATION_INIT, clone = psa_hash_operation_init();
  STATUS(psa_hash_update(&first, text, 1));
  STATUS(psa_hash_setup(&first, alg));
  STATUS(psa_hash_update(&first, text, 201));
  STATUS(psa_hash_clone(&first, &clone));
  STATUS(psa_hash_clone(&first, &clone));
  STATUS(psa_hash_update(&first, text, 77));
  OUTPUT(psa_hash_finish(&first, INTO_OUT));
  STATUS(psa_hash_update(&clone, text, 77));
  STATUS(psa_hash_verify(&clone, out, written));
  STATUS(psa_hash_setup(&first, alg));
  STATUS(psa_hash_verify(&first, out, written));
}

static void mac(psa_key_type_t type, size_t key_bytes, psa_algorithm_t alg) {
  const psa_key_id_t key = import(type, kSign, alg, text + 3, key_bytes);
  OUTPUT(psa_mac_compute(key, alg, NULL, 0, INTO_OUT));
  OUTPUT(psa_mac_compute(key, alg, text, 1, out, 3, &written));
  OUTPUT(psa_mac_compute(key, alg, text, kTotal, INTO_OUT));
  STATUS(psa_mac_verify(key, alg, text, kTotal, out, written));
  STATUS(psa_mac_verify(key, alg, text, kTotal, out, written - 1));
  STATUS(psa_mac_verify(key, alg, text + 1, kTotal, out, written));

  psa_mac_operation_t operation = PSA_MAC_OPERATION_INIT;
  for (int round = 0; round < 3; round++) {
    STATUS((round ? psa_mac_verify_setup : psa_mac_sign_setup)(&operation, key, alg));
    for (size_t i = 0, at = round == 2; i < COUNT(kParts); at += kParts[i++])
      psa_mac_update(&operation, text + at, kParts[i]);
    if (round)
      STATUS(psa_mac_verify_finish(&operation, out, written));
    else
      OUTPUT(psa_mac_sign_finish(&operation, INTO_OUT));
  }
  STATUS(psa_mac_verify_setup(&operation, key, alg));
  OUTPUT(psa_mac_sign_finish(&operation, INTO_OUT));
  psa_mac_abort(&operation);
  psa_destroy_key(key);
}

static psa_status_t cipher_in_parts(psa_cipher_operation_t *operation, const uint8_t *input,
                                    size_t bytes) {
  size_t given;
  written = 0;
  for (size_t i = 0, at = 0; at < bytes; at += kParts[i++ % COUNT(kParts)]) {
    const size_t part =
        kParts[i % COUNT(kParts)] < bytes - at ? kParts[i % COUNT(kParts)] : bytes - at;
    psa_cipher_update(operation, input + at, part, out + written, 256, &given);
    written += given;
  }
  const psa_status_t status = psa_cipher_finish(operation, out + written, 16, &given);
  written += given;
  return status;
}

static void cipher(psa_algorithm_t alg, size_t key_bytes, size_t bytes) {
  static uint8_t sealed[400];
  const psa_key_id_t key = import(PSA_KEY_TYPE_AES, kCrypt, alg, text, key_bytes);
  const size_t iv_bytes = PSA_CIPHER_IV_LENGTH(PSA_KEY_TYPE_AES, alg);
  psa_cipher_operation_t operation = PSA_CIPHER_OPERATION_INIT;
  memset(sealed, 0xff, 16);
  sealed[15] = 0xfd;  // So CTR carries through all 128 bits.

  STATUS(psa_cipher_encrypt_setup(&operation, key, alg));
  if (iv_bytes) STATUS(psa_cipher_set_iv(&operation, sealed, 16));
  OUTPUT(cipher_in_parts(&operation, text, bytes));
  const size_t length = written;
  memcpy(sealed + iv_bytes, out, length);
  STATUS(psa_cipher_decrypt_setup(&operation, key, alg));
  if (iv_bytes) STATUS(psa_cipher_set_iv(&operation, sealed, 16));
  OUTPUT(cipher_in_parts(&operation, sealed + iv_bytes, length));
  OUTPUT(psa_cipher_decrypt(key, alg, sealed, iv_bytes + length, INTO_OUT));
  OUTPUT(psa_cipher_decrypt(key, alg, sealed, iv_bytes + length - 1, INTO_OUT));
  OUTPUT(psa_cipher_decrypt(key, alg, text, 64, INTO_OUT));
  OUTPUT(psa_cipher_decrypt(key, alg, sealed, iv_bytes + length, out, 8, &written));

  STATUS(psa_cipher_encrypt(key, alg, text, bytes, sealed, sizeof sealed, &written));
  OUTPUT(psa_cipher_decrypt(key, alg, sealed, written, INTO_OUT));

  STATUS(psa_cipher_encrypt_setup(&operation, key, alg));
  OUTPUT(psa_cipher_update(&operation, text, 16, INTO_OUT));
  psa_cipher_abort(&operation);
  STATUS(psa_cipher_encrypt_setup(&operation, key, alg));
  STATUS(psa_cipher_generate_iv(&operation, INTO_OUT));
  STATUS(psa_cipher_set_iv(&operation, text, 16));
  psa_cipher_abort(&operation);
  psa_destroy_key(key);
}

static void aead(psa_algorithm_t alg, size_t nonce_bytes, size_t aad_bytes, size_t bytes) {
  static uint8_t sealed[400];
  const psa_key_id_t key = import(PSA_KEY_TYPE_AES, kCrypt, alg, text, 32);
  const uint8_t *nonce = text + 500, *aad = text + 600;
  OUTPUT(psa_aead_encrypt(key, alg, nonce, nonce_bytes, aad, aad_bytes, text, bytes, out, bytes + 3,
                          &written));
  OUTPUT(psa_aead_encrypt(key, alg, nonce, nonce_bytes, aad, aad_bytes, text, bytes, INTO_OUT));
  const size_t length = written, tag_bytes = length - bytes;
  memcpy(sealed, out, length);
  OUTPUT(psa_aead_decrypt(key, alg, nonce, nonce_bytes, aad, aad_bytes, sealed, length, INTO_OUT));
  OUTPUT(
      psa_aead_decrypt(key, alg, nonce, nonce_bytes, aad, aad_bytes + 1, sealed, length, INTO_OUT));
  report(__func__, __LINE__, 0, out, bytes);  // No plaintext is left.
  OUTPUT(psa_aead_decrypt(key, alg, nonce, nonce_bytes, aad, aad_bytes, sealed, 3, INTO_OUT));

  psa_aead_operation_t operation = PSA_AEAD_OPERATION_INIT;
  for (int round = 0; round < 3; round++) {
    STATUS((round ? psa_aead_decrypt_setup : psa_aead_encrypt_setup)(&operation, key, alg));
    if (round) psa_aead_set_lengths(&operation, aad_bytes, bytes);
    STATUS(psa_aead_set_nonce(&operation, nonce, nonce_bytes));
    if (!round) psa_aead_set_lengths(&operation, aad_bytes, bytes);
    psa_aead_update_ad(&operation, aad, aad_bytes / 3);
    psa_aead_update_ad(&operation, aad + aad_bytes / 3, aad_bytes - aad_bytes / 3);
    const uint8_t *input = round ? sealed : text;
    size_t a, b, c, d = 0;
    psa_aead_update(&operation, input, bytes / 3, out, 400, &a);
    psa_aead_update(&operation, input + bytes / 3, bytes - bytes / 3, out + a, 400, &b);
    sealed[bytes] ^= round == 2;
    const psa_status_t outcome =
        round ? psa_aead_verify(&operation, out + a + b, 16, &c, sealed + bytes, tag_bytes)
              : psa_aead_finish(&operation, out + a + b, 16, &c, out + bytes, 16, &d);
    written = a + b + c + d;
    OUTPUT(outcome);
  }
  psa_destroy_key(key);
}

static void aead_misuse(psa_algorithm_t alg) {
  const psa_key_id_t key = import(PSA_KEY_TYPE_AES, kCrypt,
                                  PSA_ALG_AEAD_WITH_AT_LEAST_THIS_LENGTH_TAG(alg, 6), text, 16);
  for (size_t tag_bytes = 4; tag_bytes <= 17; tag_bytes++) {
    // Mbed TLS's one-shot GCM also takes lengths that SP 800-38D does not have.
    if (alg == PSA_ALG_GCM && tag_bytes > 5 && tag_bytes < 12 && tag_bytes != 8) continue;
    OUTPUT(psa_aead_encrypt(key, PSA_ALG_AEAD_WITH_SHORTENED_TAG(alg, tag_bytes), text, 12, NULL, 0,
                            text, 5, INTO_OUT));
  }
  OUTPUT(psa_aead_encrypt(key, alg, text, 0, NULL, 0, text, 5, INTO_OUT));

  // Every sequence of three calls, of which the first to fail ends the operation.
  for (int calls = 0; calls < 125; calls++) {
    psa_aead_operation_t operation = PSA_AEAD_OPERATION_INIT;
    psa_status_t status = psa_aead_encrypt_setup(&operation, key, alg);
    int step = 0;
    for (int rest = calls; step < 3 && !status; step++, rest /= 5) {
      switch (rest % 5) {
        case 0: status = psa_aead_set_nonce(&operation, text, 12); break;
        case 1: status = psa_aead_set_lengths(&operation, 4, 4); break;
        case 2: status = psa_aead_update_ad(&operation, text, 5); break;
        case 3: status = psa_aead_update(&operation, text, 4, INTO_OUT); break;
        default: status = psa_aead_generate_nonce(&operation, INTO_OUT);
      }
    }
    printf("%d:%d:%d\n", calls, step, (int)status);
    psa_aead_abort(&operation);
  }
  psa_destroy_key(key);
}

int main(void) {
  fill_text();
  STATUS(psa_crypto_init());
  const psa_algorithm_t hashes[] = {PSA_ALG_SHA_224,  PSA_ALG_SHA_256,  PSA_ALG_SHA_384,
                                    PSA_ALG_SHA_512,  PSA_ALG_SHA3_224, PSA_ALG_SHA3_256,
                                    PSA_ALG_SHA3_384, PSA_ALG_SHA3_512};
  for (size_t i = 0; i < COUNT(hashes); i++) hash(hashes[i]);
  OUTPUT(psa_hash_compute(PSA_ALG_MD5, text, 1, INTO_OUT));
  OUTPUT(psa_hash_compute(PSA_ALG_CMAC, text, 1, INTO_OUT));

  mac(PSA_KEY_TYPE_HMAC, 200, PSA_ALG_HMAC(PSA_ALG_SHA_256));
  mac(PSA_KEY_TYPE_HMAC, 1, PSA_ALG_TRUNCATED_MAC(PSA_ALG_HMAC(PSA_ALG_SHA_512), 20));
  mac(PSA_KEY_TYPE_HMAC, 32, PSA_ALG_HMAC(PSA_ALG_SHA3_256));
  mac(PSA_KEY_TYPE_AES, 16, PSA_ALG_CMAC);
  mac(PSA_KEY_TYPE_AES, 24, PSA_ALG_TRUNCATED_MAC(PSA_ALG_CMAC, 8));

  cipher(PSA_ALG_ECB_NO_PADDING, 16, kTotal);
  cipher(PSA_ALG_CBC_NO_PADDING, 24, kTotal);
  cipher(PSA_ALG_CBC_PKCS7, 32, kTotal);
  cipher(PSA_ALG_CBC_PKCS7, 16, 45);
  cipher(PSA_ALG_CTR, 32, 301);
  cipher(PSA_ALG_CFB, 16, 301);
  cipher(PSA_ALG_OFB, 24, 301);

  aead(PSA_ALG_GCM, 12, 20, 301);
  aead(PSA_ALG_AEAD_WITH_SHORTENED_TAG(PSA_ALG_GCM, 12), 60, 0, 16);
  aead(PSA_ALG_GCM, 1, 70, 0);
  aead(PSA_ALG_CCM, 13, 20, 301);
  aead(PSA_ALG_AEAD_WITH_SHORTENED_TAG(PSA_ALG_CCM, 4), 7, 0, 7);
  aead_misuse(PSA_ALG_GCM);
  aead_misuse(PSA_ALG_CCM);
}
