// AES-128-ECB or a hash at one level on kt_core_rig, by the call that `keytile bench` times.
//
// The loader fills `request`. The program sends its two marks, and then the output.
#include "kt_aes_software.h"
#include "kt_coupled.h"
#include "kt_csram_schemes.h"
#include "kt_hash_software.h"
#include "kt_soc.h"
#include "rig.h"

enum { kBytes = 1024, kKeyBytes = 16, kDigestBytes = 32 };
enum { kC, kZkn, kXcrypto, kCsram, kCoupled, kRegisters, kDma };

__attribute__((section(".data"), aligned(16))) struct {
  uint8_t input[kBytes], key[kKeyBytes];
  uint32_t level, hashes, hash, unused;
  kt_hash_constants_t constants;  // Finding them would take over a million cycles.
} request;

static _Alignas(16) uint32_t output[kBytes / 4];
static kt_error_t error;

static kt_tile_t tile(void) {
  return (kt_tile_t){KT_TILE_BASE, request.level == kRegisters ? KT_PATH_REGISTERS : KT_PATH_DMA};
}

// The key is in its slot, or expanded, before the first mark. The bank expands it as it goes.
static void encrypt(void) {
  static const kt_aes_kernel_t *const kKernels[] = {&kt_aes_in_c, &kt_aes_in_zkn,
                                                    &kt_aes_in_xcrypto};
  const kt_aes_message_t message = {.input = request.input, .output = output, .bytes = kBytes};
  if (request.level < kCsram) {
    kt_aes_software_key_t key;
    error = kt_aes_software_key(&key, kKernels[request.level], KT_PURPOSE_AES_ECB, request.key,
                                kKeyBytes);
    if (!error) MEASURED(error = kt_aes_software(&key, KT_ENCRYPT, &message));
  } else if (request.level == kCsram) {
    MEASURED(error = kt_csram_aes128_ecb(request.key, request.input, output, kBytes));
  } else {
    kt_key_t key;
    error = kt_key_import(&key, tile(), KT_PURPOSE_AES_ECB, KT_PROTECTED, request.key, kKeyBytes);
    if (!error && request.level == kCoupled) error = kt_coupled_use_key(key.slot);
    if (error) return;
    if (request.level == kCoupled) {
      MEASURED(error = kt_coupled_encrypt_blocks(request.input, output, kBytes));
    } else {
      MEASURED(error = kt_aes_encrypt(&key, &message));
    }
  }
}

static void hash(void) {
  static const kt_hash_kernel_t *const kKernels[] = {&kt_hash_in_c, &kt_hash_in_zkn,
                                                     &kt_hash_in_xcrypto};
  const kt_hash_t function = request.hash;
  uint8_t *const digest = (uint8_t *)output;
  if (request.level < kCsram) {
    kt_hash_constants = request.constants;
    MEASURED(error = kt_hash_software(kKernels[request.level], function, request.input, kBytes,
                                      digest, kDigestBytes));
  } else if (request.level == kCsram) {
    MEASURED(error = kt_csram_sha3(function, request.input, kBytes, digest, kDigestBytes));
  } else if (request.level == kCoupled) {
    MEASURED(error = kt_coupled_sha3(function, request.input, kBytes, digest));
  } else {
    const kt_tile_t by = tile();
    MEASURED(error = kt_hash(by, function, request.input, kBytes, digest, kDigestBytes));
  }
}

int main(void) {
  (request.hashes ? hash : encrypt)();
  const int words = (request.hashes ? kDigestBytes : kBytes) / 4;
  for (int i = 0; i < words; i++) HOST[kSend] = output[i];
  HOST[kEnd] = error;
}
