// Runs the job that in_c.py has left in host memory, and prints its result's length and its cycles.
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "keytile.h"
#include "kt_soc.h"
#include "psa/crypto.h"

enum {
  kEncrypt,
  kDecrypt,
  kMac,
  kHash,
  kRandom,
  kSign,
  kVerify,
  kKeygen,
  kDerive,
  kEncapsulate,
  kDecapsulate
};

enum { kNearBytes = 4096, kTagBytes = 16 };

static struct {
  uint32_t psa, action, code;  // The code is a purpose or a hash function.
  uint8_t *out;
  uint32_t secret_bytes, iv_bytes, public_bytes, given_bytes, bytes;
  uint8_t secret[64], iv[16], public[KT_LATTICE_PUBLIC_BYTES], given[KT_MLDSA_SIGNATURE_BYTES];
} job;

static uint8_t *in = (uint8_t *)0x80002003, *out;
static size_t room;
static uint32_t began;

static bool is_aead(void) {
  return job.code == KT_PURPOSE_AES_GCM || job.code == KT_PURPOSE_AES_CCM;
}

static bool has_key(void) {
  return job.action != kHash && job.action != kRandom && job.action != kKeygen;
}

// Where the text goes. A ciphertext follows its IV.
static uint8_t *after_iv(void) {
  return job.action == kEncrypt ? (uint8_t *)memcpy(out, job.iv, job.iv_bytes) + job.iv_bytes : out;
}

static size_t on_a_lattice(kt_key_t *key, kt_lattice_sizes_t sizes) {
  const kt_lattice_key_t ours = kt_lattice_seed(key);
  const kt_lattice_key_t peer = {KT_TILE, job.code, job.public, job.public_bytes, NULL};
  const kt_mldsa_message_t message = {.data = in, .bytes = job.bytes};
  switch (job.action) {
    case kSign: assert(!kt_mldsa_sign(&ours, &message, out, room)); return sizes.result;
    case kVerify: assert(!kt_mldsa_verify(&peer, &message, job.given, job.given_bytes)); return 0;
    case kEncapsulate:
      assert(!kt_mlkem_encapsulate(&peer, out, room, out + sizes.result));
      return sizes.result + KT_MLKEM_SECRET_BYTES;
    case kDecapsulate:
      assert(!kt_mlkem_decapsulate(&ours, job.given, job.given_bytes, out));
      return KT_MLKEM_SECRET_BYTES;
    default:
      assert(!kt_lattice_generate(key, KT_TILE, job.code, KT_EXPORTABLE));
      assert(!kt_key_export(key, out, room));
      assert(!kt_lattice_public(key, out + sizes.seed, room));
      return sizes.seed + sizes.public_key;
  }
}

static size_t on_a_curve(kt_key_t *key, size_t scalar_bytes) {
  const kt_point_t peer = {KT_TILE, job.code, job.public, job.public_bytes};
  uint8_t digest[32];
  const bool hashed = job.code == KT_PURPOSE_ECDSA_P256;
  if (hashed) assert(!kt_hash(KT_TILE, KT_HASH_SHA256, in, job.bytes, digest, sizeof digest));
  const void *message = hashed ? digest : in;
  const size_t bytes = hashed ? sizeof digest : job.bytes;
  switch (job.action) {
    case kSign: assert(!kt_pubkey_sign(key, message, bytes, out, room)); return 2 * scalar_bytes;
    case kVerify:
      assert(!(hashed ? kt_pubkey_verify : kt_ed25519_verify)(&peer, message, bytes, job.given,
                                                              job.given_bytes));
      return 0;
    case kDerive:
      assert(!kt_pubkey_agree(key, job.public, job.public_bytes, out, room));
      return scalar_bytes;
    default:
      assert(!kt_pubkey_generate(key, KT_TILE, job.code, KT_EXPORTABLE));
      assert(!kt_key_export(key, out, room));
      assert(!kt_pubkey_public(key, out + scalar_bytes, room));
      return scalar_bytes + kt_point_bytes(job.code);
  }
}

static size_t by_driver(void) {
  kt_key_t key = {0};
  if (has_key()) {
    assert(!kt_key_import(&key, KT_TILE, job.code, KT_EXPORTABLE, job.secret, job.secret_bytes));
  }
  const bool decrypts = job.action == kDecrypt;
  const size_t tag_bytes = is_aead() ? kTagBytes : 0, bytes = job.bytes - decrypts * tag_bytes;
  uint8_t *const text = after_iv();
  uint8_t *const tag = is_aead() ? (decrypts ? in : text) + bytes : NULL;
  const kt_aes_message_t whole = {job.iv, job.iv_bytes, NULL, 0, in, text, bytes, tag, tag_bytes};
  const kt_aes_message_t cmac = {.input = in, .bytes = bytes, .tag = out, .tag_bytes = kTagBytes};
  const kt_lattice_sizes_t lattice = kt_lattice_sizes(job.code);
  const size_t scalar_bytes = kt_scalar_bytes(job.code);
  const size_t digest_bytes = kt_hash_digest_bytes(job.code);

  began = kt_cycles();
  switch (job.action) {
    case kEncrypt: assert(!kt_aes_encrypt(&key, &whole)); return job.iv_bytes + bytes + tag_bytes;
    case kDecrypt: assert(!kt_aes_decrypt(&key, &whole)); return bytes;
    case kMac:
      if (job.code == KT_PURPOSE_AES_CMAC) return assert(!kt_aes_encrypt(&key, &cmac)), kTagBytes;
      assert(!kt_hmac(&key, KT_HASH_SHA256, in, bytes, out, 32));
      return 32;
    case kHash:
      assert(!kt_hash(KT_TILE, job.code, in, job.bytes, out, digest_bytes));
      return digest_bytes;
    case kRandom: assert(!kt_random(KT_TILE, out, bytes)); return bytes;
    default: return lattice.seed ? on_a_lattice(&key, lattice) : on_a_curve(&key, scalar_bytes);
  }
}

#define PAIR(family) PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_##family)

static const struct {
  psa_key_type_t type;
  psa_algorithm_t alg;
  size_t bits;
} kByPurpose[] = {
    [KT_PURPOSE_AES_ECB] = {PSA_KEY_TYPE_AES, PSA_ALG_ECB_NO_PADDING, 256},
    [KT_PURPOSE_AES_CBC] = {PSA_KEY_TYPE_AES, PSA_ALG_CBC_NO_PADDING, 256},
    [KT_PURPOSE_AES_CFB] = {PSA_KEY_TYPE_AES, PSA_ALG_CFB, 256},
    [KT_PURPOSE_AES_OFB] = {PSA_KEY_TYPE_AES, PSA_ALG_OFB, 256},
    [KT_PURPOSE_AES_CTR] = {PSA_KEY_TYPE_AES, PSA_ALG_CTR, 256},
    [KT_PURPOSE_AES_XTS] = {PSA_KEY_TYPE_AES, PSA_ALG_XTS, 256},
    [KT_PURPOSE_AES_CCM] = {PSA_KEY_TYPE_AES, PSA_ALG_CCM, 256},
    [KT_PURPOSE_AES_GCM] = {PSA_KEY_TYPE_AES, PSA_ALG_GCM, 256},
    [KT_PURPOSE_AES_CMAC] = {PSA_KEY_TYPE_AES, PSA_ALG_CMAC, 256},
    [KT_PURPOSE_HMAC] = {PSA_KEY_TYPE_HMAC, PSA_ALG_HMAC(PSA_ALG_SHA_256), 256},
    [KT_PURPOSE_ECDSA_P256] = {PAIR(SECP_R1), PSA_ALG_ECDSA(PSA_ALG_SHA_256), 256},
    [KT_PURPOSE_ECDSA_P384] = {PAIR(SECP_R1), PSA_ALG_ECDSA(PSA_ALG_SHA_384), 384},
    [KT_PURPOSE_ECDH_P256] = {PAIR(SECP_R1), PSA_ALG_ECDH, 256},
    [KT_PURPOSE_ED25519] = {PAIR(TWISTED_EDWARDS), PSA_ALG_PURE_EDDSA, 255},
    [KT_PURPOSE_X25519] = {PAIR(MONTGOMERY), PSA_ALG_ECDH, 255},
};

static const psa_algorithm_t kByHash[] = {
    [KT_HASH_SHA256] = PSA_ALG_SHA_256,
    [KT_HASH_SHA512] = PSA_ALG_SHA_512,
    [KT_HASH_SHA3_256] = PSA_ALG_SHA3_256,
    [KT_HASH_SHAKE256] = PSA_ALG_SHAKE256_512,
};

static size_t by_psa(void) {
  const psa_algorithm_t alg = job.action == kHash ? kByHash[job.code] : kByPurpose[job.code].alg;
  psa_key_attributes_t attributes = PSA_KEY_ATTRIBUTES_INIT;
  psa_set_key_type(&attributes, kByPurpose[job.code].type);
  psa_set_key_bits(&attributes, kByPurpose[job.code].bits);
  psa_set_key_algorithm(&attributes, alg);
  psa_set_key_usage_flags(&attributes, PSA_KEY_USAGE_ENCRYPT | PSA_KEY_USAGE_DECRYPT |
                                           PSA_KEY_USAGE_SIGN_HASH | PSA_KEY_USAGE_VERIFY_HASH |
                                           PSA_KEY_USAGE_DERIVE | PSA_KEY_USAGE_EXPORT);
  psa_key_id_t id = 0;
  assert(!psa_crypto_init());
  if (has_key()) assert(!psa_import_key(&attributes, job.secret, job.secret_bytes, &id));
  uint8_t *const text = after_iv();
  const size_t bytes = job.bytes, iv_bytes = job.iv_bytes;
  size_t n = 0, more = 0;

  began = kt_cycles();
  switch (job.action) {
    case kEncrypt:
      if (!is_aead()) return assert(!psa_cipher_encrypt(id, alg, in, bytes, out, room, &n)), n;
      assert(!psa_aead_encrypt(id, alg, job.iv, iv_bytes, NULL, 0, in, bytes, text, room, &n));
      return iv_bytes + n;
    case kDecrypt:
      assert(!psa_aead_decrypt(id, alg, job.iv, iv_bytes, NULL, 0, in, bytes, out, room, &n));
      return n;
    case kMac: assert(!psa_mac_compute(id, alg, in, bytes, out, room, &n)); return n;
    case kHash: assert(!psa_hash_compute(alg, in, bytes, out, room, &n)); return n;
    case kRandom: assert(!psa_generate_random(out, bytes)); return bytes;
    case kSign: assert(!psa_sign_message(id, alg, in, bytes, out, room, &n)); return n;
    case kVerify:
      assert(!psa_verify_message(id, alg, in, bytes, job.given, job.given_bytes));
      return 0;
    case kDerive:
      assert(!psa_raw_key_agreement(alg, id, job.public, job.public_bytes, out, room, &n));
      return n;
    default:
      assert(!psa_generate_key(&attributes, &id));
      assert(!psa_export_key(id, out, room, &n));
      assert(!psa_export_public_key(id, out + n, room, &more));
      return n + more;
  }
}

int main(void) {
  static uint8_t near_in[kNearBytes + 3], near_out[2 * kNearBytes + 5];
  memcpy(&job, (const void *)0x80000000, sizeof job);
  out = job.out;
  room = job.bytes + 2 * kNearBytes;
  if (job.bytes <= kNearBytes) {
    in = memcpy(near_in + 3, in, job.bytes);
    out = near_out + 5;
    room = 2 * kNearBytes;
  }
  assert(!kt_random(KT_TILE, near_out, 1));  // The entropy source starts up once.

  const size_t bytes = job.psa ? by_psa() : by_driver();
  const uint32_t cycles = kt_cycles() - began;
  if (out != job.out) memcpy(job.out, out, bytes);
  printf("%u %u\n", (unsigned)bytes, (unsigned)cycles);
}
