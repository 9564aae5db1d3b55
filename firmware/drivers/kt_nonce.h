// A job's random input, which waits in a slot that only that job can read.
#pragma once

#include "kt_job.h"
#include "kt_random.h"

// Has the DRBG fill a slot, which the job uses up.
KT_INLINE kt_error_t kt_nonce_draw(kt_key_t *nonce, kt_tile_t tile, kt_job_t *job, size_t bytes) {
  const kt_error_t error = kt_key_generate(nonce, tile, KT_PURPOSE_NONCE, KT_PROTECTED, bytes);
  job->in[KT_IN_NONCE].place = KT_PLACE_TOKEN;
  job->slots |= KT_PUT(KT_JOB_REGS__SLOTS__TOKEN, nonce->slot);
  return error;
}

// Passes on that job's outcome. A job that never began has left its nonce in the slot.
KT_INLINE kt_error_t kt_nonce_settle(kt_key_t *nonce, kt_error_t outcome) {
  if (outcome) kt_key_erase(nonce);
  return outcome;
}
