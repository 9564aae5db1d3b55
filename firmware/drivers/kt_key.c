#include "kt_key.h"

#include "kt_job.h"
#include "kt_key_regs.h"

#define KEYS(tile, name) KT_REG(kt_key_regs_t, (tile).base + 0x100, name)

// Returns STATUS once it is not busy, or else one that says so.
static uint32_t settled_status(kt_tile_t tile) {
  for (uint32_t polls = KT_PATIENCE; polls; polls--) {
    const uint32_t status = KEYS(tile, status);
    if (!(status & KT_KEY_REGS__STATUS__BUSY_bm)) return status;
    if (KT_GET(KT_KEY_REGS__STATUS__ERROR, status) == KT_ERROR_BUSY) return status;
  }
  KEYS(tile, control) = KT_KEY_REGS__CONTROL__ABORT_bm;
  return KT_ERROR_TIMEOUT;
}

static kt_error_t outcome(kt_tile_t tile) {
  return (kt_error_t)KT_GET(KT_KEY_REGS__STATUS__ERROR, settled_status(tile));
}

static void command(const kt_key_t *key, kt_key_action_t action, unsigned ranks) {
  KEYS(key->tile, command) = KT_PUT(KT_KEY_REGS__COMMAND__ACTION, action) |
                             KT_PUT(KT_KEY_REGS__COMMAND__BELOW, ranks) |
                             KT_PUT(KT_KEY_REGS__COMMAND__SLOT, key->slot) |
                             KT_PUT(KT_KEY_REGS__COMMAND__PURPOSE, key->purpose) |
                             KT_PUT(KT_KEY_REGS__COMMAND__EXPORTABLE, key->protection) |
                             KT_PUT(KT_KEY_REGS__COMMAND__BYTES, key->bytes);
}

// A job with such a handle names no purpose, so the tile refuses it whatever the slot holds.
static void forget(kt_key_t *key) {
  *key = (kt_key_t){.tile = key->tile, .command = KT_JOB_REGS__COMMAND__KEYED_bm};
}

static void describe(kt_key_t *key, unsigned slot, kt_purpose_t purpose, kt_protection_t protection,
                     size_t bytes) {
  key->purpose = purpose;
  key->protection = protection;
  key->slot = slot;
  key->bytes = bytes;
  key->command |=
      kt_job_command(key->tile, purpose, 0) | KT_PUT(KT_JOB_REGS__COMMAND__KEY_SLOT, slot);
}

static uint32_t policy_of(kt_tile_t tile, unsigned slot) {
  tile.base += 4 * slot;
  return KEYS(tile, policy);
}

uint32_t kt_key_policy(const kt_key_t *key) {
  return key->purpose ? policy_of(key->tile, key->slot) : 0;
}

kt_error_t kt_key_open(kt_key_t *key, kt_tile_t tile, unsigned slot) {
  key->tile = tile;
  forget(key);
  const uint32_t policy = slot < KT_SLOTS ? policy_of(tile, slot) : 0;
  const kt_purpose_t purpose = KT_GET(KT_KEY_REGS__POLICY__PURPOSE, policy);
  if (purpose == KT_PURPOSE_NONE) return KT_ERROR_SLOT;
  describe(key, slot, purpose, KT_GET(KT_KEY_REGS__POLICY__EXPORTABLE, policy),
           KT_GET(KT_KEY_REGS__POLICY__BYTES, policy));
  return KT_OK;
}

kt_error_t kt_key_prepare(kt_key_t *key, kt_tile_t tile, kt_purpose_t purpose,
                          kt_protection_t protection, size_t bytes) {
  key->tile = tile;
  forget(key);
  if (bytes == 0 || bytes > KT_SLOT_BYTES) return KT_ERROR_KEY_LENGTH;
  if ((uint32_t)purpose > KT_PURPOSE_CONTEXT || (uint32_t)protection > KT_EXPORTABLE) {
    return KT_ERROR_POLICY;
  }
  uint32_t empty = KT_GET(KT_KEY_REGS__STATUS__EMPTY, KEYS(tile, status));
  if (!empty) empty = KT_GET(KT_KEY_REGS__STATUS__EMPTY, settled_status(tile));
  if (!empty) return KT_ERROR_SLOT;

  describe(key, __builtin_ctz(empty), purpose, protection, bytes);
  return KT_OK;
}

kt_error_t kt_key_settle(kt_key_t *key, kt_error_t outcome) {
  if (outcome) forget(key);
  return outcome;
}

uint32_t kt_key_as_sink(const kt_key_t *key) {
  return KT_PUT(KT_JOB_REGS__SLOTS__SINK, key->slot) |
         KT_PUT(KT_JOB_REGS__SLOTS__SINK_PURPOSE, key->purpose) |
         KT_PUT(KT_JOB_REGS__SLOTS__SINK_EXPORTABLE, key->protection);
}

KT_INLINE uint32_t little_endian(const uint8_t *data, size_t bytes) {
  uint32_t word = 0;
  for (size_t i = 0; i < bytes; i++) word |= (uint32_t)data[i] << 8 * i;
  return word;
}

kt_error_t kt_key_import(kt_key_t *key, kt_tile_t tile, kt_purpose_t purpose,
                         kt_protection_t protection, const void *secret, size_t bytes) {
  return kt_key_give(key, tile, purpose, protection, secret, bytes, 0);
}

kt_error_t kt_key_give(kt_key_t *key, kt_tile_t tile, kt_purpose_t purpose,
                       kt_protection_t protection, const void *secret, size_t bytes,
                       unsigned ranks) {
  const kt_error_t error = kt_key_prepare(key, tile, purpose, protection, bytes);
  if (error || ranks > KT_OWNER_SECURE) return kt_key_settle(key, error ? error : KT_ERROR_POLICY);
  command(key, KT_KEY_ACTION_IMPORT, ranks);
  const uint8_t *next = secret;
  for (; bytes >= 4; bytes -= 4, next += 4) KEYS(tile, data_in) = little_endian(next, 4);
  if (bytes) KEYS(tile, data_in) = little_endian(next, bytes);
  return kt_key_settle(key, outcome(tile));
}

kt_error_t kt_key_export(const kt_key_t *key, void *secret, size_t room) {
  if (key->purpose == KT_PURPOSE_NONE) return KT_ERROR_SLOT;
  if (room < key->bytes) return KT_ERROR_LENGTH;
  command(key, KT_KEY_ACTION_EXPORT, 0);
  kt_error_t error = outcome(key->tile);
  if (error) return error;
  uint32_t word = 0;
  for (size_t i = 0; i < key->bytes; i++, word >>= 8) {
    if (i % 4 == 0) word = KEYS(key->tile, data_out);
    ((uint8_t *)secret)[i] = (uint8_t)word;
  }
  error = outcome(key->tile);
  if (error) kt_wipe(secret, key->bytes);
  return error;
}

kt_error_t kt_key_erase(kt_key_t *key) {
  if (key->purpose == KT_PURPOSE_NONE) return KT_OK;
  command(key, KT_KEY_ACTION_ERASE, 0);
  const kt_error_t error = outcome(key->tile);
  if (!error) forget(key);
  return error;
}

kt_error_t kt_key_lock(const kt_key_t *key) {
  if (key->purpose == KT_PURPOSE_NONE) return KT_ERROR_SLOT;
  command(key, KT_KEY_ACTION_LOCK, 0);
  return outcome(key->tile);
}

kt_error_t kt_key_reclaim(kt_tile_t tile) {
  KEYS(tile, control) = KT_KEY_REGS__CONTROL__ABORT_bm;
  kt_error_t error = outcome(tile);
  if (error == KT_ERROR_BUSY) error = outcome(tile);  // An old refusal came first.
  return error == KT_ERROR_ABORTED ? KT_OK : error;
}
