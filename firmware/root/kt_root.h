// The root of trust as the service bus shows it, to the secure element and to the master domain.
// Its memories take only whole words. docs/boot.md describes the formats, which are here for good.
#pragma once

#include "kt_root_regs.h"
#include "kt_soc.h"

#define KT_ROOT(name) KT_REG(kt_root_regs_t, 0x38000000u, name)
#define KT_RECORD ((kt_record_t *)0x38010000u)
#define KT_OTP ((kt_otp_t *)0x38020000u)
#define KT_PUF ((const volatile uint32_t *)0x38030000u)

// An address of the selected domains, until they start.
#define KT_IN_DOMAIN(address) (0x3c000000u | (address) >> 28 << 20 | ((address) & 0xfffff))
#define KT_DOMAIN_TILE ((kt_tile_t){KT_IN_DOMAIN(KT_TILE_BASE), KT_PATH_REGISTERS})

// Three letters and a version.
#define KT_MAGIC(letter) ('K' | 'T' << 8 | (letter) << 16 | 1u << 24)

enum {
  KT_DIGEST_BYTES = 64,  // Every digest is SHA-512's.
  KT_P384_POINT_BYTES = 97,
  KT_P384_SIGNATURE_BYTES = 96,
  KT_CHIP_KEY_BITS = 256,
  KT_PUF_PAIRS = 3,  // Of words, for each bit of the chip's key.
  KT_VERSION_WORDS = 63,
  KT_STAGE_BYTES = 28 * 1024,
  KT_STAGE_ADDRESS = KT_CODE_BASE + 100 * 1024,  // The top of the code bank.
};

// Bits of the OTP's first word. Only a chip with the first alone opens debugging and test seeds.
typedef enum { KT_DEVELOPMENT = 1, KT_PRODUCTION = 2, KT_RETIRED = 4 } kt_life_cycle_t;

typedef struct {
  uint32_t magic, stage_bytes;
  uint8_t signer[KT_DIGEST_BYTES];
} kt_otp_header_t;

typedef struct {
  volatile uint32_t life_cycle;
  volatile uint32_t versions[KT_VERSION_WORDS];  // Bit n - 1 is set once version n has worked.
  kt_otp_header_t header;                        // The first stage's AAD.
  uint8_t iv[12], tag[16], spare[156];
  uint32_t helper[KT_CHIP_KEY_BITS][KT_PUF_PAIRS];
  uint8_t more_spare[512];
  uint8_t stage[KT_STAGE_BYTES];
} kt_otp_t;
_Static_assert(offsetof(kt_otp_t, stage) == 4096, "the OTP's format");

// What was measured. The chip's identity key signs all that comes before the signature.
typedef struct {
  uint32_t magic, life_cycle, version;
  uint8_t stage[KT_DIGEST_BYTES], image[KT_DIGEST_BYTES], signer[KT_DIGEST_BYTES];
  uint8_t identity[KT_P384_POINT_BYTES];
  uint8_t alias[KT_P384_POINT_BYTES];  // This boot's key, which signs the host's nonces.
  uint8_t signature[KT_P384_SIGNATURE_BYTES];
  uint8_t alias_slot, zero;
} kt_record_t;

// For the OTP and the record, which take no part of a word.
static inline void kt_copy_words(void *to, const void *from, size_t bytes) {
  typedef uint32_t __attribute__((may_alias)) word_t;
  for (size_t i = 0; i < bytes / 4; i++) ((volatile word_t *)to)[i] = ((const word_t *)from)[i];
}

// The oldest version that may boot.
static inline uint32_t kt_oldest_version(void) {
  for (unsigned i = KT_VERSION_WORDS; i--;) {
    const uint32_t word = KT_OTP->versions[i];
    if (word) return 32 * i + 32 - __builtin_clz(word);
  }
  return 0;
}

static inline uint32_t kt_present_domains(void) {
  return KT_GET(KT_ROOT_REGS__DOMAINS__PRESENT, KT_ROOT(domains));
}

// Tells the host how the boot stands.
static inline void kt_announce(kt_boot_phase_t phase, unsigned slot,
                               const kt_refusal_t refusals[2]) {
  KT_ROOT(boot) = phase | KT_PUT(KT_ROOT_REGS__BOOT__SLOT, slot) |
                  KT_PUT(KT_ROOT_REGS__BOOT__REFUSAL0, refusals[0]) |
                  KT_PUT(KT_ROOT_REGS__BOOT__REFUSAL1, refusals[1]);
}
