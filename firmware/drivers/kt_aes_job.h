// The AES engine's operands and options, as in kt_aes_pkg.sv.
#pragma once

#include "kt_aes.h"

enum { KT_AES_IN_IV = 2, KT_AES_IN_AAD, KT_AES_IN_DATA, KT_AES_IN_TAG };
enum { KT_AES_OUT_DATA, KT_AES_OUT_TAG };

#define KT_AES_DECRYPT KT_PUT(KT_JOB_REGS__COMMAND__OPTIONS, 1)
#define KT_AES_CCM_TAG_BYTES(bytes) KT_PUT(KT_JOB_REGS__COMMAND__OPTIONS, (bytes) << 4)

KT_INLINE kt_job_t kt_aes_job(uint32_t command, bool decrypt, const kt_aes_message_t *message) {
  return (kt_job_t){
      .command = decrypt ? command | KT_AES_DECRYPT : command,
      .in[KT_AES_IN_IV] = {.data = message->iv, .bytes = message->iv_bytes},
      .in[KT_AES_IN_AAD] = {.data = message->aad, .bytes = message->aad_bytes},
      .in[KT_AES_IN_DATA] = {.data = message->input, .bytes = message->bytes},
      .in[KT_AES_IN_TAG] = {.data = message->tag, .bytes = decrypt ? message->tag_bytes : 0},
      .out[KT_AES_OUT_DATA] = {.data = message->output,
                               .bytes = message->output ? message->bytes : 0},
      .out[KT_AES_OUT_TAG] = {.data = message->tag, .bytes = decrypt ? 0 : message->tag_bytes},
  };
}

// Whether writing `output` in order would overwrite input that is still to be read.
KT_INLINE bool kt_aes_overtakes(const void *output, const void *input, size_t bytes) {
  return (uintptr_t)output - (uintptr_t)input < bytes && output != input;
}
