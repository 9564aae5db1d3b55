// Keys that come from other keys, and keys in storage. No key crosses a bus in clear.
#pragma once

#include "kt_key.h"

// A wrapped key is this much longer than the key. docs/keys.md has the format.
#define KT_WRAP_OVERHEAD 36

// The most that a derivation's label and context can have together.
#define KT_DERIVE_TEXT_BYTES 128

// Writes key->bytes + KT_WRAP_OVERHEAD bytes, with a fresh IV from the DRBG. `wrapping` has
// KT_PURPOSE_WRAP. If `key` is protected, `wrapping` must be unseen: generated in the tile,
// derived from such a key, or put there by the secure element.
kt_error_t kt_key_wrap(const kt_key_t *wrapping, const kt_key_t *key, void *wrapped, size_t room);

// The key comes back with the policy that it had. KT_ERROR_TAG says that the bytes have changed, or
// are another wrapping key's or another owner's.
kt_error_t kt_key_unwrap(kt_key_t *key, const kt_key_t *wrapping, const void *wrapped,
                         size_t bytes);

typedef struct {
  kt_purpose_t purpose;
  kt_protection_t protection;
  size_t bytes;       // 1 to 64.
  const void *label;  // Without a zero byte, since one ends it.
  size_t label_bytes;
  const void *context;
  size_t context_bytes;
} kt_derivation_t;

// SP 800-108 in counter mode with HMAC-SHA-512, from a key with KT_PURPOSE_DERIVE. The new key's
// policy is part of the input, so another policy gives an unrelated key.
kt_error_t kt_key_derive(kt_key_t *key, const kt_key_t *parent, const kt_derivation_t *derivation);
