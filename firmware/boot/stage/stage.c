// The first stage: picks an image, checks it, signs what was measured, and starts every domain.
#include <string.h>

#include "keytile.h"
#include "kt_flash.h"
#include "kt_image.h"
#include "kt_system_regs.h"

#define WATCHDOG KT_REG(kt_system_regs_t, KT_SYSTEM_BASE, watchdog)

enum { kMaster = 1, kChipKeySlot = 0 };

static _Noreturn void refuse(const kt_refusal_t refusals[2]) {
  kt_announce(KT_BOOT_PHASE_REFUSED, 0, refusals);
  for (;;) continue;
}

_Noreturn void fail(void) {
  refuse((kt_refusal_t[]){KT_REFUSAL_HARDWARE, KT_REFUSAL_HARDWARE});
}

static void must(kt_error_t error) {
  if (error) fail();
}

static const uint8_t *slot_at(unsigned slot) {
  return KT_FLASH_WINDOW + slot * KT_FLASH_SLOT_BYTES;
}

// The newest comes first. But one that was tried and never confirmed comes last, and of two such,
// the older. Nothing here has been checked yet, so it may decide only the order.
static int32_t rank(unsigned slot) {
  const uint16_t version = ((const kt_manifest_t *)slot_at(slot))->version;
  return version > kt_oldest_version() && slot_at(slot)[KT_FLASH_MARK] != 0xff ? -version : version;
}

// A flash that takes no mark is no reason not to boot.
static void mark_as_tried(unsigned slot) {
  kt_flash_t flash;
  if (slot_at(slot)[KT_FLASH_MARK] == 0xff &&
      !kt_flash_open(&flash, KT_FLASH_BASE, KT_FLASH_WINDOW)) {
    kt_flash_program(&flash, slot * KT_FLASH_SLOT_BYTES + KT_FLASH_MARK, &(uint8_t){0}, 1);
  }
}

static kt_key_t derive(const kt_key_t *root, kt_purpose_t purpose, size_t bytes,
                       const char *label) {
  kt_key_t key;
  must(kt_key_derive(
      &key, root, &(kt_derivation_t){purpose, KT_PROTECTED, bytes, label, strlen(label), "", 0}));
  return key;
}

// Gives a domain its storage key, and returns the chip's key, which no image may have.
static kt_key_t equip(kt_tile_t tile) {
  kt_key_t root;
  must(kt_tile_open(tile));
  must(kt_key_open(&root, tile, kChipKeySlot));
  const kt_key_t storage = derive(&root, KT_PURPOSE_WRAP, 32, "storage");
  must(kt_key_lock(&storage));
  return root;
}

// The image gets only the alias key, so it cannot sign for another image.
static void certify(kt_record_t *record, const kt_key_t *root) {
  uint8_t digest[KT_DIGEST_BYTES];
  kt_key_t alias, identity = derive(root, KT_PURPOSE_ECDSA_P384, 48, "identity");
  must(kt_pubkey_generate(&alias, KT_TILE, KT_PURPOSE_ECDSA_P384, KT_PROTECTED));
  must(kt_key_lock(&alias));
  record->alias_slot = alias.slot;
  must(kt_pubkey_public(&identity, record->identity, sizeof record->identity));
  must(kt_pubkey_public(&alias, record->alias, sizeof record->alias));
  must(kt_hash(KT_TILE, KT_HASH_SHA512, record, offsetof(kt_record_t, signature), digest,
               sizeof digest));
  must(kt_pubkey_sign(&identity, digest, sizeof digest, record->signature,
                      sizeof record->signature));
  must(kt_key_erase(&identity));
  kt_copy_words(KT_RECORD, record, sizeof *record);
}

// The master's data is in its place already.
static void load_domains(const kt_image_t *image, uint32_t others) {
  const size_t data_bytes = image->manifest->data_bytes, code_bytes = image->manifest->code_bytes;
  const uint8_t *data = image->bank + image->manifest->data_offset;
  kt_copy_words((void *)KT_CODE_BASE, data + data_bytes, code_bytes);
  if (!others) return;
  KT_ROOT(select) = others;
  kt_copy_words((void *)KT_IN_DOMAIN((uintptr_t)data), data, data_bytes);
  kt_copy_words((void *)KT_IN_DOMAIN(KT_CODE_BASE), data + data_bytes, code_bytes);
  for (uint32_t domain = kMaster << 1; domain & others; domain <<= 1) {
    KT_ROOT(select) = domain;
    kt_key_t root = equip(KT_DOMAIN_TILE);
    must(kt_key_erase(&root));
  }
}

void boot(void) {
  kt_manifest_t manifest;
  kt_image_t image = {.manifest = &manifest, .bank = (uint8_t *)KT_DATA_BASE};
  kt_record_t record = {.magic = KT_MAGIC('R'), .life_cycle = KT_OTP->life_cycle};
  kt_refusal_t refusals[2] = {0};
  WATCHDOG = UINT32_MAX;  // A host that asks too early must wait, and not end the boot.
  kt_key_t root = equip(KT_TILE);
  memcpy(record.stage, KT_RECORD->stage, KT_DIGEST_BYTES);
  memcpy(record.signer, KT_OTP->header.signer, KT_DIGEST_BYTES);

  unsigned slot = rank(1) > rank(0);
  while (
      (refusals[slot] = kt_image_load(&image, slot_at(slot), record.signer, kt_oldest_version()))) {
    if (refusals[slot ^= 1]) refuse(refusals);
  }
  if (manifest.version > kt_oldest_version()) mark_as_tried(slot);

  record.version = manifest.version;
  memcpy(record.image, image.digest, KT_DIGEST_BYTES);
  certify(&record, &root);
  must(kt_key_erase(&root));

  const uint32_t others = kt_present_domains() & ~kMaster;
  load_domains(&image, others);
  WATCHDOG = KT_IDLE_TICKS;
  kt_announce(KT_BOOT_PHASE_RUNNING, slot, refusals);
  KT_ROOT(order) = KT_PUT(KT_ROOT_REGS__ORDER__START, others);
  __asm__ volatile("fence.i; jr %0" : : "r"(KT_CODE_BASE) : "memory");
}
