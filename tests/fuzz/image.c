// The image's parser. The engines are stand-ins that read both ends of their input and accept what
// the fuzzer says, so it also reaches what a signed image would.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "keytile.h"
#include "kt_image.h"

static unsigned checks;

static uint8_t ends(const void *data, size_t bytes) {
  return ((const uint8_t *)data)[0] | ((const uint8_t *)data)[bytes - 1];
}

kt_error_t kt_hash(kt_tile_t, kt_hash_t, const void *message, size_t bytes, void *digest,
                   size_t size) {
  memset(digest, ends(message, bytes) & 0x80, size);
  checks++;
  return KT_OK;
}

kt_error_t kt_pubkey_verify(const kt_point_t *signer, const void *message, size_t bytes,
                            const void *signature, size_t size) {
  checks++;
  return (ends(signer->data, signer->bytes) | ends(message, bytes) | ends(signature, size)) & 1;
}

kt_error_t kt_mldsa_verify(const kt_lattice_key_t *signer, const kt_mldsa_message_t *message,
                           const void *signature, size_t size) {
  checks++;
  const uint8_t seen = ends(signer->data, signer->bytes) | ends(message->data, message->bytes);
  return (seen | ends(signature, size)) & 4;  // A bit that the magic's first byte lacks.
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
  static uint8_t flash[KT_FLASH_MARK], bank[KT_IMAGE_DATA_BYTES + KT_IMAGE_CODE_BYTES];
  static const uint8_t kSigner[KT_DIGEST_BYTES];
  kt_manifest_t manifest;
  kt_image_t image = {.manifest = &manifest, .bank = bank};
  memcpy(flash, data, bytes);
  checks = 0;
  if (!kt_image_load(&image, flash, kSigner, 5)) {
    assert(checks == 5 && manifest.version >= 5 && manifest.version <= KT_IMAGE_VERSION);
    assert(manifest.code_bytes <= KT_IMAGE_CODE_BYTES);
  }
  memset(flash, 0, bytes);
  return 0;
}
