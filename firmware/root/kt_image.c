#include "kt_image.h"

#include <string.h>

#include "keytile.h"

enum {
  kHeaderBytes = offsetof(kt_manifest_t, payload),
  kSignedBytes = offsetof(kt_manifest_t, ecdsa)
};

static const char kContext[] = "keytile image";

static kt_refusal_t check_digest(const void *data, size_t bytes, const uint8_t *expected,
                                 kt_refusal_t otherwise) {
  uint8_t digest[KT_DIGEST_BYTES];
  if (kt_hash(KT_TILE, KT_HASH_SHA512, data, bytes, digest, sizeof digest))
    return KT_REFUSAL_HARDWARE;
  return memcmp(digest, expected, sizeof digest) ? otherwise : KT_REFUSAL_NONE;
}

static kt_refusal_t check_header(const kt_manifest_t *manifest) {
  if (manifest->magic == UINT32_MAX) return KT_REFUSAL_EMPTY;
  if (manifest->magic != KT_MAGIC('I')) return KT_REFUSAL_FORMAT;
  if (manifest->version == 0 || manifest->version > KT_IMAGE_VERSION) return KT_REFUSAL_FORMAT;
  const uint32_t offset = manifest->data_offset, data = manifest->data_bytes,
                 code = manifest->code_bytes;
  const bool fits = (uint64_t)offset + data <= KT_IMAGE_DATA_BYTES && code <= KT_IMAGE_CODE_BYTES;
  return fits && code && (offset | data | code) % 4 == 0 ? KT_REFUSAL_NONE : KT_REFUSAL_LENGTH;
}

static kt_refusal_t check_signatures(kt_image_t *image) {
  const kt_manifest_t *manifest = image->manifest;
  const kt_signer_t *signer = &manifest->signer;
  if (kt_hash(KT_TILE, KT_HASH_SHA512, manifest, kSignedBytes, image->digest, KT_DIGEST_BYTES)) {
    return KT_REFUSAL_HARDWARE;
  }
  const kt_point_t point = {KT_TILE, KT_PURPOSE_ECDSA_P384, signer->ecdsa, sizeof signer->ecdsa};
  if (kt_pubkey_verify(&point, image->digest, KT_DIGEST_BYTES, manifest->ecdsa,
                       sizeof manifest->ecdsa)) {
    return KT_REFUSAL_ECDSA;
  }
  const kt_lattice_key_t key = {KT_TILE, KT_PURPOSE_ML_DSA_87, signer->ml_dsa,
                                sizeof signer->ml_dsa, NULL};
  const kt_mldsa_message_t message = {.data = manifest,
                                      .bytes = kSignedBytes,
                                      .context = kContext,
                                      .context_bytes = sizeof kContext - 1};
  return kt_mldsa_verify(&key, &message, manifest->ml_dsa, sizeof manifest->ml_dsa)
             ? KT_REFUSAL_ML_DSA
             : KT_REFUSAL_NONE;
}

kt_refusal_t kt_image_load(kt_image_t *image, const uint8_t *flash,
                           const uint8_t signer[KT_DIGEST_BYTES], uint32_t oldest_version) {
  kt_manifest_t *manifest = memcpy(image->manifest, flash, kHeaderBytes);
  kt_refusal_t refusal = check_header(manifest);
  if (refusal) return refusal;

  memcpy((uint8_t *)manifest + kHeaderBytes, flash + kHeaderBytes, sizeof *manifest - kHeaderBytes);
  refusal = check_digest(&manifest->signer, sizeof manifest->signer, signer, KT_REFUSAL_SIGNER);
  if (!refusal) refusal = check_signatures(image);
  if (!refusal && manifest->version < oldest_version) refusal = KT_REFUSAL_ROLLBACK;
  if (refusal) return refusal;

  const size_t bytes = manifest->data_bytes + manifest->code_bytes;
  const void *payload =
      memcpy(image->bank + manifest->data_offset, flash + sizeof *manifest, bytes);
  return check_digest(payload, bytes, manifest->payload, KT_REFUSAL_PAYLOAD);
}
