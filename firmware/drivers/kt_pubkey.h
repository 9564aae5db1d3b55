// Elliptic curves: keys, signatures and key agreement. A purpose names the curve and the use.
//
// Every number is a byte string as its standard has it. On the Weierstrass curves that is SEC 1:
// a scalar is big-endian, a signature is r and then s, and a point is uncompressed, though an input
// may be compressed. Any alignment will do. An output is written only if the call succeeds, and
// needs `room` for its length. A call with a private key needs one more empty slot, for a nonce.
#pragma once

#include "kt_key.h"

// The longest of each, which is P-521's.
#define KT_SCALAR_BYTES 66
#define KT_POINT_BYTES (1 + 2 * KT_SCALAR_BYTES)
#define KT_SIGNATURE_BYTES (2 * KT_SCALAR_BYTES)

// A public key. Each call validates it, and refuses a bad one with KT_ERROR_POINT.
typedef struct {
  kt_tile_t tile;
  kt_purpose_t purpose;
  const void *data;
  size_t bytes;
} kt_point_t;

// The length of a private key or an agreed secret, and half that of a signature. Zero if the
// purpose has no curve.
size_t kt_scalar_bytes(kt_purpose_t purpose);

// The length of a public key that is not compressed.
size_t kt_point_bytes(kt_purpose_t purpose);

// Makes a private key in a slot. kt_key_import() takes one that exists.
kt_error_t kt_pubkey_generate(kt_key_t *key, kt_tile_t tile, kt_purpose_t purpose,
                              kt_protection_t protection);

kt_error_t kt_pubkey_public(const kt_key_t *key, void *point, size_t room);

// ECDSA signs a digest of 1 to 64 bytes, with a random k. Ed25519 signs a whole message. It reads
// that twice, and gives KT_ERROR_CHANGED if the two differ.
kt_error_t kt_pubkey_sign(const kt_key_t *key, const void *message, size_t bytes, void *signature,
                          size_t room);

// Returns KT_OK or KT_ERROR_SIGNATURE, unless the arguments are at fault.
kt_error_t kt_pubkey_verify(const kt_point_t *signer, const void *message, size_t bytes,
                            const void *signature, size_t signature_bytes);

// The same from SHA-512 of the signature's first half, the public key and the message. Compute that
// yourself: a digest that someone else gives you proves nothing. kt_ed25519_verify() does both.
kt_error_t kt_ed25519_verify_hashed(const kt_point_t *signer, const void *digest, size_t bytes,
                                    const void *signature, size_t signature_bytes);

// ECDH or X25519. The secret becomes a key, which must be protected if `key` is.
kt_error_t kt_pubkey_agree_key(kt_key_t *secret, kt_purpose_t purpose, kt_protection_t protection,
                               const kt_key_t *key, const void *peer, size_t peer_bytes);

// The same into memory, for an exportable key.
kt_error_t kt_pubkey_agree(const kt_key_t *key, const void *peer, size_t peer_bytes, void *secret,
                           size_t room);

// On every curve but X25519's, where any 32 bytes are a public key.
kt_error_t kt_point_check(const kt_point_t *point);

// The rest is for the Weierstrass curves. The point at infinity, given or computed, is
// KT_ERROR_POINT.

// To double a point, add it to itself.
kt_error_t kt_point_add(const kt_point_t *point, const void *other, size_t other_bytes, void *sum,
                        size_t room);

// The scalar is an exportable key.
kt_error_t kt_point_multiply(const kt_key_t *scalar, const void *point, size_t point_bytes,
                             void *product, size_t room);

// ECDSA with the caller's k, for an exportable key. Whoever learns k, or sees it serve twice, can
// compute the key. KT_ERROR_RANGE asks for another k.
kt_error_t kt_ecdsa_sign_with(const kt_key_t *key, const void *digest, size_t bytes, const void *k,
                              void *signature, size_t room);

// The scalar that ECDSA takes a digest for.
kt_error_t kt_ecdsa_reduce(kt_tile_t tile, kt_purpose_t purpose, const void *digest, size_t bytes,
                           void *scalar, size_t room);
