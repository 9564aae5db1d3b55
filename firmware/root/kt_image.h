// A firmware image, version 1: a manifest, then the program's data, then its code.
#pragma once

#include "kt_root.h"

enum {
  KT_IMAGE_DATA_BYTES = 64 * 1024,  // At most, with the offset. So are the next two.
  KT_IMAGE_CODE_BYTES = KT_STAGE_ADDRESS - KT_CODE_BASE,
  KT_IMAGE_VERSION = 32 * KT_VERSION_WORDS,

  KT_FLASH_SLOT_BYTES = 256 * 1024,            // The flash begins with two slots.
  KT_FLASH_MARK = KT_FLASH_SLOT_BYTES - 4096,  // A byte that is zero once the image has been tried.
};

typedef struct {
  uint8_t ecdsa[KT_P384_POINT_BYTES], ml_dsa[2592];
} kt_signer_t;

// Both signatures cover all that comes before them.
typedef struct {
  uint32_t magic, version;
  uint32_t data_offset, data_bytes, code_bytes;  // The offset is into the data bank.
  uint8_t payload[KT_DIGEST_BYTES];
  kt_signer_t signer;
  uint8_t ecdsa[KT_P384_SIGNATURE_BYTES], ml_dsa[4627];
} kt_manifest_t;

// Where an image is checked: in memory that nobody else can change.
typedef struct {
  kt_manifest_t *manifest;
  uint8_t *bank;                    // Gets the data at its offset, and then the code.
  uint8_t digest[KT_DIGEST_BYTES];  // Of what is signed.
} kt_image_t;

// Copies an image from flash, reading each byte once, and checks the copy.
kt_refusal_t kt_image_load(kt_image_t *image, const uint8_t *flash,
                           const uint8_t signer[KT_DIGEST_BYTES], uint32_t oldest_version);
