// Where a message in parts keeps its engine's state between jobs: in the caller's memory, or in a
// slot if the key is protected.
#pragma once

#include "kt_job.h"
#include "kt_key.h"

typedef struct {
  const kt_key_t *key;  // Or null, for a message without one.
  kt_key_t slot;        // Has no purpose if the state is in memory.
  size_t bytes;         // Zero once the message has ended.
  bool saved;
} kt_context_t;

kt_error_t kt_context_open(kt_context_t *context, const kt_key_t *key, size_t bytes);

// Overwrites the state, wherever it is. Harmless on a closed context.
void kt_context_close(kt_context_t *context, void *state);

// Runs a job that goes on from the saved state, if there is one yet, and saves it again unless the
// job is the `last`. `state` has room for context->bytes. An error or the last job closes the
// context.
KT_INLINE kt_error_t kt_context_run(kt_context_t *context, void *state, uintptr_t engine,
                                    kt_job_t job, bool last) {
  if (context->bytes == 0) return KT_ERROR_SEQUENCE;
  const bool in_slot = context->slot.purpose != KT_PURPOSE_NONE;
  if (context->saved) {
    job.in[KT_IN_CONTEXT] =
        (kt_operand_t){state, context->bytes, in_slot ? KT_PLACE_TOKEN : KT_PLACE_MEMORY};
  }
  if (!last) {
    job.out[KT_OUT_CONTEXT] =
        (kt_operand_t){state, context->bytes, in_slot ? KT_PLACE_SLOT : KT_PLACE_MEMORY};
  }
  if (in_slot) {
    job.slots |= KT_PUT(KT_JOB_REGS__SLOTS__TOKEN, context->slot.slot);
    if (!last) job.slots |= kt_key_as_sink(&context->slot);
  }
  const kt_error_t error = kt_job_run(engine, job);
  if (!error) context->saved = !last;
  if (error || last) kt_context_close(context, state);
  return error;
}
