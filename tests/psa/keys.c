// Policies, curves and derivation, on any implementation of PSA.
#include "report.h"

#define SHA256_ECDSA PSA_ALG_ECDSA(PSA_ALG_SHA_256)
#define P256_PAIR PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_R1)
#define INPUT(step, data, bytes) \
  STATUS(psa_key_derivation_input_bytes(&kdf, PSA_KEY_DERIVATION_INPUT_##step, data, bytes))
#define INPUT_KEY(step, key) \
  STATUS(psa_key_derivation_input_key(&kdf, PSA_KEY_DERIVATION_INPUT_##step, key))
#define DERIVE(bytes) OUTPUT(psa_key_derivation_output_bytes(&kdf, out, written = bytes))

static psa_key_derivation_operation_t kdf = PSA_KEY_DERIVATION_OPERATION_INIT;

static void describe(psa_key_id_t key) {
  psa_key_attributes_t a = PSA_KEY_ATTRIBUTES_INIT;
  STATUS(psa_get_key_attributes(key, &a));
  printf("%x %u %x %x %d\n", psa_get_key_type(&a), (unsigned)psa_get_key_bits(&a),
         (unsigned)psa_get_key_usage_flags(&a), (unsigned)psa_get_key_algorithm(&a),
         psa_get_key_id(&a) == key);
  OUTPUT(psa_export_key(key, INTO_OUT));
}

static void policies(void) {
  const psa_algorithm_t hmac = PSA_ALG_HMAC(PSA_ALG_SHA_256);
  import(PSA_KEY_TYPE_AES, kCrypt, PSA_ALG_CTR, text, 17);
  import(PSA_KEY_TYPE_HMAC, kSign, hmac, text, 0);
  import(PSA_KEY_TYPE_HMAC, 0x80, hmac, text, 16);
  import(PSA_KEY_TYPE_CHACHA20, kCrypt, PSA_ALG_STREAM_CIPHER, text, 32);
  import(P256_PAIR, kSign, SHA256_ECDSA, (uint8_t[32]){0}, 32);
  import(PSA_KEY_TYPE_PUBLIC_KEY_OF_KEY_PAIR(P256_PAIR), kSign, SHA256_ECDSA, (uint8_t[65]){4, 1},
         65);

  psa_key_id_t key = import(PSA_KEY_TYPE_AES, PSA_KEY_USAGE_DECRYPT, PSA_ALG_CTR, text, 16), copy;
  describe(key);
  OUTPUT(psa_cipher_encrypt(key, PSA_ALG_CTR, text, 16, INTO_OUT));
  OUTPUT(psa_cipher_decrypt(key, PSA_ALG_OFB, text, 32, INTO_OUT));
  OUTPUT(psa_cipher_decrypt(key, PSA_ALG_GCM, text, 32, INTO_OUT));
  OUTPUT(psa_export_public_key(key, INTO_OUT));
  psa_key_attributes_t wanted =
      policy(0, 0, kSign | PSA_KEY_USAGE_COPY, PSA_ALG_TRUNCATED_MAC(hmac, 12));
  STATUS(psa_copy_key(key, &wanted, &copy));
  STATUS(psa_destroy_key(key));
  STATUS(psa_destroy_key(PSA_KEY_ID_NULL));
  describe(key);

  key = import(PSA_KEY_TYPE_HMAC, kSign | kExport | PSA_KEY_USAGE_COPY,
               PSA_ALG_AT_LEAST_THIS_LENGTH_MAC(hmac, 10), text, 40);
  describe(key);
  OUTPUT(psa_export_key(key, out, 39, &written));
  const size_t cuts[] = {0, 9, 10, 32};
  for (size_t i = 0; i < COUNT(cuts); i++)
    OUTPUT(psa_mac_compute(key, PSA_ALG_TRUNCATED_MAC(hmac, cuts[i]), text, 9, INTO_OUT));
  for (int i = 0; i < 2; i++, key = copy) {  // The second copy is of a protected key.
    STATUS(psa_copy_key(key, &wanted, &copy));
    STATUS(psa_destroy_key(key));
    describe(copy);
    OUTPUT(psa_mac_compute(copy, hmac, text, 9, INTO_OUT));
    OUTPUT(psa_mac_compute(copy, PSA_ALG_TRUNCATED_MAC(hmac, 12), text, 9, INTO_OUT));
  }
  psa_destroy_key(key);

  for (size_t bits = 0; bits <= 256; bits += 64) {
    wanted = policy(PSA_KEY_TYPE_AES, bits, kCrypt, PSA_ALG_GCM);
    STATUS(psa_generate_key(&wanted, &key));
    describe(key);
    psa_destroy_key(key);
  }
}

static void signatures(psa_ecc_family_t family, size_t bits, psa_algorithm_t hash) {
  const psa_algorithm_t fixed = PSA_ALG_DETERMINISTIC_ECDSA(hash), random = PSA_ALG_ECDSA(hash);
  uint8_t secret[66];
  memcpy(secret, text, sizeof secret);
  secret[0] = 1;
  psa_key_id_t key =
      import(PSA_KEY_TYPE_ECC_KEY_PAIR(family), kSign | kExport,
             PSA_ALG_DETERMINISTIC_ECDSA(PSA_ALG_ANY_HASH), secret, PSA_BITS_TO_BYTES(bits));
  describe(key);
  OUTPUT(psa_export_public_key(key, INTO_OUT));
  const psa_key_id_t public =
      import(PSA_KEY_TYPE_ECC_PUBLIC_KEY(family), kSign, random, out, written);
  describe(public);
  OUTPUT(psa_sign_message(public, random, text, 100, INTO_OUT));
  OUTPUT(psa_sign_message(key, random, text, 100, INTO_OUT));
  OUTPUT(psa_sign_message(key, fixed, text, 100, out, 63, &written));
  OUTPUT(psa_sign_message(key, fixed, text, 100, INTO_OUT));
  STATUS(psa_verify_message(public, random, text, 100, out, written));
  STATUS(psa_verify_message(public, random, text, 100, out, written - 1));
  STATUS(psa_verify_message(key, fixed, text, 99, out, written));
  psa_destroy_key(key);
  psa_destroy_key(public);

  const psa_key_attributes_t wanted =
      policy(PSA_KEY_TYPE_ECC_KEY_PAIR(family), bits, kSign, random);
  STATUS(psa_generate_key(&wanted, &key));
  describe(key);
  STATUS(psa_sign_hash(key, random, text, PSA_HASH_LENGTH(hash), INTO_OUT));
  STATUS(psa_verify_hash(key, random, text, PSA_HASH_LENGTH(hash), out, written));
  psa_destroy_key(key);
}

static void restart(psa_algorithm_t alg) {
  psa_key_derivation_abort(&kdf);
  STATUS(psa_key_derivation_setup(&kdf, alg));
}

static void agreement(psa_ecc_family_t family, size_t bytes) {
  const psa_key_type_t type = PSA_KEY_TYPE_ECC_KEY_PAIR(family);
  const psa_key_id_t open = import(type, kDerive | kExport, PSA_ALG_ECDH, text, bytes);
  const psa_key_id_t closed = import(type, kDerive, PSA_ALG_ECDH, text + 100, bytes);
  uint8_t peer[PSA_EXPORT_PUBLIC_KEY_MAX_SIZE];
  size_t length;
  describe(open);
  psa_export_public_key(closed, peer, sizeof peer, &length);
  OUTPUT(psa_raw_key_agreement(PSA_ALG_ECDH, open, peer, length, INTO_OUT));
  OUTPUT(psa_raw_key_agreement(PSA_ALG_ECDH, open, peer, length, out, 31, &written));
  OUTPUT(psa_raw_key_agreement(PSA_ALG_ECDH, open, peer, length - 1, INTO_OUT));

  restart(PSA_ALG_KEY_AGREEMENT(PSA_ALG_ECDH, PSA_ALG_HKDF(PSA_ALG_SHA_256)));
  STATUS(
      psa_key_derivation_key_agreement(&kdf, PSA_KEY_DERIVATION_INPUT_SECRET, open, peer, length));
  INPUT(INFO, text, 9);
  DERIVE(40);
  restart(PSA_ALG_KEY_AGREEMENT(PSA_ALG_ECDH, PSA_ALG_TLS12_PRF(PSA_ALG_SHA_384)));
  INPUT(SEED, text, 64);
  STATUS(psa_key_derivation_key_agreement(&kdf, PSA_KEY_DERIVATION_INPUT_SECRET, closed, peer,
                                          length));
  INPUT(LABEL, text + 64, 13);
  DERIVE(100);
  psa_destroy_key(open);
  psa_destroy_key(closed);
}

static void derive_key(psa_key_type_t type, size_t bits) {
  const psa_key_attributes_t wanted = policy(type, bits, kExport, PSA_ALG_NONE);
  psa_key_id_t key;
  STATUS(psa_key_derivation_output_key(&wanted, &kdf, &key));
  describe(key);
  psa_destroy_key(key);
}

static void hkdf(void) {
  const psa_algorithm_t alg = PSA_ALG_HKDF(PSA_ALG_SHA_256),
                        expand = PSA_ALG_HKDF_EXPAND(PSA_ALG_SHA_512);
  psa_key_id_t key = import(PSA_KEY_TYPE_DERIVE, kDerive | kExport, alg, text, 22);
  restart(alg);
  INPUT(INFO, text, 256);
  INPUT(SALT, text + 1, 200);
  INPUT_KEY(SECRET, key);
  DERIVE(1);
  DERIVE(100);
  derive_key(PSA_KEY_TYPE_AES, 192);
  derive_key(P256_PAIR, 256);
  derive_key(P256_PAIR, 521);
  derive_key(PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_MONTGOMERY), 255);
  psa_key_derivation_get_capacity(&kdf, &written);
  STATUS((psa_status_t)written);
  STATUS(psa_key_derivation_set_capacity(&kdf, 9000));
  STATUS(psa_key_derivation_set_capacity(&kdf, 10));
  DERIVE(11);
  DERIVE(1);

  restart(alg);
  INPUT(SECRET, text, 0);
  INPUT(INFO, text, 0);
  DERIVE(33);
  derive_key(PSA_KEY_TYPE_AES, 128);
  restart(alg);
  INPUT(SECRET, text, 5);
  DERIVE(1);
  restart(alg);
  INPUT(SECRET, text, 5);
  INPUT(SALT, text, 5);
  restart(alg);
  INPUT(LABEL, text, 5);
  restart(PSA_ALG_HKDF_EXTRACT(PSA_ALG_SHA_384));
  INPUT(SALT, text, 5);
  INPUT(SECRET, text, 500);
  DERIVE(48);
  DERIVE(1);
  restart(expand);
  INPUT_KEY(SECRET, key);
  restart(expand);
  INPUT(SECRET, text, 63);
  psa_destroy_key(key);

  key = import(PSA_KEY_TYPE_DERIVE, kDerive, expand, text, 64);
  restart(expand);
  INPUT_KEY(SECRET, key);
  INPUT(INFO, text, 7);
  DERIVE(130);
  psa_destroy_key(key);
  restart(PSA_ALG_SHA_256);
  restart(PSA_ALG_HKDF(PSA_ALG_MD5));
}

static void pbkdf2(void) {
  const psa_algorithm_t alg = PSA_ALG_PBKDF2_HMAC(PSA_ALG_SHA_256);
  const psa_key_id_t key = import(PSA_KEY_TYPE_PASSWORD, kDerive, alg, text, 70);
  restart(alg);
  INPUT(SALT, text, 8);
  restart(alg);
  STATUS(psa_key_derivation_input_integer(&kdf, PSA_KEY_DERIVATION_INPUT_COST, 5));
  INPUT(SALT, text, 8);
  INPUT(SALT, text + 50, 9);
  INPUT_KEY(PASSWORD, key);
  DERIVE(50);
  psa_key_derivation_abort(&kdf);
  psa_destroy_key(key);
}

int main(void) {
  fill_text();
  STATUS(psa_generate_random(out, 16));
  STATUS(psa_crypto_init());
  STATUS(psa_generate_random(out, 16));
  STATUS(psa_generate_random(out + 16, 16));
  STATUS(!memcmp(out, out + 16, 16));
  policies();
  signatures(PSA_ECC_FAMILY_SECP_R1, 256, PSA_ALG_SHA_256);
  signatures(PSA_ECC_FAMILY_SECP_R1, 384, PSA_ALG_SHA_512);
  signatures(PSA_ECC_FAMILY_SECP_R1, 521, PSA_ALG_SHA_384);
  signatures(PSA_ECC_FAMILY_SECP_K1, 256, PSA_ALG_SHA_256);
  agreement(PSA_ECC_FAMILY_SECP_R1, 32);
  agreement(PSA_ECC_FAMILY_MONTGOMERY, 32);
  hkdf();
  pbkdf2();
  mbedtls_psa_crypto_free();
}
