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

// Runs a job that goes on from the saved state, if there is one yet, and saves it again unless the
// job is the `last`. `state` has room for context->bytes. An error or the last job closes the
// context.
kt_error_t kt_context_run(kt_context_t *context, void *state, uintptr_t engine, kt_job_t *job,
                          bool last);

// Overwrites the state, wherever it is. Harmless on a closed context.
void kt_context_close(kt_context_t *context, void *state);
