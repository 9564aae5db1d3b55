// What `keytile bench` adds to the service: buffers in SRAM, and the algorithms in software.
#include "kt_aes_software.h"
#include "kt_hash_software.h"
#include "service.h"

__attribute__((section(".noinit"), aligned(16))) uint8_t bench_memory[sizeof bench_memory];

// Like a key in a slot, the round keys are ready before the clock starts.
kt_error_t aes_software(call_t *call) {
  static const kt_aes_kernel_t *const kKernels[] = {[KT_KERNEL_C] = &kt_aes_in_c};
  kt_aes_software_key_t key;
  kt_aes_message_t message;
  const buffer_t secret = call->buffers[5];
  kt_error_t error = read_aes_message(call, &message);
  if (!error) {
    error = kt_aes_software_key(&key, kKernels[call->values[2]], call->values[0], secret.data,
                                secret.bytes);
  }
  return error ? error : TIMED(call, kt_aes_software(&key, call->values[1], &message));
}

kt_error_t hash_software(call_t *call) {
  static const kt_hash_kernel_t *const kKernels[] = {[KT_KERNEL_C] = &kt_hash_in_c};
  const kt_hash_kernel_t *kernel = kKernels[call->values[1]];
  const buffer_t message = call->buffers[0], digest = call->buffers[1];
  kt_hash_software_prepare();
  return TIMED(call, kt_hash_software(kernel, call->values[0], message.data, message.bytes,
                                      digest.data, digest.bytes));
}
