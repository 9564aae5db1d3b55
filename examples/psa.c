// Seals a message and signs it, with keys that cannot be exported. It uses only the PSA Crypto API,
// so it builds against Mbed TLS too.
#include <psa/crypto.h>
#include <stdio.h>
#include <stdlib.h>

static void check(psa_status_t status) {
  if (status == PSA_SUCCESS) return;
  printf("PSA error %d\n", (int)status);
  exit(1);
}

static psa_key_id_t generate(psa_key_type_t type, psa_key_usage_t usage, psa_algorithm_t alg) {
  psa_key_attributes_t attributes = PSA_KEY_ATTRIBUTES_INIT;
  psa_set_key_type(&attributes, type);
  psa_set_key_bits(&attributes, 256);
  psa_set_key_usage_flags(&attributes, usage);
  psa_set_key_algorithm(&attributes, alg);
  psa_key_id_t key;
  check(psa_generate_key(&attributes, &key));
  return key;
}

int main(void) {
  const psa_algorithm_t ecdsa = PSA_ALG_ECDSA(PSA_ALG_SHA_256);
  check(psa_crypto_init());
  const psa_key_id_t secret =
      generate(PSA_KEY_TYPE_AES, PSA_KEY_USAGE_ENCRYPT | PSA_KEY_USAGE_DECRYPT, PSA_ALG_GCM);
  const psa_key_id_t signer =
      generate(PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_R1),
               PSA_KEY_USAGE_SIGN_MESSAGE | PSA_KEY_USAGE_VERIFY_MESSAGE, ecdsa);

  const uint8_t message[] = "attack at dawn";
  uint8_t nonce[12], sealed[PSA_AEAD_ENCRYPT_OUTPUT_MAX_SIZE(sizeof message)];
  uint8_t signature[PSA_SIGNATURE_MAX_SIZE], opened[sizeof message];
  size_t sealed_bytes, signature_bytes, bytes;
  check(psa_generate_random(nonce, sizeof nonce));
  check(psa_aead_encrypt(secret, PSA_ALG_GCM, nonce, sizeof nonce, NULL, 0, message, sizeof message,
                         sealed, sizeof sealed, &sealed_bytes));
  check(psa_sign_message(signer, ecdsa, sealed, sealed_bytes, signature, sizeof signature,
                         &signature_bytes));

  check(psa_verify_message(signer, ecdsa, sealed, sealed_bytes, signature, signature_bytes));
  check(psa_aead_decrypt(secret, PSA_ALG_GCM, nonce, sizeof nonce, NULL, 0, sealed, sealed_bytes,
                         opened, sizeof opened, &bytes));
  printf("Opened: %s\n", (const char *)opened);

  uint8_t bits[32];
  const psa_status_t status = psa_export_key(secret, bits, sizeof bits, &bytes);
  printf("Exporting the key: %s\n", status == PSA_ERROR_NOT_PERMITTED ? "not permitted" : "done");
}
