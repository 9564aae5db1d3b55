// The encodings of algorithms (Arm IHI 0086, appendix B). docs/psa.md says which of them run.
#pragma once

#include "crypto_values.h"

#define PSA_ALG_NONE ((psa_algorithm_t)0)

#define PSA_ALG_IS_HASH(alg) (((alg) & 0x7f000000) == 0x02000000)
#define PSA_ALG_IS_MAC(alg) (((alg) & 0x7f000000) == 0x03000000)
#define PSA_ALG_IS_CIPHER(alg) (((alg) & 0x7f000000) == 0x04000000)
#define PSA_ALG_IS_AEAD(alg) (((alg) & 0x7f000000) == 0x05000000)
#define PSA_ALG_IS_SIGN(alg) (((alg) & 0x7f000000) == 0x06000000)
#define PSA_ALG_IS_ASYMMETRIC_ENCRYPTION(alg) (((alg) & 0x7f000000) == 0x07000000)
#define PSA_ALG_IS_KEY_DERIVATION(alg) (((alg) & 0x7f000000) == 0x08000000)
#define PSA_ALG_IS_KEY_AGREEMENT(alg) (((alg) & 0x7f000000) == 0x09000000)

// Hashes.
#define PSA_ALG_MD5 ((psa_algorithm_t)0x02000003)
#define PSA_ALG_RIPEMD160 ((psa_algorithm_t)0x02000004)
#define PSA_ALG_SHA_1 ((psa_algorithm_t)0x02000005)
#define PSA_ALG_SHA_224 ((psa_algorithm_t)0x02000008)
#define PSA_ALG_SHA_256 ((psa_algorithm_t)0x02000009)
#define PSA_ALG_SHA_384 ((psa_algorithm_t)0x0200000a)
#define PSA_ALG_SHA_512 ((psa_algorithm_t)0x0200000b)
#define PSA_ALG_SHA_512_224 ((psa_algorithm_t)0x0200000c)
#define PSA_ALG_SHA_512_256 ((psa_algorithm_t)0x0200000d)
#define PSA_ALG_SHA3_224 ((psa_algorithm_t)0x02000010)
#define PSA_ALG_SHA3_256 ((psa_algorithm_t)0x02000011)
#define PSA_ALG_SHA3_384 ((psa_algorithm_t)0x02000012)
#define PSA_ALG_SHA3_512 ((psa_algorithm_t)0x02000013)
#define PSA_ALG_SHAKE256_512 ((psa_algorithm_t)0x02000015)
#define PSA_ALG_ANY_HASH ((psa_algorithm_t)0x020000ff)

#define PSA_ALG_GET_HASH(alg) ((psa_algorithm_t)((alg) & 0xff ? 0x02000000 | ((alg) & 0xff) : 0))

// MACs. Bits 21:16 hold a length, which bit 15 makes a least length.
#define PSA_ALG_HMAC(hash) ((psa_algorithm_t)(0x03800000 | ((hash) & 0xff)))
#define PSA_ALG_CBC_MAC ((psa_algorithm_t)0x03c00100)
#define PSA_ALG_CMAC ((psa_algorithm_t)0x03c00200)

#define PSA_ALG_FULL_LENGTH_MAC(alg) ((psa_algorithm_t)((alg) & ~0x003f8000))
#define PSA_ALG_TRUNCATED_MAC(alg, bytes) \
  ((psa_algorithm_t)(PSA_ALG_FULL_LENGTH_MAC(alg) | ((bytes) & 0x3f) << 16))
#define PSA_ALG_AT_LEAST_THIS_LENGTH_MAC(alg, bytes) (PSA_ALG_TRUNCATED_MAC(alg, bytes) | 0x8000)
#define PSA_MAC_TRUNCATED_LENGTH(alg) ((alg) >> 16 & 0x3f)
#define PSA_ALG_IS_HMAC(alg) (((alg) & 0x7fc00000) == 0x03800000)
#define PSA_ALG_IS_BLOCK_CIPHER_MAC(alg) (((alg) & 0x7fc00000) == 0x03c00000)

// Ciphers.
#define PSA_ALG_STREAM_CIPHER ((psa_algorithm_t)0x04800100)
#define PSA_ALG_CTR ((psa_algorithm_t)0x04c01000)
#define PSA_ALG_CFB ((psa_algorithm_t)0x04c01100)
#define PSA_ALG_OFB ((psa_algorithm_t)0x04c01200)
#define PSA_ALG_CCM_STAR_NO_TAG ((psa_algorithm_t)0x04c01300)
#define PSA_ALG_XTS ((psa_algorithm_t)0x0440ff00)
#define PSA_ALG_ECB_NO_PADDING ((psa_algorithm_t)0x04404400)
#define PSA_ALG_CBC_NO_PADDING ((psa_algorithm_t)0x04404000)
#define PSA_ALG_CBC_PKCS7 ((psa_algorithm_t)0x04404100)

#define PSA_ALG_IS_STREAM_CIPHER(alg) (((alg) & 0x7f800000) == 0x04800000)

// AEAD, with a tag's length where a MAC has its own.
#define PSA_ALG_CCM ((psa_algorithm_t)0x05500100)
#define PSA_ALG_GCM ((psa_algorithm_t)0x05500200)
#define PSA_ALG_CHACHA20_POLY1305 ((psa_algorithm_t)0x05100500)

#define PSA_ALG_AEAD_WITH_SHORTENED_TAG(alg, bytes) PSA_ALG_TRUNCATED_MAC(alg, bytes)
#define PSA_ALG_AEAD_WITH_AT_LEAST_THIS_LENGTH_TAG(alg, bytes) \
  PSA_ALG_AT_LEAST_THIS_LENGTH_MAC(alg, bytes)
#define PSA_ALG_AEAD_WITH_DEFAULT_LENGTH_TAG(alg) \
  (PSA_ALG_IS_AEAD(alg) ? PSA_ALG_AEAD_WITH_SHORTENED_TAG(alg, 16) : 0)
#define PSA_ALG_AEAD_GET_TAG_LENGTH(alg) PSA_MAC_TRUNCATED_LENGTH(alg)
#define PSA_ALG_IS_AEAD_ON_BLOCK_CIPHER(alg) (((alg) & 0x7f400000) == 0x05400000)

// Signatures.
#define PSA_ALG_RSA_PKCS1V15_SIGN(hash) ((psa_algorithm_t)(0x06000200 | ((hash) & 0xff)))
#define PSA_ALG_RSA_PSS(hash) ((psa_algorithm_t)(0x06000300 | ((hash) & 0xff)))
#define PSA_ALG_RSA_PSS_ANY_SALT(hash) ((psa_algorithm_t)(0x06001300 | ((hash) & 0xff)))
#define PSA_ALG_ECDSA(hash) ((psa_algorithm_t)(0x06000600 | ((hash) & 0xff)))
#define PSA_ALG_DETERMINISTIC_ECDSA(hash) ((psa_algorithm_t)(0x06000700 | ((hash) & 0xff)))
#define PSA_ALG_RSA_PKCS1V15_SIGN_RAW ((psa_algorithm_t)0x06000200)
#define PSA_ALG_ECDSA_ANY ((psa_algorithm_t)0x06000600)
#define PSA_ALG_PURE_EDDSA ((psa_algorithm_t)0x06000800)
#define PSA_ALG_ED25519PH ((psa_algorithm_t)0x0600090b)
#define PSA_ALG_ED448PH ((psa_algorithm_t)0x06000915)

#define PSA_ALG_IS_RSA_PKCS1V15_SIGN(alg) (((alg) & ~0xff) == 0x06000200)
#define PSA_ALG_IS_RSA_PSS(alg) (((alg) & ~0x10ff) == 0x06000300)
#define PSA_ALG_IS_RSA_PSS_STANDARD_SALT(alg) (((alg) & ~0xff) == 0x06000300)
#define PSA_ALG_IS_RSA_PSS_ANY_SALT(alg) (((alg) & ~0xff) == 0x06001300)
#define PSA_ALG_IS_ECDSA(alg) (((alg) & ~0x1ff) == 0x06000600)
#define PSA_ALG_IS_RANDOMIZED_ECDSA(alg) (((alg) & ~0xff) == 0x06000600)
#define PSA_ALG_IS_DETERMINISTIC_ECDSA(alg) (((alg) & ~0xff) == 0x06000700)
#define PSA_ALG_IS_HASH_EDDSA(alg) (((alg) & ~0xff) == 0x06000900)

#define PSA_ALG_IS_SIGN_HASH(alg)                                                           \
  (PSA_ALG_IS_RSA_PKCS1V15_SIGN(alg) || PSA_ALG_IS_RSA_PSS(alg) || PSA_ALG_IS_ECDSA(alg) || \
   PSA_ALG_IS_HASH_EDDSA(alg))
#define PSA_ALG_IS_HASH_AND_SIGN(alg) (PSA_ALG_IS_SIGN_HASH(alg) && ((alg) & 0xff))
#define PSA_ALG_IS_SIGN_MESSAGE(alg) (PSA_ALG_IS_HASH_AND_SIGN(alg) || (alg) == PSA_ALG_PURE_EDDSA)
#define PSA_ALG_SIGN_GET_HASH(alg) (PSA_ALG_IS_SIGN_HASH(alg) ? PSA_ALG_GET_HASH(alg) : 0)

// Asymmetric encryption.
#define PSA_ALG_RSA_OAEP(hash) ((psa_algorithm_t)(0x07000300 | ((hash) & 0xff)))
#define PSA_ALG_RSA_PKCS1V15_CRYPT ((psa_algorithm_t)0x07000200)

#define PSA_ALG_IS_RSA_OAEP(alg) (((alg) & ~0xff) == 0x07000300)

// Key derivation.
#define PSA_ALG_HKDF(hash) ((psa_algorithm_t)(0x08000100 | ((hash) & 0xff)))
#define PSA_ALG_TLS12_PRF(hash) ((psa_algorithm_t)(0x08000200 | ((hash) & 0xff)))
#define PSA_ALG_TLS12_PSK_TO_MS(hash) ((psa_algorithm_t)(0x08000300 | ((hash) & 0xff)))
#define PSA_ALG_HKDF_EXTRACT(hash) ((psa_algorithm_t)(0x08000400 | ((hash) & 0xff)))
#define PSA_ALG_HKDF_EXPAND(hash) ((psa_algorithm_t)(0x08000500 | ((hash) & 0xff)))
#define PSA_ALG_PBKDF2_HMAC(hash) ((psa_algorithm_t)(0x08800100 | ((hash) & 0xff)))
#define PSA_ALG_TLS12_ECJPAKE_TO_PMS ((psa_algorithm_t)0x08000609)
#define PSA_ALG_PBKDF2_AES_CMAC_PRF_128 ((psa_algorithm_t)0x08800200)

#define PSA_ALG_IS_HKDF(alg) (((alg) & ~0xff) == 0x08000100)
#define PSA_ALG_IS_TLS12_PRF(alg) (((alg) & ~0xff) == 0x08000200)
#define PSA_ALG_IS_TLS12_PSK_TO_MS(alg) (((alg) & ~0xff) == 0x08000300)
#define PSA_ALG_IS_HKDF_EXTRACT(alg) (((alg) & ~0xff) == 0x08000400)
#define PSA_ALG_IS_HKDF_EXPAND(alg) (((alg) & ~0xff) == 0x08000500)
#define PSA_ALG_IS_PBKDF2_HMAC(alg) (((alg) & ~0xff) == 0x08800100)
#define PSA_ALG_IS_KEY_DERIVATION_STRETCHING(alg) (((alg) & 0x7f800000) == 0x08800000)

// Key agreement, alone or with a derivation.
#define PSA_ALG_FFDH ((psa_algorithm_t)0x09010000)
#define PSA_ALG_ECDH ((psa_algorithm_t)0x09020000)

#define PSA_ALG_KEY_AGREEMENT(agreement, kdf) ((psa_algorithm_t)((agreement) | (kdf)))
#define PSA_ALG_KEY_AGREEMENT_GET_BASE(alg) ((psa_algorithm_t)((alg) & 0xff7f0000))
#define PSA_ALG_KEY_AGREEMENT_GET_KDF(alg) ((psa_algorithm_t)((alg) & 0xfe80ffff))
#define PSA_ALG_IS_RAW_KEY_AGREEMENT(alg) (((alg) & 0x7f00ffff) == 0x09000000)
#define PSA_ALG_IS_FFDH(alg) (((alg) & 0x7fff0000) == 0x09010000)
#define PSA_ALG_IS_ECDH(alg) (((alg) & 0x7fff0000) == 0x09020000)

// What only a policy may name.
#define PSA_ALG_IS_WILDCARD(alg)               \
  (PSA_ALG_IS_MAC(alg) || PSA_ALG_IS_AEAD(alg) \
       ? ((alg) & 0x8000) != 0                 \
       : PSA_ALG_SIGN_GET_HASH(alg) == PSA_ALG_ANY_HASH || (alg) == PSA_ALG_ANY_HASH)
