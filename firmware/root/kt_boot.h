// What a booted image's program can do about the boot. All but kt_boot_storage() need the master
// domain, and give KT_ERROR_UNSUPPORTED elsewhere.
#pragma once

#include "kt_image.h"
#include "kt_key.h"

// The key that wraps this chip's stored keys. It is the same in every domain and after every reset.
kt_error_t kt_boot_storage(kt_key_t *key);

// Says that this image works. Until then, the next boot prefers the other slot's; from then on, no
// older one boots.
kt_error_t kt_boot_confirm(void);

// Writes a part of a new image to the slot that does not run. Each part begins a sector of 4 KiB,
// and the first comes first. It boots next if it is sound, and newer than this one.
kt_error_t kt_boot_update(uint32_t offset, const void *data, size_t bytes);

typedef struct {
  kt_record_t record;
  uint8_t signature[KT_P384_SIGNATURE_BYTES];  // By the alias key, of the record and the nonce.
} kt_report_t;

// The nonce has 1 to 64 bytes.
kt_error_t kt_boot_report(const void *nonce, size_t bytes, kt_report_t *report);

// Moves the life cycle on, for good, from the next reset. A retired chip never boots again.
kt_error_t kt_boot_advance(kt_life_cycle_t state);
