// Keys in the tile's slots. A key has one purpose, and belongs to the privilege level that made it.
#pragma once

#include "kt_tile.h"

#define KT_SLOTS 16
#define KT_SLOT_BYTES 256

typedef enum {
  KT_PROTECTED,   // Never leaves the tile in clear.
  KT_EXPORTABLE,  // kt_key_export() returns it.
} kt_protection_t;

// A handle. It holds no secret, and only these functions write it.
typedef struct {
  kt_tile_t tile;
  uint32_t command;      // What a job's COMMAND register says of this key.
  kt_purpose_t purpose;  // KT_PURPOSE_NONE if the handle has no key.
  kt_protection_t protection;
  unsigned slot;
  size_t bytes;
} kt_key_t;

// Copies 1 to KT_SLOT_BYTES bytes into an empty slot. KT_ERROR_SLOT says that there is none.
kt_error_t kt_key_import(kt_key_t *key, kt_tile_t tile, kt_purpose_t purpose,
                         kt_protection_t protection, const void *secret, size_t bytes);

// Writes key->bytes bytes, if `room` allows.
kt_error_t kt_key_export(const kt_key_t *key, void *secret, size_t room);

// Overwrites the key, and the contexts of its unfinished messages. Harmless on a handle with no
// key.
kt_error_t kt_key_erase(kt_key_t *key);

// Until reset, nobody can erase the key or put another in its slot. A panic still erases it.
kt_error_t kt_key_lock(const kt_key_t *key);

// Like kt_key_import(), but the key belongs to the owner `ranks` below the caller. Only that owner
// can use it, with a handle from kt_key_open().
kt_error_t kt_key_give(kt_key_t *key, kt_tile_t tile, kt_purpose_t purpose,
                       kt_protection_t protection, const void *secret, size_t bytes,
                       unsigned ranks);

// Takes the key slots back from a lower rank that has left an import or an export unfinished.
kt_error_t kt_key_reclaim(kt_tile_t tile);

// Makes a handle for the key that is in a slot already.
kt_error_t kt_key_open(kt_key_t *key, kt_tile_t tile, unsigned slot);

// The slot's POLICY register, or zero if the handle has no key.
uint32_t kt_key_policy(const kt_key_t *key);

// For drivers whose jobs fill slots.

// Picks an empty slot and makes `key` its handle, ahead of the job that fills it.
kt_error_t kt_key_prepare(kt_key_t *key, kt_tile_t tile, kt_purpose_t purpose,
                          kt_protection_t protection, size_t bytes);

// Passes on that job's outcome. If it failed, the handle has no key.
kt_error_t kt_key_settle(kt_key_t *key, kt_error_t outcome);

// What a job's SLOTS register says of a prepared key.
uint32_t kt_key_as_sink(const kt_key_t *key);
