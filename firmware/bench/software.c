// What `keytile bench` adds to the service: the algorithms in software.
#include "kt_aes_software.h"
#include "kt_hash_software.h"
#include "service.h"

static const struct {
  const kt_aes_kernel_t *aes;
  const kt_hash_kernel_t *hash;
} kKernels[] = {
    [KT_KERNEL_C] = {&kt_aes_in_c, &kt_hash_in_c},
    [KT_KERNEL_ZKN] = {&kt_aes_in_zkn, &kt_hash_in_zkn},
    [KT_KERNEL_XCRYPTO] = {&kt_aes_in_xcrypto, &kt_hash_in_xcrypto},
};

// Like a key in a slot, the round keys are ready before the clock starts.
kt_error_t aes_software(call_t *call) {
  kt_aes_software_key_t key;
  kt_aes_message_t message;
  const buffer_t secret = call->buffers[5];
  kt_error_t error = read_aes_message(call, &message);
  if (!error) {
    error = kt_aes_software_key(&key, kKernels[call->values[2]].aes, call->values[0], secret.data,
                                secret.bytes);
  }
  return error ? error : TIMED(call, kt_aes_software(&key, call->values[1], &message));
}

kt_error_t hash_software(call_t *call) {
  const kt_hash_kernel_t *kernel = kKernels[call->values[1]].hash;
  const buffer_t message = call->buffers[0], digest = call->buffers[1];
  kt_hash_software_prepare();
  return TIMED(call, kt_hash_software(kernel, call->values[0], message.data, message.bytes,
                                      digest.data, digest.bytes));
}

kt_error_t aes_block(call_t *call) {
  const kt_aes_kernel_t *kernel = kKernels[call->values[0]].aes;
  const buffer_t block = call->buffers[0], secret = call->buffers[1];
  if (block.bytes != 16) return KT_ERROR_LENGTH;
  uint32_t *words = (uint32_t *)block.data;
  kt_aes_software_key_t key;
  const kt_error_t error =
      kt_aes_software_key(&key, kernel, KT_PURPOSE_AES_ECB, secret.data, secret.bytes);
  return error ? error : TIMED(call, (kernel->encrypt(&key.data, words, words), KT_OK));
}

kt_error_t hash_block(call_t *call) {
  const kt_hash_t hash = call->values[0];
  const kt_hash_kernel_t *kernel = kKernels[call->values[1]].hash;
  const buffer_t state = call->buffers[0], block = call->buffers[1];
  kt_hash_software_prepare();
  if (hash == KT_HASH_SHA256 && state.bytes == 32 && block.bytes == 64) {
    return TIMED(call, (kernel->sha256((uint32_t *)state.data, (uint32_t *)block.data), KT_OK));
  }
  if (hash >= KT_HASH_SHA3_224 && state.bytes == 200) {
    return TIMED(call, (kernel->keccak((uint64_t *)state.data), KT_OK));
  }
  return KT_ERROR_UNSUPPORTED;
}
