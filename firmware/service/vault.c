// The host's wrapped and derived keys.
#include "service.h"

kt_error_t key_lock(call_t *call) {
  return TIMED(call, kt_key_lock(key_named(call->values[0])));
}

kt_error_t key_wrap(call_t *call) {
  const kt_key_t *wrapping = key_named(call->values[0]), *key = key_named(call->values[1]);
  call->results[0] = key->bytes + KT_WRAP_OVERHEAD;
  return TIMED(call, kt_key_wrap(wrapping, key, call->buffers[0].data, call->buffers[0].bytes));
}

kt_error_t key_unwrap(call_t *call) {
  const buffer_t wrapped = call->buffers[0];
  kt_key_t key;
  const kt_error_t error =
      TIMED(call, kt_key_unwrap(&key, key_named(call->values[0]), wrapped.data, wrapped.bytes));
  call->results[1] = key.purpose;
  return keep_key(call, &key, error);
}

kt_error_t key_derive(call_t *call) {
  const buffer_t label = call->buffers[0], context = call->buffers[1];
  const kt_derivation_t derivation = {call->values[1], call->values[2], call->values[3], label.data,
                                      label.bytes,     context.data,    context.bytes};
  kt_key_t key;
  const kt_error_t error =
      TIMED(call, kt_key_derive(&key, key_named(call->values[0]), &derivation));
  return keep_key(call, &key, error);
}
