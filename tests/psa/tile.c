// What Mbed TLS cannot show: the tile's slots and rules, and the algorithms that it lacks.
#include <assert.h>

#include "keytile.h"
#include "report.h"

#define OK(call) assert((call) == PSA_SUCCESS)
#define P256_PAIR PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_R1)

static unsigned slots(kt_protection_t protection) {
  unsigned count = 0;
  kt_key_t key;
  for (unsigned slot = 0; slot < KT_SLOTS; slot++)
    count += !kt_key_open(&key, kt_psa_tile, slot) && key.protection == protection;
  return count;
}

static void show(void) {
  for (size_t i = 0; i < written; i++) printf("%02x", out[i]);
  puts("");
}

static void a_key_that_may_not_be_exported_is_protected(void) {
  const psa_key_id_t open =
      import(PSA_KEY_TYPE_AES, kCrypt | kExport | PSA_KEY_USAGE_COPY, PSA_ALG_GCM, text, 16);
  assert(slots(KT_EXPORTABLE) == 1 && slots(KT_PROTECTED) == 0);
  psa_key_attributes_t wanted = policy(PSA_KEY_TYPE_AES, 128, kCrypt, PSA_ALG_GCM);
  psa_key_id_t key;
  OK(psa_copy_key(open, &wanted, &key));
  for (unsigned used = 2; used < KT_SLOTS; used++) OK(psa_generate_key(&wanted, &key));
  assert(slots(KT_EXPORTABLE) == 1 && slots(KT_PROTECTED) == KT_SLOTS - 1);
  assert(psa_generate_key(&wanted, &key) == PSA_ERROR_INSUFFICIENT_MEMORY && !key);
  psa_set_key_id(&wanted, 1);
  assert(psa_generate_key(&wanted, &key) == PSA_ERROR_NOT_SUPPORTED);
}

static void what_would_expose_a_protected_key_is_not_supported(void) {
  const psa_algorithm_t hkdf = PSA_ALG_HKDF(PSA_ALG_SHA_256),
                        fixed = PSA_ALG_DETERMINISTIC_ECDSA(PSA_ALG_SHA_256);
  psa_key_derivation_operation_t kdf = PSA_KEY_DERIVATION_OPERATION_INIT;
  psa_key_id_t key = import(PSA_KEY_TYPE_DERIVE, kDerive, hkdf, text, 32);
  OK(psa_key_derivation_setup(&kdf, hkdf));
  assert(psa_key_derivation_input_key(&kdf, PSA_KEY_DERIVATION_INPUT_SECRET, key) ==
         PSA_ERROR_NOT_SUPPORTED);

  uint8_t peer[65];
  key = import(P256_PAIR, kDerive, PSA_ALG_ECDH, text, 32);
  OK(psa_export_public_key(key, peer, sizeof peer, &written));
  assert(psa_raw_key_agreement(PSA_ALG_ECDH, key, peer, 65, INTO_OUT) == PSA_ERROR_NOT_SUPPORTED);
  OK(psa_key_derivation_setup(&kdf, PSA_ALG_KEY_AGREEMENT(PSA_ALG_ECDH, hkdf)));
  assert(psa_key_derivation_key_agreement(&kdf, PSA_KEY_DERIVATION_INPUT_SECRET, key, peer, 65) ==
         PSA_ERROR_NOT_SUPPORTED);
  OK(psa_key_derivation_setup(
      &kdf, PSA_ALG_KEY_AGREEMENT(PSA_ALG_ECDH, PSA_ALG_HKDF_EXPAND(PSA_ALG_SHA_256))));
  OK(psa_key_derivation_key_agreement(&kdf, PSA_KEY_DERIVATION_INPUT_SECRET, key, peer, 65));
  assert(slots(KT_PROTECTED) == 3 && slots(KT_EXPORTABLE) == 0);
  psa_key_derivation_abort(&kdf);

  key = import(P256_PAIR, kSign, fixed, text, 32);
  assert(psa_sign_hash(key, fixed, text, 32, INTO_OUT) == PSA_ERROR_NOT_SUPPORTED);
}

static void an_operation_never_touches_the_keys_that_follow_its_own(void) {
  const psa_key_id_t old = import(PSA_KEY_TYPE_AES, kSign, PSA_ALG_CMAC, text, 16);
  psa_mac_operation_t operation = PSA_MAC_OPERATION_INIT;
  OK(psa_mac_sign_setup(&operation, old, PSA_ALG_CMAC));
  OK(psa_destroy_key(old));
  for (int i = 0; i < 4; i++) import(PSA_KEY_TYPE_AES, kSign, PSA_ALG_CMAC, text + 1, 16);
  assert(psa_mac_update(&operation, text, 64) == PSA_ERROR_BAD_STATE);
  assert(psa_destroy_key(old) == PSA_ERROR_INVALID_HANDLE && slots(KT_PROTECTED) == 4);
}

static void buffers_may_overlap(void) {
  const psa_algorithm_t algs[] = {PSA_ALG_CTR, PSA_ALG_CBC_PKCS7, PSA_ALG_GCM};
  const int shifts[] = {-20, -1, 0, 1, 16, 99, 110};
  for (size_t a = 0; a < COUNT(algs); a++) {
    const psa_algorithm_t alg = algs[a];
    const psa_key_id_t key = import(PSA_KEY_TYPE_AES, kCrypt, alg, text, 16);
    for (size_t s = 0; s < COUNT(shifts); s++) {
      uint8_t *first = memcpy(out + 300, text, 100), *second = first + shifts[s],
              *third = second + shifts[s];
      if (alg == PSA_ALG_GCM) {
        OK(psa_aead_encrypt(key, alg, text, 12, NULL, 0, first, 100, second, 200, &written));
        OK(psa_aead_decrypt(key, alg, text, 12, NULL, 0, second, written, third, 200, &written));
      } else {
        OK(psa_cipher_encrypt(key, alg, first, 100, second, 200, &written));
        OK(psa_cipher_decrypt(key, alg, second, written, third, 200, &written));
      }
      assert(written == 100 && !memcmp(third, text, 100));
    }
  }
}

static void a_password_can_be_checked_without_giving_its_hash(void) {
  const psa_algorithm_t alg = PSA_ALG_PBKDF2_HMAC(PSA_ALG_SHA_256);
  const psa_key_id_t password =
      import(PSA_KEY_TYPE_PASSWORD, PSA_KEY_USAGE_VERIFY_DERIVATION, alg, text, 8);
  for (int round = 0; round < 5; round++) {
    psa_key_derivation_operation_t kdf = PSA_KEY_DERIVATION_OPERATION_INIT;
    OK(psa_key_derivation_setup(&kdf, alg));
    OK(psa_key_derivation_input_integer(&kdf, PSA_KEY_DERIVATION_INPUT_COST, 2));
    OK(psa_key_derivation_input_bytes(&kdf, PSA_KEY_DERIVATION_INPUT_SALT, text, 8));
    OK(round ? psa_key_derivation_input_key(&kdf, PSA_KEY_DERIVATION_INPUT_PASSWORD, password)
             : psa_key_derivation_input_bytes(&kdf, PSA_KEY_DERIVATION_INPUT_PASSWORD, text, 8));
    if (round == 0) OK(psa_key_derivation_output_bytes(&kdf, out, 70));
    if (round == 1) OK(psa_key_derivation_verify_bytes(&kdf, out, 70));
    if (round == 2)
      OK(psa_key_derivation_verify_key(
          &kdf, import(PSA_KEY_TYPE_PASSWORD_HASH, PSA_KEY_USAGE_VERIFY_DERIVATION | kExport, alg,
                       out, 70)));
    out[0] ^= round == 3;
    if (round == 3)
      assert(psa_key_derivation_verify_bytes(&kdf, out, 70) == PSA_ERROR_INVALID_SIGNATURE);
    if (round == 4)
      assert(psa_key_derivation_output_bytes(&kdf, out, 1) == PSA_ERROR_NOT_PERMITTED);
    psa_key_derivation_abort(&kdf);
  }
}

static void show_more_algorithms(void) {
  const psa_algorithm_t hashes[] = {PSA_ALG_SHA_512_224, PSA_ALG_SHA_512_256, PSA_ALG_SHAKE256_512};
  for (size_t i = 0; i < COUNT(hashes); i++) {
    OK(psa_hash_compute(hashes[i], text, 100, INTO_OUT));
    show();
  }
  psa_key_id_t key = import(PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_TWISTED_EDWARDS), kSign,
                            PSA_ALG_PURE_EDDSA, text, 32);
  OK(psa_sign_message(key, PSA_ALG_PURE_EDDSA, text, 100, INTO_OUT));
  OK(psa_verify_message(key, PSA_ALG_PURE_EDDSA, text, 100, out, written));
  show();
  key = import(PSA_KEY_TYPE_AES, kCrypt, PSA_ALG_XTS, text, 64);
  OK(psa_cipher_decrypt(key, PSA_ALG_XTS, text, 100, INTO_OUT));
  show();
}

int main(void) {
  void (*const cases[])(void) = {a_key_that_may_not_be_exported_is_protected,
                                 what_would_expose_a_protected_key_is_not_supported,
                                 an_operation_never_touches_the_keys_that_follow_its_own,
                                 buffers_may_overlap,
                                 a_password_can_be_checked_without_giving_its_hash,
                                 show_more_algorithms};
  fill_text();
  for (size_t i = 0; i < COUNT(cases); i++) {
    OK(psa_crypto_init());
    cases[i]();
    mbedtls_psa_crypto_free();
    assert(slots(KT_PROTECTED) + slots(KT_EXPORTABLE) == 0);
  }
}
