// Times PSA calls and the driver calls that do the same, on BYTES bytes. Each line has a name, the
// cycles and the end of the output.
#include <assert.h>
#include <stdio.h>

#include "keytile.h"
#include "kt_soc.h"
#include "psa/crypto.h"

static _Alignas(16) uint8_t zeros[BYTES + 32], output[BYTES + 32];

#define TIME(name, call, output_bytes)               \
  do {                                               \
    kt_wipe(output, sizeof output);                  \
    const uint32_t began = kt_cycles();              \
    const int status = call;                         \
    report(name, kt_cycles() - began, output_bytes); \
    assert(status == 0);                             \
  } while (0)

static void report(const char *name, uint32_t cycles, size_t bytes) {
  printf("%s %u ", name, (unsigned)cycles);
  for (size_t i = bytes - 16; i < bytes; i++) printf("%02x", output[i]);
  puts("");
}

// The same 16 bytes, for each interface.
static psa_key_id_t import(kt_key_t *key, kt_purpose_t purpose, psa_key_type_t type,
                           psa_algorithm_t alg) {
  psa_key_attributes_t attributes = PSA_KEY_ATTRIBUTES_INIT;
  psa_set_key_type(&attributes, type);
  psa_set_key_algorithm(&attributes, alg);
  psa_set_key_usage_flags(
      &attributes, PSA_KEY_USAGE_ENCRYPT | PSA_KEY_USAGE_DECRYPT | PSA_KEY_USAGE_SIGN_MESSAGE);
  psa_key_id_t id;
  assert(!psa_import_key(&attributes, zeros, 16, &id));
  assert(!kt_key_import(key, KT_TILE, purpose, KT_PROTECTED, zeros, 16));
  return id;
}

int main(void) {
  const size_t room = sizeof output;
  size_t n;
  kt_key_t key;
  psa_crypto_init();

  TIME("sha256", psa_hash_compute(PSA_ALG_SHA_256, zeros, BYTES, output, room, &n), 32);
  TIME("sha256:driver", kt_hash(KT_TILE, KT_HASH_SHA256, zeros, BYTES, output, 32), 32);

  const psa_algorithm_t hmac = PSA_ALG_HMAC(PSA_ALG_SHA_256);
  psa_key_id_t id = import(&key, KT_PURPOSE_HMAC, PSA_KEY_TYPE_HMAC, hmac);
  TIME("hmac", psa_mac_compute(id, hmac, zeros, BYTES, output, room, &n), 32);
  TIME("hmac:driver", kt_hmac(&key, KT_HASH_SHA256, zeros, BYTES, output, 32), 32);

  kt_aes_message_t message = {
      .iv = zeros, .iv_bytes = 16, .input = zeros + 16, .output = output, .bytes = BYTES};
  id = import(&key, KT_PURPOSE_AES_CTR, PSA_KEY_TYPE_AES, PSA_ALG_CTR);
  TIME("ctr", psa_cipher_decrypt(id, PSA_ALG_CTR, zeros, 16 + BYTES, output, room, &n), BYTES);
  TIME("ctr:driver", kt_aes_decrypt(&key, &message), BYTES);

  message.iv_bytes = 12;
  message.tag = output + BYTES;
  message.tag_bytes = 16;
  id = import(&key, KT_PURPOSE_AES_GCM, PSA_KEY_TYPE_AES, PSA_ALG_GCM);
  TIME("gcm", psa_aead_encrypt(id, PSA_ALG_GCM, zeros, 12, NULL, 0, zeros, BYTES, output, room, &n),
       BYTES + 16);
  TIME("gcm:driver", kt_aes_encrypt(&key, &message), BYTES + 16);
}
