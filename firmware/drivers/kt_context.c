#include "kt_context.h"

kt_error_t kt_context_open(kt_context_t *context, const kt_key_t *key, size_t bytes) {
  *context = (kt_context_t){.key = key};
  if (key && key->protection == KT_PROTECTED) {
    const kt_error_t error =
        kt_key_prepare(&context->slot, key->tile, KT_PURPOSE_CONTEXT, KT_PROTECTED, bytes);
    if (error) return error;
  }
  context->bytes = bytes;
  return KT_OK;
}

kt_error_t kt_context_run(kt_context_t *context, void *state, uintptr_t engine, kt_job_t *job,
                          bool last) {
  if (context->bytes == 0) return KT_ERROR_SEQUENCE;
  const bool in_slot = context->slot.purpose != KT_PURPOSE_NONE;
  if (context->saved) {
    job->in[KT_IN_CONTEXT] =
        (kt_operand_t){state, context->bytes, in_slot ? KT_PLACE_TOKEN : KT_PLACE_MEMORY};
  }
  if (!last) {
    job->out[KT_OUT_CONTEXT] =
        (kt_operand_t){state, context->bytes, in_slot ? KT_PLACE_SLOT : KT_PLACE_MEMORY};
  }
  if (in_slot) {
    job->slots |= KT_PUT(KT_JOB_REGS__SLOTS__TOKEN, context->slot.slot);
    if (!last) job->slots |= kt_key_as_sink(&context->slot);
  }
  const kt_error_t error = kt_job_run(engine, *job);
  if (!error) context->saved = !last;
  if (error || last) kt_context_close(context, state);
  return error;
}

void kt_context_close(kt_context_t *context, void *state) {
  // Erasing the key has erased its contexts, and their slots may have found other uses.
  if (context->saved && context->key && context->key->purpose) kt_key_erase(&context->slot);
  kt_wipe(state, context->bytes);
  context->bytes = 0;
  context->saved = false;
}
