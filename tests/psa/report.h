// Prints what PSA calls return, so that two implementations' runs can be compared.
#pragma once

#include <stdio.h>
#include <string.h>

#include "psa/crypto.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define STATUS(call) report(__func__, __LINE__, call, NULL, 0)

// For a call that writes `out` and `written`. They count only if it succeeds.
#define OUTPUT(call)                                               \
  do {                                                             \
    const psa_status_t status = call;                              \
    report(__func__, __LINE__, status, out, status ? 0 : written); \
  } while (0)
#define INTO_OUT out, sizeof out, &written

static uint8_t text[1200], out[1200];
static size_t written;

// Long output is shown by its FNV-1a hash, since the UART is slow.
static inline void report(const char *function, int line, psa_status_t status, const uint8_t *data,
                          size_t bytes) {
  uint32_t hash = 0x811c9dc5;
  for (size_t i = 0; i < bytes; i++) hash = (hash ^ data[i]) * 0x01000193;
  printf(bytes ? "%s:%d %d %u %x\n" : "%s:%d %d\n", function, line, (int)status, (unsigned)bytes,
         (unsigned)hash);
}

static inline void fill_text(void) {
  for (size_t i = 0; i < sizeof text; i++) text[i] = (uint8_t)(i * 167 + i / 256 + 13);
}

static inline psa_key_attributes_t policy(psa_key_type_t type, size_t bits, psa_key_usage_t usage,
                                          psa_algorithm_t alg) {
  psa_key_attributes_t attributes = PSA_KEY_ATTRIBUTES_INIT;
  psa_set_key_type(&attributes, type);
  psa_set_key_bits(&attributes, bits);
  psa_set_key_usage_flags(&attributes, usage);
  psa_set_key_algorithm(&attributes, alg);
  return attributes;
}

static inline psa_key_id_t import(psa_key_type_t type, psa_key_usage_t usage, psa_algorithm_t alg,
                                  const uint8_t *data, size_t bytes) {
  const psa_key_attributes_t attributes = policy(type, 0, usage, alg);
  psa_key_id_t key;
  const psa_status_t status = psa_import_key(&attributes, data, bytes, &key);
  if (status) STATUS(status);
  return key;
}

enum {
  kCrypt = PSA_KEY_USAGE_ENCRYPT | PSA_KEY_USAGE_DECRYPT,
  kSign = PSA_KEY_USAGE_SIGN_HASH | PSA_KEY_USAGE_VERIFY_HASH,
  kDerive = PSA_KEY_USAGE_DERIVE,
  kExport = PSA_KEY_USAGE_EXPORT,
};
