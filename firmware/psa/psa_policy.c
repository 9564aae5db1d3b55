// What a key's attributes allow, and which one purpose of a slot serves them.
#include "kt_psa.h"

static const struct curve {
  psa_ecc_family_t family;
  uint16_t bits;
  kt_purpose_t signs, agrees;
} kCurves[] = {
    {PSA_ECC_FAMILY_SECP_R1, 256, KT_PURPOSE_ECDSA_P256, KT_PURPOSE_ECDH_P256},
    {PSA_ECC_FAMILY_SECP_R1, 384, KT_PURPOSE_ECDSA_P384, KT_PURPOSE_ECDH_P384},
    {PSA_ECC_FAMILY_SECP_R1, 521, KT_PURPOSE_ECDSA_P521, KT_PURPOSE_ECDH_P521},
    {PSA_ECC_FAMILY_SECP_K1, 256, KT_PURPOSE_ECDSA_SECP256K1, KT_PURPOSE_ECDH_SECP256K1},
    {PSA_ECC_FAMILY_MONTGOMERY, 255, KT_PURPOSE_X25519, KT_PURPOSE_X25519},
    {PSA_ECC_FAMILY_TWISTED_EDWARDS, 255, KT_PURPOSE_ED25519, KT_PURPOSE_ED25519},
};

#define EACH_CURVE(curve)                                                                       \
  for (const struct curve *curve = kCurves; curve < kCurves + sizeof kCurves / sizeof *kCurves; \
       curve++)

bool kt_psa_covers(const psa_key_attributes_t *key, psa_algorithm_t alg) {
  const psa_algorithm_t policy = key->alg;
  if (policy == alg) return true;
  if (PSA_ALG_SIGN_GET_HASH(policy) == PSA_ALG_ANY_HASH) return (alg | 0xff) == policy;
  if (PSA_ALG_IS_RAW_KEY_AGREEMENT(policy)) return PSA_ALG_KEY_AGREEMENT_GET_BASE(alg) == policy;
  if (!PSA_ALG_IS_MAC(policy) && !PSA_ALG_IS_AEAD(policy)) return false;

  // A tag's length is encoded as a MAC's is.
  if (PSA_ALG_FULL_LENGTH_MAC(policy) != PSA_ALG_FULL_LENGTH_MAC(alg)) return false;
  const size_t allowed = PSA_MAC_LENGTH(key->type, key->bits, policy);
  const size_t asked = PSA_MAC_LENGTH(key->type, key->bits, alg);
  return PSA_ALG_IS_WILDCARD(policy) ? asked >= allowed
                                     : asked == allowed && !PSA_ALG_IS_WILDCARD(alg);
}

psa_status_t kt_psa_permits(const psa_key_attributes_t *key, psa_key_usage_t usage,
                            psa_algorithm_t alg) {
  if (!(key->usage & usage)) return PSA_ERROR_NOT_PERMITTED;
  if (PSA_ALG_IS_WILDCARD(alg)) return PSA_ERROR_INVALID_ARGUMENT;
  return kt_psa_covers(key, alg) ? PSA_SUCCESS : PSA_ERROR_NOT_PERMITTED;
}

// KT_PURPOSE_NONE if the algorithm is no mode of the AES engine.
static kt_purpose_t aes_mode(psa_algorithm_t alg) {
  if (PSA_ALG_AEAD_WITH_DEFAULT_LENGTH_TAG(alg) == PSA_ALG_GCM) return KT_PURPOSE_AES_GCM;
  if (PSA_ALG_AEAD_WITH_DEFAULT_LENGTH_TAG(alg) == PSA_ALG_CCM) return KT_PURPOSE_AES_CCM;
  if (PSA_ALG_FULL_LENGTH_MAC(alg) == PSA_ALG_CMAC) return KT_PURPOSE_AES_CMAC;
  switch (alg) {
    case PSA_ALG_ECB_NO_PADDING: return KT_PURPOSE_AES_ECB;
    case PSA_ALG_CBC_NO_PADDING:
    case PSA_ALG_CBC_PKCS7: return KT_PURPOSE_AES_CBC;
    case PSA_ALG_CFB: return KT_PURPOSE_AES_CFB;
    case PSA_ALG_OFB: return KT_PURPOSE_AES_OFB;
    case PSA_ALG_CTR: return KT_PURPOSE_AES_CTR;
    case PSA_ALG_XTS: return KT_PURPOSE_AES_XTS;
    default: return KT_PURPOSE_NONE;
  }
}

size_t kt_psa_curve_bits(psa_key_type_t type, size_t bytes) {
  size_t (*const length)(kt_purpose_t) =
      PSA_KEY_TYPE_IS_KEY_PAIR(type) ? kt_scalar_bytes : kt_point_bytes;
  EACH_CURVE(curve) {
    if (curve->family == PSA_KEY_TYPE_ECC_GET_FAMILY(type) && length(curve->signs) == bytes)
      return curve->bits;
  }
  return 0;
}

static psa_status_t pick_curve(kt_psa_key_t *key) {
  const psa_key_attributes_t *wanted = &key->attributes;
  EACH_CURVE(curve) {
    if (curve->family == PSA_KEY_TYPE_ECC_GET_FAMILY(wanted->type) && curve->bits == wanted->bits) {
      key->purpose = PSA_ALG_IS_KEY_AGREEMENT(wanted->alg) ? curve->agrees : curve->signs;
      return PSA_SUCCESS;
    }
  }
  return PSA_ERROR_NOT_SUPPORTED;
}

// A key whose algorithm does not run here can still be kept, copied and exported. Nothing uses its
// slot, so any purpose will do.
static psa_status_t pick_mode(kt_psa_key_t *key) {
  const size_t bits = key->attributes.bits;
  key->purpose = aes_mode(key->attributes.alg);
  const bool fits = key->purpose == KT_PURPOSE_AES_XTS ? bits == 256 || bits == 512
                                                       : bits == 128 || bits == 192 || bits == 256;
  if (!key->purpose) key->purpose = KT_PURPOSE_HMAC;
  return fits ? PSA_SUCCESS : PSA_ERROR_INVALID_ARGUMENT;
}

psa_status_t kt_psa_describe(kt_psa_key_t *key, const psa_key_attributes_t *attributes,
                             size_t bits) {
  const psa_key_usage_t known =
      0xff00 | PSA_KEY_USAGE_EXPORT | PSA_KEY_USAGE_COPY | PSA_KEY_USAGE_CACHE;
  if (!kt_psa_ready) return PSA_ERROR_BAD_STATE;
  if (attributes->lifetime != PSA_KEY_LIFETIME_VOLATILE) return PSA_ERROR_NOT_SUPPORTED;
  if (attributes->id || attributes->usage & ~known) return PSA_ERROR_INVALID_ARGUMENT;

  *key = (kt_psa_key_t){.attributes = *attributes, .purpose = KT_PURPOSE_HMAC};
  key->attributes.bits = bits;
  switch (attributes->type) {
    case PSA_KEY_TYPE_AES: return pick_mode(key);
    case PSA_KEY_TYPE_RAW_DATA:
    case PSA_KEY_TYPE_HMAC:
    case PSA_KEY_TYPE_DERIVE:
    case PSA_KEY_TYPE_PASSWORD:
    case PSA_KEY_TYPE_PASSWORD_HASH:
    case PSA_KEY_TYPE_PEPPER:
      if (bits % 8) return PSA_ERROR_INVALID_ARGUMENT;
      return bits / 8 > KT_SLOT_BYTES ? PSA_ERROR_NOT_SUPPORTED : PSA_SUCCESS;
    default: return pick_curve(key);
  }
}
