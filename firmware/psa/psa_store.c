// The library's state: the table of keys, and which slots have been erased.
#include "kt_psa.h"
#include "kt_soc.h"

kt_tile_t kt_psa_tile = {.base = KT_TILE_BASE};
bool kt_psa_ready;
kt_psa_key_t kt_psa_keys[KT_PSA_KEYS];

static uint32_t erasures[KT_SLOTS], keys_made;

psa_status_t psa_crypto_init(void) {
  kt_psa_ready = true;
  return PSA_SUCCESS;
}

void mbedtls_psa_crypto_free(void) {
  for (size_t i = 0; i < KT_PSA_KEYS; i++) psa_destroy_key(kt_psa_keys[i].attributes.id);
  kt_psa_ready = false;
}

psa_status_t psa_generate_random(uint8_t *output, size_t bytes) {
  return kt_psa_ready ? kt_psa_status(kt_random(kt_psa_tile, output, bytes)) : PSA_ERROR_BAD_STATE;
}

psa_status_t kt_psa_failure(kt_error_t error) {
  switch (error) {
    case KT_ERROR_TAG:
    case KT_ERROR_SIGNATURE: return PSA_ERROR_INVALID_SIGNATURE;
    case KT_ERROR_UNSUPPORTED:
    case KT_ERROR_DISABLED: return PSA_ERROR_NOT_SUPPORTED;
    case KT_ERROR_KEY_LENGTH:
    case KT_ERROR_WEAK_KEY:
    case KT_ERROR_IV_LENGTH:
    case KT_ERROR_TAG_LENGTH:
    case KT_ERROR_LENGTH:
    case KT_ERROR_LIMIT:
    case KT_ERROR_ADDRESS:
    case KT_ERROR_WINDOW:
    case KT_ERROR_POINT:
    case KT_ERROR_RANGE: return PSA_ERROR_INVALID_ARGUMENT;
    case KT_ERROR_SEQUENCE:
    case KT_ERROR_BUSY: return PSA_ERROR_BAD_STATE;
    case KT_ERROR_SLOT: return PSA_ERROR_INSUFFICIENT_MEMORY;
    case KT_ERROR_POLICY: return PSA_ERROR_NOT_PERMITTED;
    case KT_ERROR_ENTROPY: return PSA_ERROR_INSUFFICIENT_ENTROPY;
    case KT_ERROR_CHANGED:
    case KT_ERROR_FAULT: return PSA_ERROR_CORRUPTION_DETECTED;
    default: return PSA_ERROR_HARDWARE_FAILURE;
  }
}

psa_status_t kt_psa_compare(const uint8_t *left, const uint8_t *right, size_t bytes) {
  volatile uint8_t difference = 0;
  for (size_t i = 0; i < bytes; i++) difference |= left[i] ^ right[i];
  return difference ? PSA_ERROR_INVALID_SIGNATURE : PSA_SUCCESS;
}

// An id holds its key's place, and a count that keeps an old id from naming the next key there.
psa_status_t kt_psa_keep(const kt_psa_key_t *key, psa_key_id_t *id) {
  for (size_t i = 0; i < KT_PSA_KEYS; i++) {
    if (kt_psa_keys[i].attributes.id) continue;
    kt_psa_keys[i] = *key;
    *id = PSA_KEY_ID_VENDOR_MIN + (keys_made++ * KT_PSA_KEYS + i) % PSA_KEY_ID_VENDOR_MIN;
    kt_psa_keys[i].attributes.id = *id;
    kt_psa_keys[i].is_wildcard = PSA_ALG_IS_WILDCARD(key->attributes.alg);
    return PSA_SUCCESS;
  }
  return PSA_ERROR_INSUFFICIENT_MEMORY;
}

psa_status_t kt_psa_release(kt_key_t *slot) {
  if (!slot->purpose) return PSA_SUCCESS;
  for (const kt_psa_key_t *key = kt_psa_keys; key < kt_psa_keys + KT_PSA_KEYS; key++) {
    if (key->attributes.id && key->slot.purpose && key->slot.slot == slot->slot) return PSA_SUCCESS;
  }
  erasures[slot->slot]++;
  return kt_psa_status(kt_key_erase(slot));
}

psa_status_t psa_destroy_key(psa_key_id_t id) {
  if (id == PSA_KEY_ID_NULL) return PSA_SUCCESS;
  kt_psa_key_t *key;
  TRY(kt_psa_find(id, &key));
  key->attributes.id = PSA_KEY_ID_NULL;
  return kt_psa_release(&key->slot);
}

void kt_psa_bind(kt_psa_binding_t *binding, const kt_key_t *slot) {
  *binding = (kt_psa_binding_t){*slot, erasures[slot->slot]};
}

bool kt_psa_bound(kt_psa_binding_t *binding) {
  if (binding->erasures != erasures[binding->key.slot]) binding->key.purpose = KT_PURPOSE_NONE;
  return binding->key.purpose != KT_PURPOSE_NONE;
}
