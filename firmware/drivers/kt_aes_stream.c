// Messages in parts. The engine suspends only between blocks, so the stream holds the rest back.
#include <string.h>

#include "kt_aes_job.h"

enum { kBlock = KT_AES_BLOCK_BYTES, kLongestNonce = 13 };

void kt_aes_abort(kt_aes_stream_t *stream) {
  kt_context_close(&stream->context, stream->state);
  kt_wipe(stream->held, sizeof stream->held);
  stream->held_bytes = 0;
}

static kt_error_t end(kt_aes_stream_t *stream, kt_error_t error) {
  kt_aes_abort(stream);
  return error;
}

// Inlined, so that each caller pays only for the operands that it has.
KT_INLINE kt_error_t run(kt_aes_stream_t *stream, const kt_aes_message_t *part, bool last) {
  const kt_job_t job = kt_aes_job(stream->command, stream->command & KT_AES_DECRYPT, part);
  const uintptr_t engine = kt_engine_base(stream->context.key->tile, KT_ENGINE_AES);
  const kt_error_t error = kt_context_run(&stream->context, stream->state, engine, job, last);
  return error || last ? end(stream, error) : KT_OK;
}

// The next bytes of the message, as AAD or as data.
KT_INLINE kt_aes_message_t part(const kt_aes_stream_t *stream, const void *input, void *output,
                                size_t bytes) {
  if (stream->in_data) return (kt_aes_message_t){.input = input, .output = output, .bytes = bytes};
  return (kt_aes_message_t){.aad = input, .aad_bytes = bytes};
}

static kt_error_t run_some(kt_aes_stream_t *stream, const void *input, void *output, size_t bytes) {
  const kt_aes_message_t next = part(stream, input, output, bytes);
  return run(stream, &next, false);
}

KT_INLINE kt_error_t run_part(kt_aes_stream_t *stream, const void *in, void *out, size_t bytes) {
  return bytes ? run_some(stream, in, out, bytes) : KT_OK;
}

kt_error_t kt_aes_start(kt_aes_stream_t *stream, const kt_key_t *key, const kt_aes_plan_t *plan) {
  stream->context = (kt_context_t){0};
  stream->command = plan->direction == KT_DECRYPT ? key->command | KT_AES_DECRYPT : key->command;
  stream->in_data = false;
  stream->held_bytes = 0;
  kt_aes_message_t first = {.iv = plan->iv, .iv_bytes = plan->iv_bytes};

  uint8_t totals_and_nonce[16 + kLongestNonce];
  if (key->purpose == KT_PURPOSE_AES_CCM) {
    if (plan->iv_bytes > kLongestNonce) return KT_ERROR_IV_LENGTH;
    if (plan->tag_bytes > kBlock) return KT_ERROR_TAG_LENGTH;
    for (int i = 0; i < 8; i++) {
      totals_and_nonce[i] = (uint8_t)(plan->aad_bytes >> 8 * i);
      totals_and_nonce[8 + i] = (uint8_t)(plan->bytes >> 8 * i);
    }
    memcpy(totals_and_nonce + 16, plan->iv, plan->iv_bytes);
    first = (kt_aes_message_t){.iv = totals_and_nonce, .iv_bytes = 16 + plan->iv_bytes};
    stream->command |= KT_AES_CCM_TAG_BYTES(plan->tag_bytes);
  }
  const kt_error_t error = kt_context_open(&stream->context, key, sizeof stream->state);
  return error ? error : run(stream, &first, false);
}

// How much of `bytes` must wait for the final job: CMAC's last block, and XTS's last two.
static size_t to_hold(kt_purpose_t mode, size_t bytes) {
  if (mode == KT_PURPOSE_AES_CMAC && bytes) return (bytes - 1) % kBlock + 1;
  if (mode == KT_PURPOSE_AES_XTS && bytes >= kBlock) return kBlock + bytes % kBlock;
  return bytes % kBlock;
}

// Runs `ready` bytes, from the held ones on, and holds the next `keep`.
__attribute__((noinline)) static kt_error_t run_from_held(kt_aes_stream_t *stream,
                                                          const uint8_t *input, uint8_t *output,
                                                          size_t ready, size_t keep) {
  const size_t held = stream->held_bytes, from_held = held < ready ? held : ready;
  uint8_t tail[sizeof stream->held];
  const size_t still_held = held - from_held;
  if (still_held) memcpy(tail, stream->held + from_held, still_held);
  memcpy(tail + still_held, input + ready - from_held, keep - still_held);

  kt_error_t error;
  if (output && (uintptr_t)output + held - (uintptr_t)input - 1 < ready + keep) {
    // The output would overtake the input, so line the input up under it first.
    memmove(output + from_held, input, ready - from_held);
    memcpy(output, stream->held, from_held);
    error = run_part(stream, output, output, ready);
  } else {
    const size_t head = (from_held + kBlock - 1) / kBlock * kBlock;
    memcpy(stream->held + from_held, input, head - from_held);
    error = run_part(stream, stream->held, output, head);
    if (!error) {
      error =
          run_part(stream, input + head - from_held, output ? output + head : NULL, ready - head);
    }
  }
  if (!error) memcpy(stream->held, tail, keep);
  kt_wipe(tail, keep);
  return error;
}

// Runs the blocks that the held bytes and the input complete, and holds what is left.
static kt_error_t absorb(kt_aes_stream_t *stream, const uint8_t *input, size_t bytes,
                         uint8_t *output, size_t *ran) {
  if (bytes > KT_OPERAND_REGS__SIZE__BYTES_bm - 2 * kBlock) return end(stream, KT_ERROR_LIMIT);
  const size_t held = stream->held_bytes;
  const size_t keep = to_hold(stream->context.key->purpose, held + bytes);
  const size_t ready = held + bytes - keep;

  kt_error_t error;
  if (ready == 0 || (held == 0 && !kt_aes_overtakes(output, input, bytes))) {
    if (keep) memcpy(stream->held + held, input + ready, bytes - ready);
    error = run_part(stream, input, output, ready);
  } else {
    error = run_from_held(stream, input, output, ready, keep);
  }
  if (error) return error;
  stream->held_bytes = keep;
  *ran = ready;
  return KT_OK;
}

kt_error_t kt_aes_update_aad(kt_aes_stream_t *stream, const void *aad, size_t bytes) {
  if (!stream->context.bytes || stream->in_data) return end(stream, KT_ERROR_SEQUENCE);
  return absorb(stream, aad, bytes, NULL, &(size_t){0});
}

kt_error_t kt_aes_update(kt_aes_stream_t *stream, const void *input, size_t bytes, void *output,
                         size_t *written) {
  *written = 0;
  if (!stream->context.bytes) return KT_ERROR_SEQUENCE;
  if (bytes == 0) return KT_OK;
  if (!stream->in_data) {
    const kt_error_t error = run_part(stream, stream->held, NULL, stream->held_bytes);
    if (error) return error;
    stream->held_bytes = 0;
    stream->in_data = true;
  }
  return absorb(stream, input, bytes, output, output ? written : &(size_t){0});
}

kt_error_t kt_aes_finish(kt_aes_stream_t *stream, void *output, size_t *written, void *tag,
                         size_t tag_bytes) {
  *written = 0;
  if (!stream->context.bytes) return KT_ERROR_SEQUENCE;
  kt_aes_message_t last = part(stream, stream->held, output, stream->held_bytes);
  last.tag = tag;
  last.tag_bytes = tag_bytes;
  const kt_error_t error = run(stream, &last, true);
  if (output && error) kt_wipe(output, last.bytes);
  if (output && !error) *written = last.bytes;
  return error;
}
