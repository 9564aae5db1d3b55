#include <string.h>

#include "kt_schemes.h"

enum { kMostDigestBytes = 64 };

// A candidate fails once in 2^32 at worst. After this many, it is the key that is out of range.
enum { kTries = 8 };

// The generator of 3.2. Its message is V, a separator, the key and the digest, without gaps.
typedef struct {
  kt_tile_t tile;
  kt_hash_t hash;
  size_t bytes;
  kt_error_t error;  // The first. No step runs after it.
  uint8_t k[kMostDigestBytes];
  uint8_t message[kMostDigestBytes + 1 + 2 * KT_SCALAR_BYTES];
} generator_t;

static void mac(generator_t *g, size_t message_bytes, uint8_t *tag) {
  if (g->error) return;
  g->error =
      kt_hmac_with(g->tile, g->k, g->bytes, g->hash, g->message, message_bytes, tag, g->bytes);
}

static void next_v(generator_t *g) {
  mac(g, g->bytes, g->message);
}

static void update(generator_t *g, uint8_t separator, size_t seed_bytes) {
  g->message[g->bytes] = separator;
  mac(g, g->bytes + 1 + seed_bytes, g->k);
  next_v(g);
}

// The generator's leftmost bits, as many as the order has. For P-521 they are not whole bytes.
static void candidate(generator_t *g, uint8_t *k, size_t size) {
  const unsigned spare_bits = size == KT_SCALAR_BYTES ? 7 : 0;
  uint32_t window = 0;
  for (size_t i = 0; i < size; i++) {
    if (i % g->bytes == 0) next_v(g);
    window = window << 8 | g->message[i % g->bytes];
    k[i] = (uint8_t)(window >> spare_bits);
  }
}

kt_error_t kt_ecdsa_sign_deterministic(const kt_key_t *key, kt_hash_t hash, const void *digest,
                                       size_t bytes, void *signature, size_t room) {
  if (bytes == 0 || bytes != kt_hash_digest_bytes(hash)) return KT_ERROR_LENGTH;
  const size_t size = kt_scalar_bytes(key->purpose);
  generator_t g = {.tile = key->tile, .hash = hash, .bytes = bytes};
  uint8_t *const seed = g.message + bytes + 1;
  memset(g.message, 1, bytes);
  g.error = kt_key_export(key, seed, KT_SCALAR_BYTES);
  if (!g.error)
    g.error = kt_ecdsa_reduce(key->tile, key->purpose, digest, bytes, seed + size, size);
  update(&g, 0, 2 * size);
  update(&g, 1, 2 * size);

  uint8_t k[KT_SCALAR_BYTES];
  kt_error_t error = KT_ERROR_RANGE;
  for (int tries = 0; tries < kTries && error == KT_ERROR_RANGE; tries++) {
    if (tries) update(&g, 0, 0);
    candidate(&g, k, size);
    error = g.error ? g.error : kt_ecdsa_sign_with(key, digest, bytes, k, signature, room);
  }
  kt_wipe(&g, sizeof g);
  kt_wipe(k, sizeof k);
  return error;
}
