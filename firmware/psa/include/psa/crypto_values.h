// The types, status codes and key encodings of the PSA Certified Crypto API 1.1 (Arm IHI 0086).
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef int32_t psa_status_t;
typedef uint32_t psa_algorithm_t, psa_key_id_t, psa_key_usage_t;
typedef uint32_t psa_key_lifetime_t, psa_key_location_t;
typedef uint16_t psa_key_type_t, psa_key_derivation_step_t;
typedef uint8_t psa_ecc_family_t, psa_dh_family_t, psa_key_persistence_t;

#define PSA_CRYPTO_API_VERSION_MAJOR 1
#define PSA_CRYPTO_API_VERSION_MINOR 1

#define PSA_SUCCESS ((psa_status_t)0)
#define PSA_ERROR_GENERIC_ERROR ((psa_status_t) - 132)
#define PSA_ERROR_NOT_PERMITTED ((psa_status_t) - 133)
#define PSA_ERROR_NOT_SUPPORTED ((psa_status_t) - 134)
#define PSA_ERROR_INVALID_ARGUMENT ((psa_status_t) - 135)
#define PSA_ERROR_INVALID_HANDLE ((psa_status_t) - 136)
#define PSA_ERROR_BAD_STATE ((psa_status_t) - 137)
#define PSA_ERROR_BUFFER_TOO_SMALL ((psa_status_t) - 138)
#define PSA_ERROR_ALREADY_EXISTS ((psa_status_t) - 139)
#define PSA_ERROR_DOES_NOT_EXIST ((psa_status_t) - 140)
#define PSA_ERROR_INSUFFICIENT_MEMORY ((psa_status_t) - 141)
#define PSA_ERROR_INSUFFICIENT_STORAGE ((psa_status_t) - 142)
#define PSA_ERROR_INSUFFICIENT_DATA ((psa_status_t) - 143)
#define PSA_ERROR_COMMUNICATION_FAILURE ((psa_status_t) - 145)
#define PSA_ERROR_STORAGE_FAILURE ((psa_status_t) - 146)
#define PSA_ERROR_HARDWARE_FAILURE ((psa_status_t) - 147)
#define PSA_ERROR_INSUFFICIENT_ENTROPY ((psa_status_t) - 148)
#define PSA_ERROR_INVALID_SIGNATURE ((psa_status_t) - 149)
#define PSA_ERROR_INVALID_PADDING ((psa_status_t) - 150)
#define PSA_ERROR_CORRUPTION_DETECTED ((psa_status_t) - 151)
#define PSA_ERROR_DATA_CORRUPT ((psa_status_t) - 152)
#define PSA_ERROR_DATA_INVALID ((psa_status_t) - 153)

#define PSA_KEY_ID_NULL ((psa_key_id_t)0)
#define PSA_KEY_ID_USER_MIN ((psa_key_id_t)0x00000001)
#define PSA_KEY_ID_USER_MAX ((psa_key_id_t)0x3fffffff)
#define PSA_KEY_ID_VENDOR_MIN ((psa_key_id_t)0x40000000)
#define PSA_KEY_ID_VENDOR_MAX ((psa_key_id_t)0x7fffffff)

#define PSA_KEY_USAGE_EXPORT ((psa_key_usage_t)0x0001)
#define PSA_KEY_USAGE_COPY ((psa_key_usage_t)0x0002)
#define PSA_KEY_USAGE_CACHE ((psa_key_usage_t)0x0004)
#define PSA_KEY_USAGE_ENCRYPT ((psa_key_usage_t)0x0100)
#define PSA_KEY_USAGE_DECRYPT ((psa_key_usage_t)0x0200)
#define PSA_KEY_USAGE_SIGN_MESSAGE ((psa_key_usage_t)0x0400)
#define PSA_KEY_USAGE_VERIFY_MESSAGE ((psa_key_usage_t)0x0800)
#define PSA_KEY_USAGE_SIGN_HASH ((psa_key_usage_t)0x1000)
#define PSA_KEY_USAGE_VERIFY_HASH ((psa_key_usage_t)0x2000)
#define PSA_KEY_USAGE_DERIVE ((psa_key_usage_t)0x4000)
#define PSA_KEY_USAGE_VERIFY_DERIVATION ((psa_key_usage_t)0x8000)

#define PSA_KEY_LIFETIME_VOLATILE ((psa_key_lifetime_t)0)
#define PSA_KEY_LIFETIME_PERSISTENT ((psa_key_lifetime_t)1)

#define PSA_KEY_PERSISTENCE_VOLATILE ((psa_key_persistence_t)0)
#define PSA_KEY_PERSISTENCE_DEFAULT ((psa_key_persistence_t)1)
#define PSA_KEY_PERSISTENCE_READ_ONLY ((psa_key_persistence_t)0xff)

#define PSA_KEY_LOCATION_LOCAL_STORAGE ((psa_key_location_t)0)
#define PSA_KEY_LOCATION_PRIMARY_SECURE_ELEMENT ((psa_key_location_t)1)

#define PSA_KEY_LIFETIME_GET_PERSISTENCE(lifetime) ((psa_key_persistence_t)((lifetime) & 0xff))
#define PSA_KEY_LIFETIME_GET_LOCATION(lifetime) ((psa_key_location_t)((lifetime) >> 8))
#define PSA_KEY_LIFETIME_IS_VOLATILE(lifetime) (PSA_KEY_LIFETIME_GET_PERSISTENCE(lifetime) == 0)
#define PSA_KEY_LIFETIME_FROM_PERSISTENCE_AND_LOCATION(persistence, location) \
  ((location) << 8 | (persistence))

#define PSA_KEY_TYPE_NONE ((psa_key_type_t)0)
#define PSA_KEY_TYPE_RAW_DATA ((psa_key_type_t)0x1001)
#define PSA_KEY_TYPE_HMAC ((psa_key_type_t)0x1100)
#define PSA_KEY_TYPE_DERIVE ((psa_key_type_t)0x1200)
#define PSA_KEY_TYPE_PASSWORD ((psa_key_type_t)0x1203)
#define PSA_KEY_TYPE_PASSWORD_HASH ((psa_key_type_t)0x1205)
#define PSA_KEY_TYPE_PEPPER ((psa_key_type_t)0x1206)
#define PSA_KEY_TYPE_CHACHA20 ((psa_key_type_t)0x2004)
#define PSA_KEY_TYPE_DES ((psa_key_type_t)0x2301)
#define PSA_KEY_TYPE_AES ((psa_key_type_t)0x2400)
#define PSA_KEY_TYPE_CAMELLIA ((psa_key_type_t)0x2403)
#define PSA_KEY_TYPE_ARIA ((psa_key_type_t)0x2406)
#define PSA_KEY_TYPE_RSA_PUBLIC_KEY ((psa_key_type_t)0x4001)
#define PSA_KEY_TYPE_RSA_KEY_PAIR ((psa_key_type_t)0x7001)

#define PSA_ECC_FAMILY_SECP_R1 ((psa_ecc_family_t)0x12)
#define PSA_ECC_FAMILY_SECP_K1 ((psa_ecc_family_t)0x17)
#define PSA_ECC_FAMILY_SECP_R2 ((psa_ecc_family_t)0x1b)
#define PSA_ECC_FAMILY_SECT_R1 ((psa_ecc_family_t)0x22)
#define PSA_ECC_FAMILY_SECT_K1 ((psa_ecc_family_t)0x27)
#define PSA_ECC_FAMILY_SECT_R2 ((psa_ecc_family_t)0x2b)
#define PSA_ECC_FAMILY_BRAINPOOL_P_R1 ((psa_ecc_family_t)0x30)
#define PSA_ECC_FAMILY_MONTGOMERY ((psa_ecc_family_t)0x41)
#define PSA_ECC_FAMILY_TWISTED_EDWARDS ((psa_ecc_family_t)0x42)

#define PSA_DH_FAMILY_RFC7919 ((psa_dh_family_t)0x03)

#define PSA_KEY_TYPE_ECC_PUBLIC_KEY(curve) ((psa_key_type_t)(0x4100 | (curve)))
#define PSA_KEY_TYPE_ECC_KEY_PAIR(curve) ((psa_key_type_t)(0x7100 | (curve)))
#define PSA_KEY_TYPE_DH_PUBLIC_KEY(group) ((psa_key_type_t)(0x4200 | (group)))
#define PSA_KEY_TYPE_DH_KEY_PAIR(group) ((psa_key_type_t)(0x7200 | (group)))
#define PSA_KEY_TYPE_KEY_PAIR_OF_PUBLIC_KEY(type) ((psa_key_type_t)((type) | 0x3000))
#define PSA_KEY_TYPE_PUBLIC_KEY_OF_KEY_PAIR(type) ((psa_key_type_t)((type) & ~0x3000))

#define PSA_KEY_TYPE_IS_UNSTRUCTURED(type) \
  (((type) & 0x7000) == 0x1000 || ((type) & 0x7000) == 0x2000)
#define PSA_KEY_TYPE_IS_ASYMMETRIC(type) (((type) & 0x4000) == 0x4000)
#define PSA_KEY_TYPE_IS_PUBLIC_KEY(type) (((type) & 0x7000) == 0x4000)
#define PSA_KEY_TYPE_IS_KEY_PAIR(type) (((type) & 0x7000) == 0x7000)
#define PSA_KEY_TYPE_IS_RSA(type) (((type) & 0xcfff) == 0x4001)
#define PSA_KEY_TYPE_IS_ECC(type) (((type) & 0xcf00) == 0x4100)
#define PSA_KEY_TYPE_IS_ECC_PUBLIC_KEY(type) (((type) & 0xff00) == 0x4100)
#define PSA_KEY_TYPE_IS_ECC_KEY_PAIR(type) (((type) & 0xff00) == 0x7100)
#define PSA_KEY_TYPE_IS_DH(type) (((type) & 0xcf00) == 0x4200)
#define PSA_KEY_TYPE_IS_DH_PUBLIC_KEY(type) (((type) & 0xff00) == 0x4200)
#define PSA_KEY_TYPE_IS_DH_KEY_PAIR(type) (((type) & 0xff00) == 0x7200)
#define PSA_KEY_TYPE_ECC_GET_FAMILY(type) \
  ((psa_ecc_family_t)(PSA_KEY_TYPE_IS_ECC(type) ? (type) & 0xff : 0))
#define PSA_KEY_TYPE_DH_GET_FAMILY(type) \
  ((psa_dh_family_t)(PSA_KEY_TYPE_IS_DH(type) ? (type) & 0xff : 0))

#define PSA_KEY_DERIVATION_INPUT_SECRET ((psa_key_derivation_step_t)0x0101)
#define PSA_KEY_DERIVATION_INPUT_PASSWORD ((psa_key_derivation_step_t)0x0102)
#define PSA_KEY_DERIVATION_INPUT_OTHER_SECRET ((psa_key_derivation_step_t)0x0103)
#define PSA_KEY_DERIVATION_INPUT_LABEL ((psa_key_derivation_step_t)0x0201)
#define PSA_KEY_DERIVATION_INPUT_SALT ((psa_key_derivation_step_t)0x0202)
#define PSA_KEY_DERIVATION_INPUT_INFO ((psa_key_derivation_step_t)0x0203)
#define PSA_KEY_DERIVATION_INPUT_SEED ((psa_key_derivation_step_t)0x0204)
#define PSA_KEY_DERIVATION_INPUT_COST ((psa_key_derivation_step_t)0x0205)

#define PSA_KEY_DERIVATION_UNLIMITED_CAPACITY SIZE_MAX
