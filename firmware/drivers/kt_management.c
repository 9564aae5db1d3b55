#include "kt_management.h"

#include "kt_job.h"

#define TILE(name) KT_REG(kt_tile_regs_t, tile.base, name)
#define COUNT(array) (sizeof((kt_tile_regs_t *)0)->array / sizeof((kt_tile_regs_t *)0)->array[0])

// Writes are posted, so the tile keeps the outcome of the last.
static kt_error_t outcome(kt_tile_t tile) {
  return (kt_error_t)KT_GET(KT_TILE_REGS__STATE__ERROR, TILE(state));
}

kt_error_t kt_tile_open(kt_tile_t tile) {
  kt_error_t error = kt_tile_unseal(tile, KT_FIRST_UNSEAL_VALUE);
  if (!error) error = kt_tile_enable(tile, 0xff, 0);
  if (error) return error;
  return kt_tile_window(tile, 0, (kt_window_t){.last = UINT32_MAX, .read = true, .write = true});
}

kt_error_t kt_tile_unseal(kt_tile_t tile, uint32_t value) {
  TILE(unseal) = value;
  return outcome(tile);
}

kt_error_t kt_tile_seal(kt_tile_t tile, uint32_t next_value) {
  TILE(unseal_value) = next_value;
  const kt_error_t error = outcome(tile);
  TILE(seal) = KT_TILE_REGS__SEAL__NOW_bm;
  return error;
}

kt_error_t kt_tile_enable(kt_tile_t tile, unsigned engines, unsigned for_users) {
  TILE(engines) = KT_PUT(KT_TILE_REGS__ENGINES__ENABLED, engines & 0xff) |
                  KT_PUT(KT_TILE_REGS__ENGINES__FOR_USERS, for_users & 0xff);
  return outcome(tile);
}

kt_error_t kt_tile_allow(kt_tile_t tile, uint64_t purposes) {
  TILE(purposes[0]) = (uint32_t)purposes;
  TILE(purposes[1]) = purposes >> 32;
  return outcome(tile);
}

kt_error_t kt_tile_window(kt_tile_t tile, unsigned index, kt_window_t window) {
  if (index >= KT_WINDOWS || window.first % 256 != 0 || window.last % 256 != 255) {
    return KT_ERROR_ADDRESS;
  }
  const uintptr_t regs =
      tile.base + offsetof(kt_tile_regs_t, window) + index * sizeof(kt_window_regs_t);
  KT_REG(kt_window_regs_t, regs, first) = 0;  // Shut while it is half old and half new.
  KT_REG(kt_window_regs_t, regs, last) = window.last;
  KT_REG(kt_window_regs_t, regs, first) =
      window.first | KT_PUT(KT_WINDOW_REGS__FIRST__READ, window.read) |
      KT_PUT(KT_WINDOW_REGS__FIRST__WRITE, window.write) |
      KT_PUT(KT_WINDOW_REGS__FIRST__FOR_USERS, window.for_users);
  return outcome(tile);
}

kt_error_t kt_tile_clock(kt_tile_t tile, kt_engine_t engine, kt_clock_t clock) {
  const unsigned divide = clock.divide_by ? clock.divide_by : 1;
  const unsigned skip = clock.skip_one_in ? clock.skip_one_in : 1;
  if (engine >= COUNT(clock) || divide > 8 || divide & (divide - 1) || skip > 32 ||
      skip & (skip - 1) || clock.skip_one_in == 1) {
    return KT_ERROR_UNSUPPORTED;
  }
  KT_REG(kt_tile_regs_t, tile.base + 4 * engine, clock) =
      KT_PUT(KT_TILE_REGS__CLOCK__RING, clock.ring) |
      KT_PUT(KT_TILE_REGS__CLOCK__DIVIDE, __builtin_ctz(divide)) |
      KT_PUT(KT_TILE_REGS__CLOCK__SKIP, __builtin_ctz(skip));
  return outcome(tile);
}

kt_error_t kt_tile_panic_slots(kt_tile_t tile, unsigned slots) {
  TILE(panic_slots) = slots;
  return outcome(tile);
}

kt_error_t kt_tile_set_once(kt_tile_t tile, kt_once_t settings) {
  TILE(once) = KT_PUT(KT_TILE_REGS__ONCE__DEBUG, settings.debug) |
               KT_PUT(KT_TILE_REGS__ONCE__MILD_PIN, settings.mild_pin) |
               KT_PUT(KT_TILE_REGS__ONCE__FREEZE, settings.freeze);
  return outcome(tile);
}

kt_error_t kt_tile_panic(kt_tile_t tile, kt_panic_t level) {
  TILE(panic) =
      level == KT_PANIC_PARTIAL ? KT_TILE_REGS__PANIC__PARTIAL_bm : KT_TILE_REGS__PANIC__FULL_bm;
  for (uint32_t polls = KT_PATIENCE; polls; polls--) {
    if (!(TILE(state) & KT_TILE_REGS__STATE__FLUSHING_bm)) return KT_OK;
  }
  return KT_ERROR_TIMEOUT;
}

kt_log_entry_t kt_tile_log(kt_tile_t tile) {
  const uint32_t entry = TILE(error_log);
  return (kt_log_entry_t){
      .error = (kt_error_t)KT_GET(KT_TILE_REGS__ERROR_LOG__ERROR, entry),
      .owner = (kt_owner_t)KT_GET(KT_TILE_REGS__ERROR_LOG__OWNER, entry),
      .address = KT_GET(KT_TILE_REGS__ERROR_LOG__ADDRESS, entry),
      .write = KT_GET(KT_TILE_REGS__ERROR_LOG__WRITE, entry),
      .more = KT_GET(KT_TILE_REGS__ERROR_LOG__MORE, entry),
  };
}

kt_error_t kt_tile_irq(kt_tile_t tile, kt_engine_t engine, bool enable) {
  TILE(irq_enable) = (TILE(irq_enable) & ~(1u << engine)) | (uint32_t)enable << engine;
  return outcome(tile);
}

bool kt_tile_has(kt_tile_t tile, kt_engine_t engine) {
  return KT_GET(KT_TILE_REGS__CAPABILITY__ENGINES, TILE(capability)) >> engine & 1;
}
