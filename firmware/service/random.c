// The host's random bytes, its own DRBG instances, and the entropy source.
#include <string.h>

#include "service.h"

static kt_tile_t tile_of(const call_t *call) {
  return tile_by(call->values[0]);
}

kt_error_t random_bytes(call_t *call) {
  const kt_tile_t tile = tile_of(call);
  const kt_seeding_t seeding = call->values[1];
  const buffer_t output = call->buffers[0], extra = call->buffers[1];
  if (seeding == KT_AS_SEEDED && !extra.bytes)
    return TIMED(call, kt_random(tile, output.data, output.bytes));
  return TIMED(call,
               kt_random_with(tile, seeding, extra.data, extra.bytes, output.data, output.bytes));
}

// The three calls on a caller's instance take the same buffers, and only one writes the second.
static kt_error_t on_instance(call_t *call, kt_operation_t operation) {
  const buffer_t state = call->buffers[0], bytes = call->buffers[1], extra = call->buffers[2];
  if (state.bytes != sizeof(kt_drbg_t)) return KT_ERROR_LENGTH;
  const kt_tile_t tile = tile_of(call);
  kt_drbg_t *drbg = (kt_drbg_t *)state.data;
  if (operation == KT_OPERATION_DRBG_INSTANTIATE) {
    return TIMED(call,
                 kt_drbg_instantiate(tile, drbg, bytes.data, bytes.bytes, extra.data, extra.bytes));
  }
  if (operation == KT_OPERATION_DRBG_RESEED) {
    return TIMED(call,
                 kt_drbg_reseed(tile, drbg, bytes.data, bytes.bytes, extra.data, extra.bytes));
  }
  return TIMED(call,
               kt_drbg_generate(tile, drbg, bytes.data, bytes.bytes, extra.data, extra.bytes));
}

kt_error_t drbg_instantiate(call_t *call) {
  return on_instance(call, KT_OPERATION_DRBG_INSTANTIATE);
}

kt_error_t drbg_reseed(call_t *call) {
  return on_instance(call, KT_OPERATION_DRBG_RESEED);
}

kt_error_t drbg_generate(call_t *call) {
  return on_instance(call, KT_OPERATION_DRBG_GENERATE);
}

kt_error_t entropy_read(call_t *call) {
  const buffer_t samples = call->buffers[0];
  return TIMED(call, kt_entropy_read(tile_of(call), samples.data, samples.bytes));
}

kt_error_t entropy_restart(call_t *call) {
  const buffer_t given = call->buffers[0];
  kt_entropy_settings_t settings;
  if (given.bytes && given.bytes != sizeof settings) return KT_ERROR_LENGTH;
  memcpy(&settings, given.data, given.bytes);
  return TIMED(call, kt_entropy_restart(tile_of(call), given.bytes ? &settings : NULL));
}

kt_error_t entropy_status(call_t *call) {
  kt_entropy_status_t status;
  if (call->buffers[0].bytes != sizeof status) return KT_ERROR_LENGTH;
  const kt_error_t error = TIMED(call, kt_entropy_status(tile_of(call), &status));
  if (!error) memcpy(call->buffers[0].data, &status, sizeof status);
  return error;
}
