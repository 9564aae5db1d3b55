// The host's hashes, HMACs and their streams.
#include "service.h"

enum { kStreams = 8 };

static kt_hash_stream_t streams[kStreams];

static kt_hash_stream_t *stream_named(uint32_t handle) {
  static kt_hash_stream_t ended;
  return handle < kStreams ? &streams[handle] : &ended;
}

// Gives the host the handle of a stream that is not in use. Null if there is none.
static kt_hash_stream_t *spare_stream(call_t *call) {
  for (uint32_t handle = 0; handle < kStreams; handle++) {
    if (!streams[handle].context.bytes) return &streams[call->results[0] = handle];
  }
  return NULL;
}

void end_hash_streams(const kt_key_t *key) {
  for (kt_hash_stream_t *stream = streams; stream < streams + kStreams; stream++) {
    if (stream->context.bytes && (!key || stream->context.key == key)) kt_hash_abort(stream);
  }
}

kt_error_t hash_message(call_t *call) {
  const kt_hash_t hash = call->values[0];
  const kt_tile_t tile = tile_by(call->values[1]);
  const buffer_t message = call->buffers[0], digest = call->buffers[1];
  return TIMED(call, kt_hash(tile, hash, message.data, message.bytes, digest.data, digest.bytes));
}

kt_error_t hmac_message(call_t *call) {
  const kt_hash_t hash = call->values[0];
  const kt_key_t *key = key_named(call->values[1]);
  const buffer_t message = call->buffers[0], tag = call->buffers[1];
  if (call->values[2]) {
    return TIMED(call, kt_hmac_verify(key, hash, message.data, message.bytes, tag.data, tag.bytes));
  }
  return TIMED(call, kt_hmac(key, hash, message.data, message.bytes, tag.data, tag.bytes));
}

kt_error_t hmac_bytes(call_t *call) {
  const buffer_t message = call->buffers[0], tag = call->buffers[1], secret = call->buffers[2];
  return TIMED(call,
               kt_hmac_with(tile_by(call->values[1]), secret.data, secret.bytes, call->values[0],
                            message.data, message.bytes, tag.data, tag.bytes));
}

kt_error_t hash_start(call_t *call) {
  kt_hash_stream_t *stream = spare_stream(call);
  if (!stream) return KT_ERROR_SLOT;
  return TIMED(call, kt_hash_start(stream, tile_by(call->values[1]), call->values[0]));
}

kt_error_t hmac_start(call_t *call) {
  kt_hash_stream_t *stream = spare_stream(call);
  if (!stream) return KT_ERROR_SLOT;
  return TIMED(call, kt_hmac_start(stream, key_named(call->values[1]), call->values[0]));
}

kt_error_t hash_update(call_t *call) {
  const buffer_t message = call->buffers[0];
  return TIMED(call, kt_hash_update(stream_named(call->values[0]), message.data, message.bytes));
}

kt_error_t hash_squeeze(call_t *call) {
  const buffer_t output = call->buffers[0];
  return TIMED(call, kt_hash_squeeze(stream_named(call->values[0]), output.data, output.bytes));
}

kt_error_t hash_finish(call_t *call) {
  kt_hash_stream_t *stream = stream_named(call->values[0]);
  const buffer_t result = call->buffers[0];
  if (call->values[1]) return TIMED(call, kt_hash_verify(stream, result.data, result.bytes));
  return TIMED(call, kt_hash_finish(stream, result.data, result.bytes));
}

kt_error_t hash_abort(call_t *call) {
  kt_hash_abort(stream_named(call->values[0]));
  return KT_OK;
}
