// The operations of ML-KEM and ML-DSA.
#include "service.h"

enum { kNonceBytes = 32 };

// A key in buffer 0, whose purpose and path are the first values.
static kt_lattice_key_t long_key(const call_t *call) {
  return (kt_lattice_key_t){tile_by(call->values[1]), call->values[0], BUFFER(0), NULL};
}

// That, or without the buffer the seed whose handle is the first value.
static kt_lattice_key_t private_key(const call_t *call) {
  return call->buffers[0].bytes ? long_key(call) : kt_lattice_seed(key_named(call->values[0]));
}

static kt_mldsa_message_t message_of(const call_t *call) {
  return (kt_mldsa_message_t){BUFFER(1), BUFFER(2), call->values[2], call->values[3]};
}

kt_error_t lattice_public(call_t *call) {
  const kt_key_t *seed = key_named(call->values[0]);
  if (!call->buffers[1].bytes) return TIMED(call, kt_lattice_public(seed, BUFFER(0)));
  return TIMED(call, kt_lattice_expand(seed, BUFFER(0), BUFFER(1)));
}

kt_error_t mlkem_encapsulate(call_t *call) {
  const kt_lattice_key_t peer = long_key(call);
  const buffer_t secret = call->buffers[2], m = call->buffers[3];
  if (secret.bytes != KT_MLKEM_SECRET_BYTES) return KT_ERROR_LENGTH;
  if (!m.bytes) return TIMED(call, kt_mlkem_encapsulate(&peer, BUFFER(1), secret.data));
  if (m.bytes != kNonceBytes) return KT_ERROR_LENGTH;
  return TIMED(call, kt_mlkem_encapsulate_with(&peer, m.data, BUFFER(1), secret.data));
}

kt_error_t mlkem_encapsulate_key(call_t *call) {
  const kt_lattice_key_t peer = long_key(call);
  kt_key_t secret;
  const kt_error_t error = TIMED(
      call, kt_mlkem_encapsulate_key(&secret, call->values[2], call->values[3], &peer, BUFFER(1)));
  return keep_key(call, &secret, error);
}

kt_error_t mlkem_decapsulate(call_t *call) {
  const kt_lattice_key_t key = private_key(call);
  const buffer_t secret = call->buffers[2];
  if (secret.bytes != KT_MLKEM_SECRET_BYTES) return KT_ERROR_LENGTH;
  return TIMED(call, kt_mlkem_decapsulate(&key, BUFFER(1), secret.data));
}

kt_error_t mlkem_decapsulate_key(call_t *call) {
  const kt_lattice_key_t key = private_key(call);
  kt_key_t secret;
  const kt_error_t error = TIMED(
      call, kt_mlkem_decapsulate_key(&secret, call->values[2], call->values[3], &key, BUFFER(1)));
  return keep_key(call, &secret, error);
}

kt_error_t mldsa_sign(call_t *call) {
  const kt_lattice_key_t key = private_key(call);
  const kt_mldsa_message_t message = message_of(call);
  return TIMED(call, kt_mldsa_sign(&key, &message, BUFFER(3)));
}

kt_error_t mldsa_chosen(call_t *call) {
  const kt_lattice_key_t key = private_key(call);
  const kt_mldsa_message_t message = message_of(call);
  const buffer_t rnd = call->buffers[4];
  if (rnd.bytes && rnd.bytes != kNonceBytes) return KT_ERROR_LENGTH;
  return TIMED(call, kt_mldsa_sign_with(&key, &message, rnd.data, BUFFER(3)));
}

kt_error_t mldsa_verify(call_t *call) {
  const kt_lattice_key_t signer = long_key(call);
  const kt_mldsa_message_t message = message_of(call);
  return TIMED(call, kt_mldsa_verify(&signer, &message, BUFFER(3)));
}
