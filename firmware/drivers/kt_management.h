// The supervisor's control of the tile. After reset every engine is off, the DMA has no window, and
// the configuration is sealed under KT_FIRST_UNSEAL_VALUE.
#pragma once

#include "kt_tile.h"
#include "kt_tile_regs.h"

#define KT_FIRST_UNSEAL_VALUE KT_TILE_REGS__UNSEAL_VALUE__VALUE_reset
#define KT_WINDOWS 4

// Gives the supervisor every engine and all of memory, and leaves the tile unsealed. The runtime of
// `keytile run` calls this before main().
kt_error_t kt_tile_open(kt_tile_t tile);

// After three wrong values in a row, not even the right one works until reset.
kt_error_t kt_tile_unseal(kt_tile_t tile, uint32_t value);
kt_error_t kt_tile_seal(kt_tile_t tile, uint32_t next_value);

// These return KT_ERROR_SEALED unless the tile is unsealed.

// Each set has one bit for each kt_engine_t. Switching an engine off ends its job.
kt_error_t kt_tile_enable(kt_tile_t tile, unsigned engines, unsigned for_users);

// One bit for each kt_purpose_t that may run.
kt_error_t kt_tile_allow(kt_tile_t tile, uint64_t purposes);

typedef struct {
  uint32_t first, last;  // The first byte of a page of 256, and the last byte of one.
  bool read, write, for_users;
} kt_window_t;

kt_error_t kt_tile_window(kt_tile_t tile, unsigned index, kt_window_t window);

typedef struct {
  bool ring;             // The engine's own oscillator, if the tile was built with Async.
  unsigned divide_by;    // 1, 2, 4 or 8. Zero is 1.
  unsigned skip_one_in;  // 2, 4, 8, 16 or 32. Zero skips none.
} kt_clock_t;

// KT_ERROR_UNSUPPORTED if the tile cannot do that.
kt_error_t kt_tile_clock(kt_tile_t tile, kt_engine_t engine, kt_clock_t clock);

// One bit for each slot that a partial panic erases. At first, all are set.
kt_error_t kt_tile_panic_slots(kt_tile_t tile, unsigned slots);

typedef struct {
  bool debug;     // Raises the pin that permits a debugger.
  bool mild_pin;  // The panic pin gives a partial panic, not a full one.
  bool freeze;    // No setting changes again.
} kt_once_t;

// Works once after each reset.
kt_error_t kt_tile_set_once(kt_tile_t tile, kt_once_t settings);

// These work on a sealed tile too.

typedef enum {
  KT_PANIC_PARTIAL,  // Ends all work, overwrites all data, and erases the chosen slots.
  KT_PANIC_FULL,     // Erases every slot too, and closes the tile until reset.
} kt_panic_t;

// Returns once all is overwritten. The handles of erased keys, and all streams, are then stale:
// drop them without another call.
kt_error_t kt_tile_panic(kt_tile_t tile, kt_panic_t level);

typedef struct {
  kt_error_t error;  // KT_OK if nothing was logged.
  kt_owner_t owner;
  uint32_t address;  // In the tile.
  bool write;
  bool more;  // Others followed.
} kt_log_entry_t;

// Takes the first refusal or panic since the last call.
kt_log_entry_t kt_tile_log(kt_tile_t tile);

// Raises the tile's interrupt, or stops raising it, while the engine has an unread outcome.
kt_error_t kt_tile_irq(kt_tile_t tile, kt_engine_t engine, bool enable);

bool kt_tile_has(kt_tile_t tile, kt_engine_t engine);
