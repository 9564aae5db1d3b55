// Lengths, and room that is enough for an output. They cover the algorithms that run here.
#pragma once

#include "crypto_algorithms.h"

#define PSA_BITS_TO_BYTES(bits) (((bits) + 7u) / 8u)
#define PSA_BYTES_TO_BITS(bytes) ((bytes) * 8u)
#define PSA_ROUND_UP_TO_MULTIPLE(unit, bytes) (((bytes) + (unit) - 1) / (unit) * (unit))

#define KT_PSA_USES(alg, hash) (PSA_ALG_GET_HASH(alg) == PSA_ALG_##hash)
#define KT_PSA_USES_SHA(alg, bits) (KT_PSA_USES(alg, SHA_##bits) || KT_PSA_USES(alg, SHA3_##bits))

// clang-format off
#define PSA_HASH_LENGTH(alg) (                                          \
    KT_PSA_USES(alg, MD5)                                       ? 16u : \
    KT_PSA_USES(alg, SHA_1) || KT_PSA_USES(alg, RIPEMD160)      ? 20u : \
    KT_PSA_USES_SHA(alg, 224) || KT_PSA_USES(alg, SHA_512_224)  ? 28u : \
    KT_PSA_USES_SHA(alg, 256) || KT_PSA_USES(alg, SHA_512_256)  ? 32u : \
    KT_PSA_USES_SHA(alg, 384)                                   ? 48u : \
    KT_PSA_USES_SHA(alg, 512) || KT_PSA_USES(alg, SHAKE256_512) ? 64u : 0u)

#define PSA_HASH_BLOCK_LENGTH(alg) (                                           \
    !PSA_HASH_LENGTH(alg)                     ? 0u :                           \
    PSA_ALG_GET_HASH(alg) <= PSA_ALG_SHA_256  ? 64u :                          \
    PSA_ALG_GET_HASH(alg) <  PSA_ALG_SHA3_224 ? 128u :                         \
    KT_PSA_USES(alg, SHAKE256_512)            ? 136u : 200u - 2 * PSA_HASH_LENGTH(alg))

#define PSA_MAC_LENGTH(type, bits, alg) (                                      \
    PSA_MAC_TRUNCATED_LENGTH(alg)    ? PSA_MAC_TRUNCATED_LENGTH(alg) :         \
    PSA_ALG_IS_HMAC(alg)             ? PSA_HASH_LENGTH(alg) :                  \
    PSA_ALG_IS_BLOCK_CIPHER_MAC(alg) ? PSA_BLOCK_CIPHER_BLOCK_LENGTH(type) : 0u)
// clang-format on

#define PSA_HASH_MAX_SIZE 64u
#define PSA_HMAC_MAX_HASH_BLOCK_SIZE 144u
#define PSA_MAC_MAX_SIZE PSA_HASH_MAX_SIZE

#define PSA_BLOCK_CIPHER_BLOCK_LENGTH(type) \
  (((type) & 0x7000) == 0x2000 ? 1u << ((type) >> 8 & 7) : 0u)
#define PSA_BLOCK_CIPHER_BLOCK_MAX_SIZE 16u

#define PSA_CIPHER_IV_LENGTH(type, alg)                                                            \
  (PSA_ALG_IS_CIPHER(alg) && (alg) != PSA_ALG_ECB_NO_PADDING ? PSA_BLOCK_CIPHER_BLOCK_LENGTH(type) \
                                                             : 0u)
#define PSA_CIPHER_IV_MAX_SIZE 16u
#define PSA_CIPHER_ENCRYPT_OUTPUT_SIZE(type, alg, bytes) \
  (PSA_CIPHER_IV_LENGTH(type, alg) +                     \
   ((alg) == PSA_ALG_CBC_PKCS7 ? PSA_ROUND_UP_TO_MULTIPLE(16u, (bytes) + 1) : (bytes)))
#define PSA_CIPHER_ENCRYPT_OUTPUT_MAX_SIZE(bytes) (PSA_ROUND_UP_TO_MULTIPLE(16u, (bytes) + 1) + 16u)
#define PSA_CIPHER_DECRYPT_OUTPUT_SIZE(type, alg, bytes) (bytes)
#define PSA_CIPHER_DECRYPT_OUTPUT_MAX_SIZE(bytes) (bytes)
#define PSA_CIPHER_UPDATE_OUTPUT_SIZE(type, alg, bytes) \
  (PSA_ALG_IS_STREAM_CIPHER(alg) ? (bytes) : PSA_CIPHER_UPDATE_OUTPUT_MAX_SIZE(bytes))
#define PSA_CIPHER_UPDATE_OUTPUT_MAX_SIZE(bytes) PSA_ROUND_UP_TO_MULTIPLE(16u, bytes)
#define PSA_CIPHER_FINISH_OUTPUT_SIZE(type, alg) ((alg) == PSA_ALG_CBC_PKCS7 ? 16u : 0u)
#define PSA_CIPHER_FINISH_OUTPUT_MAX_SIZE 16u

#define PSA_AEAD_NONCE_LENGTH(type, alg) \
  (PSA_ALG_AEAD_WITH_DEFAULT_LENGTH_TAG(alg) == PSA_ALG_CCM ? 13u : 12u)
#define PSA_AEAD_NONCE_MAX_SIZE 13u
#define PSA_AEAD_TAG_LENGTH(type, bits, alg) PSA_ALG_AEAD_GET_TAG_LENGTH(alg)
#define PSA_AEAD_TAG_MAX_SIZE 16u
#define PSA_AEAD_ENCRYPT_OUTPUT_SIZE(type, alg, bytes) ((bytes) + PSA_ALG_AEAD_GET_TAG_LENGTH(alg))
#define PSA_AEAD_ENCRYPT_OUTPUT_MAX_SIZE(bytes) ((bytes) + PSA_AEAD_TAG_MAX_SIZE)
#define PSA_AEAD_DECRYPT_OUTPUT_SIZE(type, alg, bytes) \
  ((bytes) > PSA_ALG_AEAD_GET_TAG_LENGTH(alg) ? (bytes) - PSA_ALG_AEAD_GET_TAG_LENGTH(alg) : 0u)
#define PSA_AEAD_DECRYPT_OUTPUT_MAX_SIZE(bytes) (bytes)
#define PSA_AEAD_UPDATE_OUTPUT_SIZE(type, alg, bytes) PSA_AEAD_UPDATE_OUTPUT_MAX_SIZE(bytes)
#define PSA_AEAD_UPDATE_OUTPUT_MAX_SIZE(bytes) PSA_ROUND_UP_TO_MULTIPLE(16u, bytes)
#define PSA_AEAD_FINISH_OUTPUT_SIZE(type, alg) 16u
#define PSA_AEAD_FINISH_OUTPUT_MAX_SIZE 16u
#define PSA_AEAD_VERIFY_OUTPUT_SIZE(type, alg) 16u
#define PSA_AEAD_VERIFY_OUTPUT_MAX_SIZE 16u

#define PSA_ECDSA_SIGNATURE_SIZE(bits) (2 * PSA_BITS_TO_BYTES(bits))
#define PSA_SIGN_OUTPUT_SIZE(type, bits, alg) PSA_ECDSA_SIGNATURE_SIZE(bits)
#define PSA_SIGNATURE_MAX_SIZE 132u
#define PSA_RAW_KEY_AGREEMENT_OUTPUT_SIZE(type, bits) PSA_BITS_TO_BYTES(bits)
#define PSA_RAW_KEY_AGREEMENT_OUTPUT_MAX_SIZE 66u

#define PSA_KEY_EXPORT_ECC_PUBLIC_KEY_MAX_SIZE(bits) (1 + 2 * PSA_BITS_TO_BYTES(bits))
#define PSA_KEY_EXPORT_ECC_KEY_PAIR_MAX_SIZE(bits) PSA_BITS_TO_BYTES(bits)
#define PSA_EXPORT_PUBLIC_KEY_OUTPUT_SIZE(type, bits) PSA_KEY_EXPORT_ECC_PUBLIC_KEY_MAX_SIZE(bits)
#define PSA_EXPORT_KEY_OUTPUT_SIZE(type, bits)                                      \
  (PSA_KEY_TYPE_IS_PUBLIC_KEY(type) ? PSA_EXPORT_PUBLIC_KEY_OUTPUT_SIZE(type, bits) \
                                    : PSA_BITS_TO_BYTES(bits))
#define PSA_EXPORT_PUBLIC_KEY_MAX_SIZE 133u
#define PSA_EXPORT_KEY_PAIR_MAX_SIZE 66u

// No such algorithm runs, but an array may not be empty.
#define PSA_ASYMMETRIC_ENCRYPT_OUTPUT_SIZE(type, bits, alg) 1u
#define PSA_ASYMMETRIC_ENCRYPT_OUTPUT_MAX_SIZE 1u
#define PSA_ASYMMETRIC_DECRYPT_OUTPUT_SIZE(type, bits, alg) 1u
#define PSA_ASYMMETRIC_DECRYPT_OUTPUT_MAX_SIZE 1u
