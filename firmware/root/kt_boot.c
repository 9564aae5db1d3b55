#include "kt_boot.h"

#include <string.h>

#include "keytile.h"
#include "kt_flash.h"
#include "kt_key_regs.h"
#include "kt_system_regs.h"

enum { kStorageSlot = 1 };  // The first stage derives it right after the chip's key.

static bool is_master(void) {
  return KT_REG(kt_system_regs_t, KT_SYSTEM_BASE, place) & KT_SYSTEM_REGS__PLACE__MASTER_bm;
}

kt_error_t kt_boot_storage(kt_key_t *key) {
  const uint32_t marks = KT_KEY_REGS__POLICY__LOCKED_bm | KT_KEY_REGS__POLICY__UNSEEN_bm;
  const bool found = !kt_key_open(key, KT_TILE, kStorageSlot) && key->purpose == KT_PURPOSE_WRAP &&
                     (kt_key_policy(key) & marks) == marks;
  return kt_key_settle(key, found ? KT_OK : KT_ERROR_UNSUPPORTED);
}

kt_error_t kt_boot_confirm(void) {
  if (!is_master()) return KT_ERROR_UNSUPPORTED;
  const uint32_t bit = KT_RECORD->version - 1;
  if (bit >= kt_oldest_version()) KT_OTP->versions[bit / 32] = 1u << bit % 32;
  return kt_oldest_version() > bit ? KT_OK : KT_ERROR_FAULT;
}

kt_error_t kt_boot_update(uint32_t offset, const void *data, size_t bytes) {
  if (!is_master()) return KT_ERROR_UNSUPPORTED;
  if (offset % KT_FLASH_SECTOR_BYTES || offset > KT_FLASH_MARK || bytes > KT_FLASH_MARK - offset) {
    return KT_ERROR_LENGTH;
  }
  const uint32_t slot = KT_ROOT(boot) & KT_ROOT_REGS__BOOT__SLOT_bm ? 0 : KT_FLASH_SLOT_BYTES;
  const size_t sectors = (bytes + KT_FLASH_SECTOR_BYTES - 1) / KT_FLASH_SECTOR_BYTES;
  kt_flash_t flash;
  kt_io_error_t error = kt_flash_open(&flash, KT_FLASH_BASE, KT_FLASH_WINDOW);
  if (!error) error = kt_flash_erase(&flash, slot + offset, sectors * KT_FLASH_SECTOR_BYTES);
  if (!error && !offset)
    error = kt_flash_erase(&flash, slot + KT_FLASH_MARK, KT_FLASH_SECTOR_BYTES);
  if (!error) error = kt_flash_program(&flash, slot + offset, data, bytes);
  return error ? KT_ERROR_FLASH : KT_OK;
}

kt_error_t kt_boot_report(const void *nonce, size_t bytes, kt_report_t *report) {
  struct {
    kt_record_t record;
    uint8_t nonce[64];
  } message;
  uint8_t digest[KT_DIGEST_BYTES];
  kt_key_t alias;
  if (!is_master()) return KT_ERROR_UNSUPPORTED;
  if (!bytes || bytes > sizeof message.nonce) return KT_ERROR_LENGTH;
  kt_copy_words(&message.record, KT_RECORD, sizeof message.record);
  memcpy(message.nonce, nonce, bytes);
  report->record = message.record;

  kt_error_t error = kt_key_open(&alias, KT_TILE, message.record.alias_slot);
  if (!error)
    error = kt_hash(KT_TILE, KT_HASH_SHA512, &message, sizeof message.record + bytes, digest,
                    sizeof digest);
  if (error) return error;
  return kt_pubkey_sign(&alias, digest, sizeof digest, report->signature, sizeof report->signature);
}

kt_error_t kt_boot_advance(kt_life_cycle_t state) {
  if (!is_master()) return KT_ERROR_UNSUPPORTED;
  if (state != KT_PRODUCTION && state != KT_RETIRED) return KT_ERROR_RANGE;
  KT_OTP->life_cycle = state;
  return KT_OTP->life_cycle & state ? KT_OK : KT_ERROR_FAULT;
}
