// The secure element's program: provisions a blank chip, opens the first stage, and starts it. It
// works with the master domain's tile, and moves every byte itself.
#include "keytile.h"
#include "kt_image.h"
#include "puf.h"

#define STAGE ((uint8_t *)KT_IN_DOMAIN(KT_STAGE_ADDRESS))
#define TILE KT_DOMAIN_TILE

enum { kMaster = 1, kAttempts = 3, kJal = 0x6f };

// What the factory puts at the start of host memory.
typedef struct {
  uint32_t magic, life_cycle, stage_bytes;
  kt_signer_t signer;
  _Alignas(4) uint8_t stage[];
} order_t;

static _Noreturn void refuse(kt_refusal_t refusal) {
  kt_announce(KT_BOOT_PHASE_REFUSED, 0, (kt_refusal_t[]){refusal, refusal});
  for (;;) continue;
}

_Noreturn void fail(void) {
  refuse(KT_REFUSAL_HARDWARE);
}

static void must(kt_error_t error) {
  if (error) fail();
}

static bool is_a_stage(uint32_t bytes) {
  return bytes && bytes <= KT_STAGE_BYTES && bytes % 16 == 0;
}

// Encrypts or decrypts the first stage, under a key that is derived from the chip's.
static kt_error_t crypt_stage(const chip_key_t *chip_key, const kt_otp_header_t *header,
                              const uint8_t *plaintext) {
  static const kt_derivation_t kStageKey = {
      KT_PURPOSE_AES_GCM, KT_PROTECTED, 32, "stage", 5, "", 0};
  kt_key_t root, key;
  must(kt_key_import(&root, TILE, KT_PURPOSE_DERIVE, KT_PROTECTED, chip_key, sizeof *chip_key));
  must(kt_key_derive(&key, &root, &kStageKey));
  const kt_aes_message_t message = {
      .iv = KT_OTP->iv,
      .iv_bytes = sizeof KT_OTP->iv,
      .aad = header,
      .aad_bytes = sizeof *header,
      .input = plaintext ? plaintext : KT_OTP->stage,
      .output = plaintext ? KT_OTP->stage : STAGE,
      .bytes = header->stage_bytes,
      .tag = KT_OTP->tag,
      .tag_bytes = sizeof KT_OTP->tag,
  };
  const kt_error_t error = (plaintext ? kt_aes_encrypt : kt_aes_decrypt)(&key, &message);
  must(kt_key_erase(&key));
  must(kt_key_erase(&root));
  return error;
}

// The key encrypts only this once, so the IV stays zero. The header's magic is burnt last.
static void provision(chip_key_t *key) {
  const order_t *order = (const order_t *)KT_IN_DOMAIN(KT_HOST_BASE);
  kt_otp_header_t header = {.magic = KT_MAGIC('O'), .stage_bytes = order->stage_bytes};
  if (order->magic != KT_MAGIC('P') || !is_a_stage(header.stage_bytes)) refuse(KT_REFUSAL_BLANK);
  must(kt_hash(TILE, KT_HASH_SHA512, &order->signer, sizeof order->signer, header.signer,
               KT_DIGEST_BYTES));
  must(kt_random(TILE, key, sizeof *key));
  if (!puf_enrol(key)) refuse(KT_REFUSAL_PUF);
  must(crypt_stage(key, &header, order->stage));
  KT_OTP->life_cycle = order->life_cycle;
  kt_copy_words(&KT_OTP->header.stage_bytes, &header.stage_bytes, sizeof header - 4);
  kt_copy_words(&KT_OTP->header.magic, &header.magic, 4);
}

// Another reading of the PUF has other noise.
static void open_stage(chip_key_t *key) {
  const kt_otp_header_t header = KT_OTP->header;
  if (header.magic != KT_MAGIC('O') || !is_a_stage(header.stage_bytes)) refuse(KT_REFUSAL_OTP);
  if (KT_OTP->life_cycle & KT_RETIRED) refuse(KT_REFUSAL_RETIRED);
  for (int attempt = 1; puf_recover(key), crypt_stage(key, &header, NULL); attempt++) {
    if (attempt == kAttempts) refuse(KT_REFUSAL_FIRST_STAGE);
  }
  must(kt_hash(TILE, KT_HASH_SHA512, STAGE, header.stage_bytes, KT_RECORD->stage, KT_DIGEST_BYTES));
}

// Each domain's supervisor gets the key in its first slot, where no software can read it.
static void hand_over(const chip_key_t *key) {
  for (uint32_t domain = kMaster; domain & kt_present_domains(); domain <<= 1) {
    kt_key_t given;
    KT_ROOT(select) = domain;
    must(kt_key_give(&given, TILE, KT_PURPOSE_DERIVE, KT_PROTECTED, key, sizeof *key, 1));
  }
}

void boot(void) {
  chip_key_t key;
  KT_ROOT(select) = kMaster;
  must(kt_tile_open(TILE));
  if (!KT_OTP->header.magic) provision(&key);
  open_stage(&key);
  *(volatile uint32_t *)KT_IN_DOMAIN(KT_CODE_BASE) = (KT_STAGE_ADDRESS - KT_CODE_BASE) | kJal;
  hand_over(&key);
  kt_wipe(&key, sizeof key);

  KT_ROOT(tests) = KT_OTP->life_cycle == KT_DEVELOPMENT;
  kt_announce(KT_BOOT_PHASE_STAGE, 0, (kt_refusal_t[2]){0});
  KT_ROOT(order) = KT_PUT(KT_ROOT_REGS__ORDER__START, kMaster);
  for (;;) continue;
}
