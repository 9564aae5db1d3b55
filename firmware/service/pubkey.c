// The public-key operations.
#include "service.h"

// For an operation without a private key, whose values are a purpose and a path.
static kt_point_t point_of(const call_t *call) {
  return (kt_point_t){tile_by(call->values[1]), call->values[0], BUFFER(0)};
}

kt_error_t pubkey_generate(call_t *call) {
  const kt_point_t like = point_of(call);
  kt_key_t key;
  const kt_error_t error =
      TIMED(call, kt_pubkey_generate(&key, like.tile, like.purpose, call->values[2]));
  return keep_key(call, &key, error);
}

kt_error_t pubkey_public(call_t *call) {
  const kt_key_t *key = key_named(call->values[0]);
  return TIMED(call, kt_pubkey_public(key, BUFFER(0)));
}

kt_error_t pubkey_sign(call_t *call) {
  const kt_key_t *key = key_named(call->values[0]);
  return TIMED(call, kt_pubkey_sign(key, BUFFER(0), BUFFER(1)));
}

kt_error_t pubkey_verify(call_t *call) {
  const kt_point_t signer = point_of(call);
  return TIMED(call, kt_pubkey_verify(&signer, BUFFER(1), BUFFER(2)));
}

kt_error_t ed25519_hashed(call_t *call) {
  const kt_point_t signer = point_of(call);
  return TIMED(call, kt_ed25519_verify_hashed(&signer, BUFFER(1), BUFFER(2)));
}

kt_error_t pubkey_agree(call_t *call) {
  const kt_key_t *key = key_named(call->values[0]);
  return TIMED(call, kt_pubkey_agree(key, BUFFER(0), BUFFER(1)));
}

kt_error_t pubkey_agree_key(call_t *call) {
  const kt_key_t *key = key_named(call->values[0]);
  kt_key_t secret;
  const kt_error_t error =
      TIMED(call, kt_pubkey_agree_key(&secret, call->values[1], call->values[2], key, BUFFER(0)));
  return keep_key(call, &secret, error);
}

kt_error_t point_check(call_t *call) {
  const kt_point_t point = point_of(call);
  return TIMED(call, kt_point_check(&point));
}

kt_error_t point_add(call_t *call) {
  const kt_point_t point = point_of(call);
  return TIMED(call, kt_point_add(&point, BUFFER(1), BUFFER(2)));
}

kt_error_t point_multiply(call_t *call) {
  const kt_key_t *key = key_named(call->values[0]);
  return TIMED(call, kt_point_multiply(key, BUFFER(0), BUFFER(1)));
}

kt_error_t ecdsa_chosen(call_t *call) {
  const kt_key_t *key = key_named(call->values[0]);
  const buffer_t k = call->buffers[1];
  if (k.bytes != kt_scalar_bytes(key->purpose)) return KT_ERROR_LENGTH;
  return TIMED(call, kt_ecdsa_sign_with(key, BUFFER(0), k.data, BUFFER(2)));
}

kt_error_t ecdsa_rfc6979(call_t *call) {
  const kt_key_t *key = key_named(call->values[0]);
  return TIMED(call, kt_ecdsa_sign_deterministic(key, call->values[1], BUFFER(0), BUFFER(1)));
}

kt_error_t ecmqv(call_t *call) {
  const kt_key_and_peer_t statics = {key_named(call->values[0]), BUFFER(0)};
  const kt_key_and_peer_t ephemerals = {key_named(call->values[1]), BUFFER(1)};
  return TIMED(call, kt_ecmqv(&statics, &ephemerals, BUFFER(2)));
}

static kt_ecies_message_t ecies_message(const call_t *call) {
  return (kt_ecies_message_t){BUFFER(1), BUFFER(2), BUFFER(3), BUFFER(4)};
}

kt_error_t ecies_encrypt(call_t *call) {
  const kt_point_t recipient = point_of(call);
  const kt_ecies_message_t message = ecies_message(call);
  size_t written;
  const kt_error_t error = TIMED(call, kt_ecies_encrypt(&recipient, &message, &written));
  call->results[0] = written;
  return error;
}

kt_error_t ecies_decrypt(call_t *call) {
  const kt_key_t *key = key_named(call->values[0]);
  const kt_ecies_message_t message = ecies_message(call);
  size_t written;
  const kt_error_t error = TIMED(call, kt_ecies_decrypt(key, &message, &written));
  call->results[0] = written;
  return error;
}
