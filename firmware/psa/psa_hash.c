// Hashes.
#include "kt_psa.h"

KT_INLINE psa_status_t function_of(psa_algorithm_t alg, kt_hash_t *hash) {
  if (!PSA_ALG_IS_HASH(alg)) return PSA_ERROR_INVALID_ARGUMENT;
  if (alg == PSA_ALG_SHAKE256_512) {
    *hash = KT_HASH_SHAKE256;
    return PSA_SUCCESS;
  }
  return alg == PSA_ALG_GET_HASH(alg) ? kt_psa_hash_of(alg, hash) : PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t psa_hash_compute(psa_algorithm_t alg, const uint8_t *input, size_t bytes,
                              uint8_t *digest, size_t room, size_t *written) {
  *written = 0;
  kt_hash_t hash;
  TRY(function_of(alg, &hash));
  const size_t length = kt_psa_digest_bytes(hash);
  if (room < length) return PSA_ERROR_BUFFER_TOO_SMALL;
  TRY(kt_psa_status(kt_hash(kt_psa_tile, hash, input, bytes, digest, length)));
  *written = length;
  return PSA_SUCCESS;
}

psa_status_t psa_hash_compare(psa_algorithm_t alg, const uint8_t *input, size_t bytes,
                              const uint8_t *digest, size_t digest_bytes) {
  uint8_t right[PSA_HASH_MAX_SIZE];
  size_t length;
  psa_status_t status = psa_hash_compute(alg, input, bytes, right, sizeof right, &length);
  if (!status)
    status = length == digest_bytes ? kt_psa_compare(right, digest, length)
                                    : PSA_ERROR_INVALID_SIGNATURE;
  kt_wipe(right, sizeof right);
  return status;
}

psa_status_t psa_hash_abort(psa_hash_operation_t *operation) {
  if (operation->bytes) kt_hash_abort(&operation->stream);
  operation->bytes = 0;
  return PSA_SUCCESS;
}

static psa_status_t end(psa_hash_operation_t *operation, psa_status_t status) {
  psa_hash_abort(operation);
  return status;
}

psa_status_t psa_hash_setup(psa_hash_operation_t *operation, psa_algorithm_t alg) {
  if (operation->bytes) return end(operation, PSA_ERROR_BAD_STATE);
  kt_hash_t hash;
  TRY(function_of(alg, &hash));
  TRY(kt_psa_status(kt_hash_start(&operation->stream, kt_psa_tile, hash)));
  operation->bytes = kt_hash_digest_bytes(hash);
  return PSA_SUCCESS;
}

psa_status_t psa_hash_update(psa_hash_operation_t *operation, const uint8_t *input, size_t bytes) {
  if (!operation->bytes) return PSA_ERROR_BAD_STATE;
  const kt_error_t error = kt_hash_update(&operation->stream, input, bytes);
  return error ? end(operation, kt_psa_failure(error)) : PSA_SUCCESS;
}

psa_status_t psa_hash_finish(psa_hash_operation_t *operation, uint8_t *digest, size_t room,
                             size_t *written) {
  *written = 0;
  if (!operation->bytes) return PSA_ERROR_BAD_STATE;
  if (room < operation->bytes) return end(operation, PSA_ERROR_BUFFER_TOO_SMALL);
  const kt_error_t error = kt_hash_finish(&operation->stream, digest, operation->bytes);
  if (!error) *written = operation->bytes;
  return end(operation, kt_psa_status(error));
}

psa_status_t psa_hash_verify(psa_hash_operation_t *operation, const uint8_t *digest,
                             size_t digest_bytes) {
  if (!operation->bytes) return PSA_ERROR_BAD_STATE;
  if (digest_bytes != operation->bytes) return end(operation, PSA_ERROR_INVALID_SIGNATURE);
  return end(operation, kt_psa_status(kt_hash_verify(&operation->stream, digest, digest_bytes)));
}

psa_status_t psa_hash_clone(const psa_hash_operation_t *source, psa_hash_operation_t *target) {
  if (!source->bytes || target->bytes) return PSA_ERROR_BAD_STATE;
  *target = *source;
  return PSA_SUCCESS;
}
