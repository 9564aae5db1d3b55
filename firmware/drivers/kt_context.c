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

void kt_context_close(kt_context_t *context, void *state) {
  // Erasing the key has erased its contexts, and their slots may have found other uses.
  if (context->saved && context->key && context->key->purpose) kt_key_erase(&context->slot);
  kt_wipe(state, context->bytes);
  context->bytes = 0;
  context->saved = false;
}
