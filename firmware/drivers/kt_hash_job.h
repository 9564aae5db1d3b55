// The hash engine's operands and options, as in kt_hash_pkg.sv.
#pragma once

#include "kt_hash.h"

enum { KT_HASH_IN_MESSAGE = 4, KT_HASH_IN_TAG, KT_HASH_OUT_DIGEST = 0 };

// A number that names no function stays one, however large it is.
KT_INLINE uint32_t kt_hash_options(kt_hash_t hash) {
  return KT_PUT(KT_JOB_REGS__COMMAND__OPTIONS, (uint32_t)hash < 15 ? hash : 15);
}

// With `verify`, the result is a tag to check.
KT_INLINE kt_job_t kt_hash_job(uint32_t command, const void *message, size_t bytes, bool verify,
                               const void *result, size_t result_bytes) {
  return (kt_job_t){
      .command = command,
      .in[KT_HASH_IN_MESSAGE] = {.data = message, .bytes = bytes},
      .in[KT_HASH_IN_TAG] = {.data = result, .bytes = verify ? result_bytes : 0},
      .out[KT_HASH_OUT_DIGEST] = {.data = result, .bytes = verify ? 0 : result_bytes},
  };
}
