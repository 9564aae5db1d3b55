// Making, copying and exporting keys.
#include "kt_psa.h"

static kt_protection_t protection(const kt_psa_key_t *key) {
  return key->attributes.usage & PSA_KEY_USAGE_EXPORT ? KT_EXPORTABLE : KT_PROTECTED;
}

// Keeps a key whose slot has been filled. Computing a public key also checks the private one.
static psa_status_t complete(kt_psa_key_t *key, kt_error_t error, psa_key_id_t *id) {
  if (!error && PSA_KEY_TYPE_IS_KEY_PAIR(key->attributes.type))
    error = kt_pubkey_public(&key->slot, key->point, sizeof key->point);
  const psa_status_t status = error ? kt_psa_failure(error) : kt_psa_keep(key, id);
  if (status) kt_psa_release(&key->slot);
  return status;
}

psa_status_t psa_import_key(const psa_key_attributes_t *attributes, const uint8_t *data,
                            size_t bytes, psa_key_id_t *id) {
  *id = PSA_KEY_ID_NULL;
  if (!bytes) return PSA_ERROR_INVALID_ARGUMENT;
  if (bytes > KT_SLOT_BYTES) return PSA_ERROR_NOT_SUPPORTED;
  const psa_key_type_t type = attributes->type;
  const size_t bits = PSA_KEY_TYPE_IS_ECC(type) ? kt_psa_curve_bits(type, bytes) : 8 * bytes;
  kt_psa_key_t key;
  TRY(kt_psa_describe(&key, attributes, bits));
  if (attributes->bits && attributes->bits != bits) return PSA_ERROR_INVALID_ARGUMENT;

  kt_error_t error = KT_OK;
  if (!PSA_KEY_TYPE_IS_PUBLIC_KEY(type)) {
    error = kt_key_import(&key.slot, kt_psa_tile, key.purpose, protection(&key), data, bytes);
  } else {
    memcpy(key.point, data, bytes);
    if (key.purpose != KT_PURPOSE_X25519)
      error = kt_point_check(&(kt_point_t){kt_psa_tile, key.purpose, key.point, bytes});
  }
  return complete(&key, error, id);
}

psa_status_t psa_generate_key(const psa_key_attributes_t *attributes, psa_key_id_t *id) {
  *id = PSA_KEY_ID_NULL;
  if (!attributes->bits || PSA_KEY_TYPE_IS_PUBLIC_KEY(attributes->type))
    return PSA_ERROR_INVALID_ARGUMENT;
  kt_psa_key_t key;
  TRY(kt_psa_describe(&key, attributes, attributes->bits));
  const kt_error_t error =
      PSA_KEY_TYPE_IS_KEY_PAIR(attributes->type)
          ? kt_pubkey_generate(&key.slot, kt_psa_tile, key.purpose, protection(&key))
          : kt_key_generate(&key.slot, kt_psa_tile, key.purpose, protection(&key),
                            attributes->bits / 8);
  return complete(&key, error, id);
}

// The narrower of two policies. A slot's one purpose serves both.
static psa_status_t intersect(psa_key_attributes_t *copy, const psa_key_attributes_t *source) {
  if ((copy->type && copy->type != source->type) || (copy->bits && copy->bits != source->bits))
    return PSA_ERROR_INVALID_ARGUMENT;
  copy->type = source->type;
  copy->bits = source->bits;
  copy->usage &= source->usage;
  if (!copy->alg || !source->alg) {
    copy->alg = PSA_ALG_NONE;
  } else if (kt_psa_covers(copy, source->alg)) {
    copy->alg = source->alg;
  } else if (!kt_psa_covers(source, copy->alg)) {
    return PSA_ERROR_INVALID_ARGUMENT;
  }
  return PSA_SUCCESS;
}

psa_status_t psa_copy_key(psa_key_id_t source_id, const psa_key_attributes_t *attributes,
                          psa_key_id_t *id) {
  *id = PSA_KEY_ID_NULL;
  kt_psa_key_t *source, copy;
  TRY(kt_psa_find(source_id, &source));
  if (!(source->attributes.usage & PSA_KEY_USAGE_COPY)) return PSA_ERROR_NOT_PERMITTED;
  psa_key_attributes_t narrowed = *attributes;
  TRY(intersect(&narrowed, &source->attributes));
  TRY(kt_psa_describe(&copy, &narrowed, narrowed.bits));

  // The tile copies no protected key, so the two share a slot if it has the right protection.
  if (!source->slot.purpose || source->slot.protection == protection(&copy)) {
    copy = *source;
    copy.attributes = narrowed;
    return kt_psa_keep(&copy, id);
  }
  uint8_t secret[KT_SLOT_BYTES];
  psa_status_t status = kt_psa_status(kt_key_export(&source->slot, secret, sizeof secret));
  if (!status) status = psa_import_key(&narrowed, secret, source->slot.bytes, id);
  kt_wipe(secret, sizeof secret);
  return status;
}

psa_status_t psa_get_key_attributes(psa_key_id_t id, psa_key_attributes_t *attributes) {
  psa_reset_key_attributes(attributes);
  kt_psa_key_t *key;
  TRY(kt_psa_find(id, &key));
  *attributes = key->attributes;
  return PSA_SUCCESS;
}

psa_status_t psa_purge_key(psa_key_id_t id) {
  return kt_psa_find(id, &(kt_psa_key_t *){NULL});
}

psa_status_t psa_export_public_key(psa_key_id_t id, uint8_t *data, size_t room, size_t *written) {
  *written = 0;
  kt_psa_key_t *key;
  TRY(kt_psa_find(id, &key));
  const size_t bytes = kt_point_bytes(key->purpose);
  if (!bytes) return PSA_ERROR_INVALID_ARGUMENT;
  if (room < bytes) return PSA_ERROR_BUFFER_TOO_SMALL;
  memcpy(data, key->point, bytes);
  *written = bytes;
  return PSA_SUCCESS;
}

psa_status_t psa_export_key(psa_key_id_t id, uint8_t *data, size_t room, size_t *written) {
  *written = 0;
  kt_psa_key_t *key;
  TRY(kt_psa_find(id, &key));
  if (!key->slot.purpose) return psa_export_public_key(id, data, room, written);
  if (!(key->attributes.usage & PSA_KEY_USAGE_EXPORT)) return PSA_ERROR_NOT_PERMITTED;
  if (room < key->slot.bytes) return PSA_ERROR_BUFFER_TOO_SMALL;
  TRY(kt_psa_status(kt_key_export(&key->slot, data, room)));
  if (key->purpose == KT_PURPOSE_X25519) {  // PSA's format has RFC 7748's bits forced.
    data[0] &= 0xf8;
    data[31] = (data[31] & 0x7f) | 0x40;
  }
  *written = key->slot.bytes;
  return PSA_SUCCESS;
}
