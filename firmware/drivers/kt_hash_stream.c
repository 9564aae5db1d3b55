// Messages in parts. The engine suspends only between blocks, so the stream holds the rest back.
#include <string.h>

#include "kt_hash_job.h"

enum { kSha2ContextBytes = 80, kMostJobBytes = KT_OPERAND_REGS__SIZE__BYTES_bm };

static size_t least(size_t a, size_t b) {
  return a < b ? a : b;
}

void kt_hash_abort(kt_hash_stream_t *stream) {
  kt_context_close(&stream->context, stream->state);
  kt_wipe(stream->held, stream->block_bytes);
  stream->block_bytes = stream->held_bytes = 0;
}

static kt_error_t end(kt_hash_stream_t *stream, kt_error_t error) {
  kt_hash_abort(stream);
  return error;
}

static kt_error_t run(kt_hash_stream_t *stream, const void *message, size_t bytes, bool verify,
                      const void *result, size_t result_bytes, bool last) {
  const kt_job_t job = kt_hash_job(stream->command, message, bytes, verify, result, result_bytes);
  const kt_error_t error =
      kt_context_run(&stream->context, stream->state, stream->engine, job, last);
  return error || last ? end(stream, error) : KT_OK;
}

static kt_error_t run_part(kt_hash_stream_t *stream, const void *message, size_t bytes,
                           void *output, size_t output_bytes) {
  return run(stream, message, bytes, false, output, output_bytes, false);
}

static kt_error_t start(kt_hash_stream_t *stream, kt_tile_t tile, const kt_key_t *key,
                        kt_hash_t hash) {
  stream->context = (kt_context_t){0};
  stream->engine = kt_engine_base(tile, KT_ENGINE_HASH);
  stream->command = key ? key->command : kt_job_command(tile, KT_PURPOSE_HASH, 0);
  stream->command |= kt_hash_options(hash);
  stream->block_bytes = kt_hash_block_bytes(hash);
  stream->squeezing = false;
  stream->held_bytes = 0;
  if (!stream->block_bytes || (key && hash >= KT_HASH_SHAKE128)) return KT_ERROR_UNSUPPORTED;
  return kt_context_open(&stream->context, key,
                         hash < KT_HASH_SHA3_224 ? kSha2ContextBytes : sizeof stream->state);
}

kt_error_t kt_hash_start(kt_hash_stream_t *stream, kt_tile_t tile, kt_hash_t hash) {
  return start(stream, tile, NULL, hash);
}

// The first job shows whether the tile accepts the key, and makes the stream's slot its own.
kt_error_t kt_hmac_start(kt_hash_stream_t *stream, const kt_key_t *key, kt_hash_t hash) {
  const kt_error_t error = start(stream, key->tile, key, hash);
  return error ? error : run_part(stream, NULL, 0, NULL, 0);
}

static bool takes_input(const kt_hash_stream_t *stream) {
  return stream->context.bytes && !stream->squeezing;
}

// The whole blocks of `bytes` that one job can take.
static size_t whole_blocks(const kt_hash_stream_t *stream, size_t bytes) {
  if (bytes < stream->block_bytes) return 0;  // A division takes as long as a block.
  return least(bytes, kMostJobBytes) / stream->block_bytes * stream->block_bytes;
}

kt_error_t kt_hash_update(kt_hash_stream_t *stream, const void *message, size_t bytes) {
  if (!takes_input(stream)) return end(stream, KT_ERROR_SEQUENCE);
  kt_error_t error = KT_OK;
  for (const uint8_t *next = message; bytes && !error;) {
    size_t taken = stream->held_bytes ? 0 : whole_blocks(stream, bytes);
    if (taken) {
      error = run_part(stream, next, taken, NULL, 0);
    } else {
      taken = least(bytes, stream->block_bytes - stream->held_bytes);
      memcpy(stream->held + stream->held_bytes, next, taken);
      stream->held_bytes += taken;
      if (stream->held_bytes == stream->block_bytes) {
        stream->held_bytes = 0;
        error = run_part(stream, stream->held, stream->block_bytes, NULL, 0);
      }
    }
    next += taken;
    bytes -= taken;
  }
  return error;
}

static kt_error_t finish(kt_hash_stream_t *stream, bool verify, const void *result, size_t bytes) {
  if (!takes_input(stream)) return end(stream, KT_ERROR_SEQUENCE);
  return run(stream, stream->held, stream->held_bytes, verify, result, bytes, true);
}

kt_error_t kt_hash_finish(kt_hash_stream_t *stream, void *digest, size_t digest_bytes) {
  return finish(stream, false, digest, digest_bytes);
}

kt_error_t kt_hash_verify(kt_hash_stream_t *stream, const void *tag, size_t tag_bytes) {
  return finish(stream, true, tag, tag_bytes);
}

// Ends the input, if that is still to do, and squeezes a block into `held`.
static kt_error_t refill(kt_hash_stream_t *stream) {
  const kt_error_t error =
      run_part(stream, stream->held, stream->held_bytes, stream->held, stream->block_bytes);
  stream->squeezing = true;
  stream->held_bytes = stream->block_bytes;
  return error;
}

kt_error_t kt_hash_squeeze(kt_hash_stream_t *stream, void *output, size_t bytes) {
  if (!stream->context.bytes) return KT_ERROR_SEQUENCE;
  kt_error_t error = stream->squeezing ? KT_OK : refill(stream);
  for (uint8_t *next = output; bytes && !error;) {
    size_t given = least(bytes, stream->held_bytes);
    if (given) {
      memcpy(next, stream->held + stream->block_bytes - stream->held_bytes, given);
      stream->held_bytes -= given;
    } else {
      given = whole_blocks(stream, bytes);
      error = given ? run_part(stream, NULL, 0, next, given) : refill(stream);
    }
    next += given;
    bytes -= given;
  }
  return error;
}
