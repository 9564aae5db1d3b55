#include <string.h>

#include "kt_schemes.h"

// Multiplies `point` by the integer of step 1 of SEC 1, 3.4: the lower half of the x of
// `ephemeral`, with a one above it.
static kt_error_t scale(const kt_key_t *like, const uint8_t *ephemeral, const void *point,
                        size_t point_bytes, uint8_t *product) {
  const size_t size = kt_scalar_bytes(like->purpose);
  const size_t half_bits = size == KT_SCALAR_BYTES ? 261 : 4 * size;
  const size_t top = size - 1 - half_bits / 8;
  const uint8_t one = 1u << half_bits % 8;
  uint8_t factor[KT_SCALAR_BYTES] = {0};
  memcpy(factor + top, ephemeral + 1 + top, size - top);
  factor[top] = one | (factor[top] & (one - 1));

  kt_key_t key;
  kt_error_t error = kt_key_import(&key, like->tile, like->purpose, KT_EXPORTABLE, factor, size);
  if (!error) error = kt_point_multiply(&key, point, point_bytes, product, KT_POINT_BYTES);
  kt_key_erase(&key);
  return error;
}

// The standard's point is (d2 + e * d1) * T, where T = Q2 + f * Q1 is the peer's. This computes
// d2 * T + d1 * (e * T), so that software does no arithmetic on the keys.
kt_error_t kt_ecmqv(const kt_key_and_peer_t *statics, const kt_key_and_peer_t *ephemerals,
                    void *secret, size_t room) {
  const kt_key_t *d1 = statics->key, *d2 = ephemerals->key;
  const kt_purpose_t purpose = d1->purpose;
  const size_t size = kt_scalar_bytes(purpose), bytes = kt_point_bytes(purpose);
  if (purpose < KT_PURPOSE_ECDH_P256 || purpose > KT_PURPOSE_ECDH_SECP256K1 ||
      d2->purpose != purpose) {
    return KT_ERROR_POLICY;
  }
  if (room < size) return KT_ERROR_LENGTH;

  uint8_t t[KT_POINT_BYTES], u[KT_POINT_BYTES];
  const kt_point_t q2 = {d1->tile, purpose, ephemerals->peer, ephemerals->peer_bytes};
  const kt_point_t term = {d1->tile, purpose, u, bytes};
  kt_error_t error = kt_point_check(&q2);
  if (!error) error = scale(d1, q2.data, statics->peer, statics->peer_bytes, t);
  if (!error) error = kt_point_add(&q2, t, bytes, t, sizeof t);
  if (!error) error = kt_pubkey_public(d2, u, sizeof u);
  if (!error) error = scale(d1, u, t, bytes, u);
  if (!error) error = kt_point_multiply(d1, u, bytes, u, sizeof u);
  if (!error) error = kt_point_multiply(d2, t, bytes, t, sizeof t);
  if (!error) error = kt_point_add(&term, t, bytes, t, sizeof t);
  if (!error) memcpy(secret, t + 1, size);
  kt_wipe(t, sizeof t);
  kt_wipe(u, sizeof u);
  return error;
}
