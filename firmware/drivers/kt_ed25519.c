#include <string.h>

#include "kt_schemes.h"

enum { kPointBytes = 32, kSignatureBytes = 64, kDigestBytes = 64 };

// A stream's 1,500 cycles of setting up pay off at 2 KiB on a fast tile, and at 500 bytes on a
// compact one.
enum { kLongBytes = 1024 };

kt_error_t kt_ed25519_verify(const kt_point_t *signer, const void *message, size_t bytes,
                             const void *signature, size_t signature_bytes) {
  if (signer->purpose != KT_PURPOSE_ED25519) return KT_ERROR_UNSUPPORTED;
  if (bytes < kLongBytes || signer->bytes != kPointBytes || signature_bytes != kSignatureBytes) {
    return kt_pubkey_verify(signer, message, bytes, signature, signature_bytes);
  }

  // Both engines read R and the key, and whoever could change those in between could forge.
  uint8_t point[kPointBytes], copy[kSignatureBytes], challenge[kDigestBytes];
  memcpy(point, signer->data, sizeof point);
  memcpy(copy, signature, sizeof copy);

  kt_hash_stream_t stream;
  kt_error_t error = kt_hash_start(&stream, signer->tile, KT_HASH_SHA512);
  if (!error) error = kt_hash_update(&stream, copy, kPointBytes);
  if (!error) error = kt_hash_update(&stream, point, sizeof point);
  if (!error) error = kt_hash_update(&stream, message, bytes);
  if (!error) error = kt_hash_finish(&stream, challenge, sizeof challenge);
  if (error) return error;
  const kt_point_t key = {signer->tile, signer->purpose, point, sizeof point};
  return kt_ed25519_verify_hashed(&key, challenge, sizeof challenge, copy, sizeof copy);
}
