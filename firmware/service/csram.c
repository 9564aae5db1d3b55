// The computing bank's algorithms. Their keys come in clear, since the bank has no slots.
#include "kt_csram_schemes.h"
#include "service.h"

kt_error_t csram_aes(call_t *call) {
  const buffer_t key = call->buffers[0], input = call->buffers[1], output = call->buffers[2];
  if (key.bytes != 16) return KT_ERROR_KEY_LENGTH;
  if (output.bytes != input.bytes) return KT_ERROR_LENGTH;
  return TIMED(call, kt_csram_aes128_ecb(key.data, input.data, output.data, input.bytes));
}

kt_error_t csram_hash(call_t *call) {
  const buffer_t message = call->buffers[0], digest = call->buffers[1];
  return TIMED(
      call, kt_csram_sha3(call->values[0], message.data, message.bytes, digest.data, digest.bytes));
}

// The output has that many numbers. The point may be absent.
static kt_error_t check_lengths(const call_t *call, size_t numbers) {
  const size_t bytes = kt_binary_bytes(call->values[0]), point = call->buffers[1].bytes;
  if (!bytes) return KT_ERROR_UNSUPPORTED;
  if (call->buffers[0].bytes != bytes) return KT_ERROR_KEY_LENGTH;
  if (point && point != 1 + 2 * bytes) return KT_ERROR_POINT;
  return call->buffers[2].bytes == numbers * (bytes + 1) - 1 ? KT_OK : KT_ERROR_LENGTH;
}

kt_error_t binary_multiply(call_t *call) {
  const buffer_t *b = call->buffers;
  const kt_error_t error = check_lengths(call, 2);
  return error ? error
               : TIMED(call, kt_binary_multiply(call->values[0], b[0].data, b[1].data, b[2].data));
}

kt_error_t binary_agree(call_t *call) {
  const buffer_t *b = call->buffers;
  const kt_error_t error = check_lengths(call, 1);
  return error ? error
               : TIMED(call, kt_binary_agree(call->values[0], b[0].data, b[1].data, b[2].data));
}
