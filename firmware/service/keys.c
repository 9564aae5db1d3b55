// The host's keys. A handle is the number of the key's slot.
#include "kt_boot.h"
#include "service.h"

static kt_key_t keys[KT_SLOTS];

kt_key_t *key_named(uint32_t handle) {
  static kt_key_t none = {.tile.base = KT_TILE_BASE, .command = KT_JOB_REGS__COMMAND__KEYED_bm};
  return handle < KT_SLOTS && keys[handle].purpose ? &keys[handle] : &none;
}

kt_error_t keep_key(call_t *call, const kt_key_t *key, kt_error_t error) {
  if (!error) keys[call->results[0] = key->slot] = *key;
  return error;
}

kt_error_t key_import(call_t *call) {
  if (call->values[2] > KT_PATH_REGISTERS) return KT_ERROR_UNSUPPORTED;
  const kt_tile_t tile = tile_by(call->values[2]);
  const buffer_t secret = call->buffers[0];
  kt_key_t key;
  const kt_error_t error = TIMED(
      call, kt_key_import(&key, tile, call->values[0], call->values[1], secret.data, secret.bytes));
  return keep_key(call, &key, error);
}

kt_error_t key_generate(call_t *call) {
  const uint32_t *values = call->values;
  kt_key_t key;
  const kt_error_t error =
      TIMED(call, kt_key_generate(&key, tile_by(values[2]), values[0], values[1], values[3]));
  return keep_key(call, &key, error);
}

kt_error_t key_export(call_t *call) {
  const kt_key_t *key = key_named(call->values[0]);
  call->results[0] = key->bytes;
  return TIMED(call, kt_key_export(key, call->buffers[0].data, call->buffers[0].bytes));
}

kt_error_t key_erase(call_t *call) {
  kt_key_t *key = key_named(call->values[0]);
  end_aes_streams(key);
  end_hash_streams(key);
  return TIMED(call, kt_key_erase(key));
}

kt_error_t key_storage(call_t *call) {
  kt_key_t key;
  const kt_error_t error = kt_boot_storage(&key);
  return keep_key(call, &key, error);
}

// A locked key stays.
void tidy_up(void) {
  for (kt_engine_t engine = 0; engine <= KT_ENGINE_LATTICE; engine++) {
    kt_job_abort(kt_engine_base(KT_TILE, engine));
  }
  kt_key_reclaim(KT_TILE);
  end_aes_streams(NULL);
  end_hash_streams(NULL);
  for (unsigned slot = 0; slot < KT_SLOTS; slot++) {
    kt_key_t stray;
    if (!keys[slot].purpose && !kt_key_open(&stray, KT_TILE, slot)) kt_key_erase(&stray);
  }
}

kt_error_t forget(call_t *call) {
  (void)call;
  for (unsigned slot = 0; slot < KT_SLOTS; slot++) keys[slot].purpose = KT_PURPOSE_NONE;
  tidy_up();
  return KT_OK;
}
