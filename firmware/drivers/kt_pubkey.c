#include "kt_pubkey.h"

#include "kt_nonce.h"

// As in kt_engine_pkg.sv and kt_pubkey_pkg.sv.
enum { kFirst = 3, kSecond, kThird };
enum { kSecret, kPublic };

// The compact engine moves no data for over a million cycles while it verifies on P-521.
static const uint32_t kPatience = 1u << 22;

size_t kt_scalar_bytes(kt_purpose_t purpose) {
  switch (purpose) {
    case KT_PURPOSE_ECDSA_P384:
    case KT_PURPOSE_ECDH_P384: return 48;
    case KT_PURPOSE_ECDSA_P521:
    case KT_PURPOSE_ECDH_P521: return 66;
    default: return purpose >= KT_PURPOSE_ECDSA_P256 && purpose <= KT_PURPOSE_ED25519 ? 32 : 0;
  }
}

static bool is_25519(kt_purpose_t purpose) {
  return purpose == KT_PURPOSE_X25519 || purpose == KT_PURPOSE_ED25519;
}

size_t kt_point_bytes(kt_purpose_t purpose) {
  const size_t bytes = kt_scalar_bytes(purpose);
  return bytes && !is_25519(purpose) ? 1 + 2 * bytes : bytes;
}

static kt_error_t run(kt_tile_t tile, kt_purpose_t purpose, kt_pubkey_action_t action,
                      kt_job_t *job) {
  if (!kt_scalar_bytes(purpose)) return KT_ERROR_UNSUPPORTED;
  job->command |= kt_job_command(tile, purpose, action);
  job->patience = kPatience;
  return kt_job_run(kt_engine_base(tile, KT_ENGINE_PUBKEY), *job);
}

// A key that a job makes.
typedef struct {
  kt_key_t *key;
  kt_purpose_t purpose;
  kt_protection_t protection;
} sink_t;

static kt_error_t run_with_nonce(kt_tile_t tile, kt_purpose_t purpose, kt_pubkey_action_t action,
                                 kt_job_t *job, size_t nonce_bytes, const sink_t *sink) {
  kt_key_t nonce;
  kt_error_t error = kt_nonce_draw(&nonce, tile, job, nonce_bytes);
  if (!error && sink) {
    const size_t bytes = kt_scalar_bytes(purpose);
    error = kt_key_prepare(sink->key, tile, sink->purpose, sink->protection, bytes);
    job->out[kSecret] = (kt_operand_t){.bytes = bytes, .place = KT_PLACE_SLOT};
    job->slots |= kt_key_as_sink(sink->key);
  }
  return kt_nonce_settle(&nonce, error ? error : run(tile, purpose, action, job));
}

static kt_error_t run_with_key(const kt_key_t *key, kt_pubkey_action_t action, kt_job_t *job,
                               const sink_t *sink) {
  if (!kt_scalar_bytes(key->purpose)) return key->purpose ? KT_ERROR_POLICY : KT_ERROR_SLOT;
  const bool needs_k = action == KT_PUBKEY_ACTION_SIGN && !is_25519(key->purpose);
  const size_t nonce_bytes = KT_PUBKEY_NONCE_BLIND + (needs_k ? KT_PUBKEY_NONCE_SCALAR : 0);
  job->command = key->command;
  return run_with_nonce(key->tile, key->purpose, action, job, nonce_bytes, sink);
}

kt_error_t kt_pubkey_generate(kt_key_t *key, kt_tile_t tile, kt_purpose_t purpose,
                              kt_protection_t protection) {
  if (is_25519(purpose)) return kt_key_generate(key, tile, purpose, protection, 32);
  key->tile = tile;
  if (!kt_scalar_bytes(purpose)) return kt_key_settle(key, KT_ERROR_UNSUPPORTED);
  const sink_t sink = {key, purpose, protection};
  return kt_key_settle(key, run_with_nonce(tile, purpose, KT_PUBKEY_ACTION_GENERATE, &(kt_job_t){0},
                                           KT_PUBKEY_NONCE_SCALAR, &sink));
}

kt_error_t kt_pubkey_public(const kt_key_t *key, void *point, size_t room) {
  kt_job_t job = {.out[kPublic] = kt_output(point, room, kt_point_bytes(key->purpose))};
  return run_with_key(key, KT_PUBKEY_ACTION_PUBLIC_KEY, &job, NULL);
}

static kt_error_t sign(const kt_key_t *key, kt_operand_t first, kt_operand_t second,
                       void *signature, size_t room) {
  kt_job_t job = {
      .in = {[kFirst] = first, [kSecond] = second},
      .out[kPublic] = kt_output(signature, room, 2 * kt_scalar_bytes(key->purpose)),
  };
  return run_with_key(key, KT_PUBKEY_ACTION_SIGN, &job, NULL);
}

kt_error_t kt_pubkey_sign(const kt_key_t *key, const void *message, size_t bytes, void *signature,
                          size_t room) {
  const kt_operand_t again = kt_operand(message, is_25519(key->purpose) ? bytes : 0);
  return sign(key, kt_operand(message, bytes), again, signature, room);
}

kt_error_t kt_ecdsa_sign_with(const kt_key_t *key, const void *digest, size_t bytes, const void *k,
                              void *signature, size_t room) {
  if (is_25519(key->purpose)) return KT_ERROR_POLICY;
  return sign(key, kt_operand(digest, bytes), kt_operand(k, kt_scalar_bytes(key->purpose)),
              signature, room);
}

static kt_error_t verify(const kt_point_t *signer, kt_pubkey_action_t action, const void *message,
                         size_t bytes, const void *signature, size_t signature_bytes) {
  const size_t half = kt_scalar_bytes(signer->purpose);
  if (half && signature_bytes != 2 * half) return KT_ERROR_SIGNATURE;
  kt_job_t job = {.in = {[kFirst] = kt_operand(signer->data, signer->bytes),
                         [kSecond] = kt_operand(signature, signature_bytes),
                         [kThird] = kt_operand(message, bytes)}};
  return run(signer->tile, signer->purpose, action, &job);
}

kt_error_t kt_pubkey_verify(const kt_point_t *signer, const void *message, size_t bytes,
                            const void *signature, size_t signature_bytes) {
  return verify(signer, KT_PUBKEY_ACTION_VERIFY, message, bytes, signature, signature_bytes);
}

kt_error_t kt_ed25519_verify_hashed(const kt_point_t *signer, const void *digest, size_t bytes,
                                    const void *signature, size_t signature_bytes) {
  return verify(signer, KT_PUBKEY_ACTION_VERIFY_HASHED, digest, bytes, signature, signature_bytes);
}

kt_error_t kt_pubkey_agree_key(kt_key_t *secret, kt_purpose_t purpose, kt_protection_t protection,
                               const kt_key_t *key, const void *peer, size_t peer_bytes) {
  const sink_t sink = {secret, purpose, protection};
  kt_job_t job = {.in[kFirst] = kt_operand(peer, peer_bytes)};
  secret->tile = key->tile;
  return kt_key_settle(secret, run_with_key(key, KT_PUBKEY_ACTION_AGREE, &job, &sink));
}

kt_error_t kt_pubkey_agree(const kt_key_t *key, const void *peer, size_t peer_bytes, void *secret,
                           size_t room) {
  kt_job_t job = {
      .in[kFirst] = kt_operand(peer, peer_bytes),
      .out[kSecret] = kt_output(secret, room, kt_scalar_bytes(key->purpose)),
  };
  return run_with_key(key, KT_PUBKEY_ACTION_AGREE, &job, NULL);
}

kt_error_t kt_point_check(const kt_point_t *point) {
  kt_job_t job = {.in[kFirst] = kt_operand(point->data, point->bytes)};
  return run(point->tile, point->purpose, KT_PUBKEY_ACTION_CHECK, &job);
}

kt_error_t kt_point_add(const kt_point_t *point, const void *other, size_t other_bytes, void *sum,
                        size_t room) {
  kt_job_t job = {
      .in = {[kFirst] = kt_operand(point->data, point->bytes),
             [kSecond] = kt_operand(other, other_bytes)},
      .out[kPublic] = kt_output(sum, room, kt_point_bytes(point->purpose)),
  };
  return run(point->tile, point->purpose, KT_PUBKEY_ACTION_ADD, &job);
}

kt_error_t kt_point_multiply(const kt_key_t *scalar, const void *point, size_t point_bytes,
                             void *product, size_t room) {
  kt_job_t job = {
      .in[kFirst] = kt_operand(point, point_bytes),
      .out[kPublic] = kt_output(product, room, kt_point_bytes(scalar->purpose)),
  };
  return run_with_key(scalar, KT_PUBKEY_ACTION_MULTIPLY, &job, NULL);
}

kt_error_t kt_ecdsa_reduce(kt_tile_t tile, kt_purpose_t purpose, const void *digest, size_t bytes,
                           void *scalar, size_t room) {
  kt_job_t job = {
      .in[kFirst] = kt_operand(digest, bytes),
      .out[kPublic] = kt_output(scalar, room, kt_scalar_bytes(purpose)),
  };
  return run(tile, purpose, KT_PUBKEY_ACTION_REDUCE, &job);
}
