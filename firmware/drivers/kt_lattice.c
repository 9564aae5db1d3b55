#include "kt_lattice.h"

#include <string.h>

#include "kt_hash.h"
#include "kt_nonce.h"

// As in kt_engine_pkg.sv and kt_lattice_pkg.sv.
enum { kSignature = 2, kLongKey = 3, kCiphertext = 4, kPrefix = 4, kMessage = 5 };
enum { kSecret, kPublic };
enum { kNonceBytes = 32, kOidBytes = 11 };

// Signing moves no data between its attempts, and the compact engine may make 2,048 of them.
static const uint32_t kPatience = 1u << 24;

kt_lattice_sizes_t kt_lattice_sizes(kt_purpose_t purpose) {
  switch (purpose) {
    case KT_PURPOSE_ML_KEM_512: return (kt_lattice_sizes_t){64, 800, 1632, 768};
    case KT_PURPOSE_ML_KEM_768: return (kt_lattice_sizes_t){64, 1184, 2400, 1088};
    case KT_PURPOSE_ML_KEM_1024: return (kt_lattice_sizes_t){64, 1568, 3168, 1568};
    case KT_PURPOSE_ML_DSA_44: return (kt_lattice_sizes_t){32, 1312, 2560, 2420};
    case KT_PURPOSE_ML_DSA_65: return (kt_lattice_sizes_t){32, 1952, 4032, 3309};
    case KT_PURPOSE_ML_DSA_87: return (kt_lattice_sizes_t){32, 2592, 4896, 4627};
    default: return (kt_lattice_sizes_t){0};
  }
}

// Runs a job that lacks only its key.
static kt_error_t run(const kt_lattice_key_t *key, kt_lattice_action_t action, kt_job_t *job) {
  if (!kt_lattice_sizes(key->purpose).seed) {
    return !key->seed ? KT_ERROR_UNSUPPORTED : key->purpose ? KT_ERROR_POLICY : KT_ERROR_SLOT;
  }
  job->command = kt_job_command(key->tile, key->purpose, action);
  if (key->seed) job->command |= key->seed->command;
  job->in[kLongKey] = kt_operand(key->data, key->bytes);
  job->patience = kPatience;
  return kt_job_run(kt_engine_base(key->tile, KT_ENGINE_LATTICE), *job);
}

static kt_error_t run_with_nonce(const kt_lattice_key_t *key, kt_lattice_action_t action,
                                 kt_job_t *job) {
  kt_key_t nonce;
  const kt_error_t error = kt_nonce_draw(&nonce, key->tile, job, kNonceBytes);
  return kt_nonce_settle(&nonce, error ? error : run(key, action, job));
}

static kt_error_t run_into_slot(kt_key_t *secret, kt_purpose_t purpose, kt_protection_t protection,
                                const kt_lattice_key_t *key, kt_lattice_action_t action,
                                kt_job_t *job) {
  const kt_error_t error =
      kt_key_prepare(secret, key->tile, purpose, protection, KT_MLKEM_SECRET_BYTES);
  if (error) return error;
  job->out[kSecret] = (kt_operand_t){.bytes = KT_MLKEM_SECRET_BYTES, .place = KT_PLACE_SLOT};
  job->slots |= kt_key_as_sink(secret);
  return run(key, action, job);
}

static kt_operand_t result(const kt_lattice_key_t *key, void *data, size_t room) {
  return kt_output(data, room, kt_lattice_sizes(key->purpose).result);
}

kt_error_t kt_lattice_generate(kt_key_t *seed, kt_tile_t tile, kt_purpose_t purpose,
                               kt_protection_t protection) {
  const size_t bytes = kt_lattice_sizes(purpose).seed;
  seed->tile = tile;
  if (!bytes) return kt_key_settle(seed, KT_ERROR_UNSUPPORTED);
  return kt_key_generate(seed, tile, purpose, protection, bytes);
}

static kt_error_t key_pair(const kt_key_t *seed, void *public_key, size_t room,
                           kt_operand_t expanded) {
  const kt_lattice_key_t key = kt_lattice_seed(seed);
  const size_t bytes = kt_lattice_sizes(seed->purpose).public_key;
  kt_job_t job = {.out = {[kSecret] = expanded, [kPublic] = kt_output(public_key, room, bytes)}};
  return run(&key, KT_LATTICE_ACTION_KEY_PAIR, &job);
}

kt_error_t kt_lattice_public(const kt_key_t *seed, void *public_key, size_t room) {
  return key_pair(seed, public_key, room, kt_operand(NULL, 0));
}

kt_error_t kt_lattice_expand(const kt_key_t *seed, void *public_key, size_t public_room,
                             void *expanded_key, size_t expanded_room) {
  const size_t bytes = kt_lattice_sizes(seed->purpose).expanded_key;
  if (expanded_room < bytes) return KT_ERROR_LENGTH;
  return key_pair(seed, public_key, public_room, kt_operand(expanded_key, bytes));
}

kt_error_t kt_mlkem_encapsulate(const kt_lattice_key_t *peer, void *ciphertext, size_t room,
                                uint8_t secret[KT_MLKEM_SECRET_BYTES]) {
  kt_job_t job = {
      .out = {kt_operand(secret, KT_MLKEM_SECRET_BYTES), result(peer, ciphertext, room)}};
  return run_with_nonce(peer, KT_LATTICE_ACTION_ENCAPSULATE, &job);
}

kt_error_t kt_mlkem_encapsulate_key(kt_key_t *secret, kt_purpose_t purpose,
                                    kt_protection_t protection, const kt_lattice_key_t *peer,
                                    void *ciphertext, size_t room) {
  kt_job_t job = {.out[kPublic] = result(peer, ciphertext, room)};
  kt_key_t nonce;
  kt_error_t error = kt_nonce_draw(&nonce, peer->tile, &job, kNonceBytes);
  secret->tile = peer->tile;
  if (!error) {
    error = run_into_slot(secret, purpose, protection, peer, KT_LATTICE_ACTION_ENCAPSULATE, &job);
  }
  return kt_key_settle(secret, kt_nonce_settle(&nonce, error));
}

kt_error_t kt_mlkem_encapsulate_with(const kt_lattice_key_t *peer, const uint8_t m[32],
                                     void *ciphertext, size_t room,
                                     uint8_t secret[KT_MLKEM_SECRET_BYTES]) {
  kt_job_t job = {
      .in[KT_IN_NONCE] = kt_operand(m, kNonceBytes),
      .out = {kt_operand(secret, KT_MLKEM_SECRET_BYTES), result(peer, ciphertext, room)},
  };
  return run(peer, KT_LATTICE_ACTION_ENCAPSULATE, &job);
}

kt_error_t kt_mlkem_decapsulate(const kt_lattice_key_t *key, const void *ciphertext, size_t bytes,
                                uint8_t secret[KT_MLKEM_SECRET_BYTES]) {
  kt_job_t job = {
      .in[kCiphertext] = kt_operand(ciphertext, bytes),
      .out[kSecret] = kt_operand(secret, KT_MLKEM_SECRET_BYTES),
  };
  return run(key, KT_LATTICE_ACTION_DECAPSULATE, &job);
}

kt_error_t kt_mlkem_decapsulate_key(kt_key_t *secret, kt_purpose_t purpose,
                                    kt_protection_t protection, const kt_lattice_key_t *key,
                                    const void *ciphertext, size_t bytes) {
  kt_job_t job = {.in[kCiphertext] = kt_operand(ciphertext, bytes)};
  return kt_key_settle(
      secret, run_into_slot(secret, purpose, protection, key, KT_LATTICE_ACTION_DECAPSULATE, &job));
}

typedef uint8_t prefix_t[2 + KT_MLDSA_CONTEXT_BYTES + kOidBytes];

// Gives a job its message, and what M' has before it (FIPS 204, Algorithms 2 and 4).
static kt_error_t format(kt_job_t *job, const kt_mldsa_message_t *message, prefix_t prefix) {
  job->in[kMessage] = kt_operand(message->data, message->bytes);
  if (message->form == KT_MLDSA_FORM_MU || message->form == KT_MLDSA_FORM_FORMATTED) {
    return message->context_bytes ? KT_ERROR_LENGTH : KT_OK;
  }
  if (message->context_bytes > KT_MLDSA_CONTEXT_BYTES) return KT_ERROR_LENGTH;

  size_t bytes = 2 + message->context_bytes;
  prefix[0] = message->form == KT_MLDSA_FORM_PREHASHED;
  prefix[1] = message->context_bytes;
  if (message->context_bytes) memcpy(prefix + 2, message->context, message->context_bytes);
  if (message->form != KT_MLDSA_FORM_PURE) {
    const size_t digest_bytes = kt_hash_digest_bytes(message->hash);
    if (message->form != KT_MLDSA_FORM_PREHASHED || !digest_bytes) return KT_ERROR_UNSUPPORTED;
    if (message->bytes != digest_bytes) return KT_ERROR_LENGTH;

    // The hash's object identifier in DER: 2.16.840.1.101.3.4.2, and its number in NIST's list.
    static const uint8_t kNumbers[] = {4, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12};
    memcpy(prefix + bytes, "\x06\x09\x60\x86\x48\x01\x65\x03\x04\x02", kOidBytes - 1);
    bytes += kOidBytes;
    prefix[bytes - 1] = kNumbers[message->hash];
  }
  job->in[kPrefix] = kt_operand(prefix, bytes);
  return KT_OK;
}

static kt_lattice_action_t signing(const kt_mldsa_message_t *message) {
  return message->form == KT_MLDSA_FORM_MU ? KT_LATTICE_ACTION_SIGN_MU : KT_LATTICE_ACTION_SIGN;
}

kt_error_t kt_mldsa_sign(const kt_lattice_key_t *key, const kt_mldsa_message_t *message,
                         void *signature, size_t room) {
  kt_job_t job = {.out[kPublic] = result(key, signature, room)};
  prefix_t prefix;
  const kt_error_t error = format(&job, message, prefix);
  return error ? error : run_with_nonce(key, signing(message), &job);
}

kt_error_t kt_mldsa_sign_with(const kt_lattice_key_t *key, const kt_mldsa_message_t *message,
                              const uint8_t rnd[32], void *signature, size_t room) {
  kt_job_t job = {
      .in[KT_IN_NONCE] = kt_operand(rnd, rnd ? kNonceBytes : 0),
      .out[kPublic] = result(key, signature, room),
  };
  prefix_t prefix;
  const kt_error_t error = format(&job, message, prefix);
  return error ? error : run(key, signing(message), &job);
}

kt_error_t kt_mldsa_verify(const kt_lattice_key_t *signer, const kt_mldsa_message_t *message,
                           const void *signature, size_t signature_bytes) {
  kt_job_t job = {.in[kSignature] = kt_operand(signature, signature_bytes)};
  prefix_t prefix;
  const kt_error_t error = format(&job, message, prefix);
  const bool mu = message->form == KT_MLDSA_FORM_MU;
  if (error) return error;
  return run(signer, mu ? KT_LATTICE_ACTION_VERIFY_MU : KT_LATTICE_ACTION_VERIFY, &job);
}
