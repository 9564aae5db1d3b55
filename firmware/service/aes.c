// The host's AES messages and streams.
#include <string.h>

#include "service.h"

enum { kStreams = 8 };

static kt_aes_stream_t streams[kStreams];

static kt_aes_stream_t *stream_named(uint32_t handle) {
  static kt_aes_stream_t ended;
  return handle < kStreams ? &streams[handle] : &ended;
}

void end_aes_streams(const kt_key_t *key) {
  for (kt_aes_stream_t *stream = streams; stream < streams + kStreams; stream++) {
    if (stream->context.bytes && (!key || stream->context.key == key)) kt_aes_abort(stream);
  }
}

kt_error_t read_aes_message(const call_t *call, kt_aes_message_t *message) {
  const buffer_t iv = call->buffers[0], aad = call->buffers[1], input = call->buffers[2];
  const buffer_t output = call->buffers[3], tag = call->buffers[4];
  *message = (kt_aes_message_t){iv.data,     iv.bytes,    aad.data, aad.bytes, input.data,
                                output.data, input.bytes, tag.data, tag.bytes};
  return output.data && output.bytes < input.bytes ? KT_ERROR_LENGTH : KT_OK;
}

kt_error_t aes_message(call_t *call) {
  const kt_key_t *key = key_named(call->values[0]);
  kt_aes_message_t message;
  const kt_error_t error = read_aes_message(call, &message);
  if (error) return error;
  if (call->values[1] == KT_ENCRYPT) return TIMED(call, kt_aes_encrypt(key, &message));
  return TIMED(call, kt_aes_decrypt(key, &message));
}

kt_error_t aes_start(call_t *call) {
  uint32_t handle = 0;
  while (streams[handle].context.bytes) {
    if (++handle == kStreams) return KT_ERROR_SLOT;
  }
  uint64_t totals[2] = {0};
  if (call->buffers[1].bytes == sizeof totals) memcpy(totals, call->buffers[1].data, sizeof totals);
  const kt_aes_plan_t plan = {
      .direction = call->values[1] == KT_ENCRYPT ? KT_ENCRYPT : KT_DECRYPT,
      .iv = call->buffers[0].data,
      .iv_bytes = call->buffers[0].bytes,
      .aad_bytes = totals[0],
      .bytes = totals[1],
      .tag_bytes = call->values[2],
  };
  call->results[0] = handle;
  return TIMED(call, kt_aes_start(&streams[handle], key_named(call->values[0]), &plan));
}

kt_error_t aes_aad(call_t *call) {
  const buffer_t aad = call->buffers[0];
  return TIMED(call, kt_aes_update_aad(stream_named(call->values[0]), aad.data, aad.bytes));
}

static kt_error_t refuse_short_output(kt_aes_stream_t *stream) {
  kt_aes_abort(stream);
  return KT_ERROR_LENGTH;
}

kt_error_t aes_update(call_t *call) {
  kt_aes_stream_t *stream = stream_named(call->values[0]);
  const buffer_t input = call->buffers[0], output = call->buffers[1];
  const size_t room = output.bytes - output.bytes % KT_AES_BLOCK_BYTES;
  if (output.data && room < input.bytes) return refuse_short_output(stream);
  return TIMED(call, kt_aes_update(stream, input.data, input.bytes, output.data, call->results));
}

kt_error_t aes_finish(call_t *call) {
  kt_aes_stream_t *stream = stream_named(call->values[0]);
  const buffer_t output = call->buffers[0], tag = call->buffers[1];
  if (output.data && output.bytes < sizeof stream->held) return refuse_short_output(stream);
  return TIMED(call, kt_aes_finish(stream, output.data, call->results, tag.data, tag.bytes));
}

kt_error_t aes_abort(call_t *call) {
  kt_aes_abort(stream_named(call->values[0]));
  return KT_OK;
}
