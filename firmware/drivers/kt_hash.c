// Whole messages.
#include "kt_hash_job.h"

const kt_hash_lengths_t kt_hash_lengths[] = {
    [KT_HASH_SHA224] = {28, 64},      [KT_HASH_SHA256] = {32, 64},
    [KT_HASH_SHA384] = {48, 128},     [KT_HASH_SHA512] = {64, 128},
    [KT_HASH_SHA512_224] = {28, 128}, [KT_HASH_SHA512_256] = {32, 128},
    [KT_HASH_SHA3_224] = {28, 144},   [KT_HASH_SHA3_256] = {32, 136},
    [KT_HASH_SHA3_384] = {48, 104},   [KT_HASH_SHA3_512] = {64, 72},
    [KT_HASH_SHAKE128] = {32, 168},   [KT_HASH_SHAKE256] = {64, 136},
};

size_t kt_hash_digest_bytes(kt_hash_t hash) {
  return (size_t)hash < sizeof kt_hash_lengths / sizeof *kt_hash_lengths
             ? kt_hash_lengths[hash].digest
             : 0;
}

size_t kt_hash_block_bytes(kt_hash_t hash) {
  return kt_hash_digest_bytes(hash) ? kt_hash_lengths[hash].block : 0;
}

kt_error_t kt_hash(kt_tile_t tile, kt_hash_t hash, const void *message, size_t bytes, void *digest,
                   size_t digest_bytes) {
  const uint32_t command = kt_job_command(tile, KT_PURPOSE_HASH, 0) | kt_hash_options(hash);
  return kt_job_run(kt_engine_base(tile, KT_ENGINE_HASH),
                    kt_hash_job(command, message, bytes, false, digest, digest_bytes));
}

kt_error_t kt_hmac(const kt_key_t *key, kt_hash_t hash, const void *message, size_t bytes,
                   void *tag, size_t tag_bytes) {
  return kt_job_run(
      kt_engine_base(key->tile, KT_ENGINE_HASH),
      kt_hash_job(key->command | kt_hash_options(hash), message, bytes, false, tag, tag_bytes));
}

kt_error_t kt_hmac_verify(const kt_key_t *key, kt_hash_t hash, const void *message, size_t bytes,
                          const void *tag, size_t tag_bytes) {
  return kt_job_run(
      kt_engine_base(key->tile, KT_ENGINE_HASH),
      kt_hash_job(key->command | kt_hash_options(hash), message, bytes, true, tag, tag_bytes));
}

kt_error_t kt_hmac_with(kt_tile_t tile, const void *secret, size_t secret_bytes, kt_hash_t hash,
                        const void *message, size_t bytes, void *tag, size_t tag_bytes) {
  const uint32_t command = kt_job_command(tile, KT_PURPOSE_HMAC, 0) | kt_hash_options(hash);
  kt_job_t job = kt_hash_job(command, message, bytes, false, tag, tag_bytes);
  job.in[KT_IN_KEY] = (kt_operand_t){.data = secret, .bytes = secret_bytes};
  return kt_job_run(kt_engine_base(tile, KT_ENGINE_HASH), job);
}
