// The modes of SP 800-38A to 38E, on a little-endian core.
#include <string.h>

#include "kt_aes_software.h"

typedef union {
  uint32_t words[4];
  uint8_t bytes[16];
} block_t;

typedef kt_aes_software_key_t key_t;

static size_t at_most_a_block(size_t bytes) {
  return bytes < 16 ? bytes : 16;
}

// The block at `offset`, padded with zeros.
static block_t load(const void *data, size_t offset, size_t bytes) {
  block_t block = {0};
  memcpy(&block, (const uint8_t *)data + offset, at_most_a_block(bytes - offset));
  return block;
}

static void store(const kt_aes_message_t *message, size_t offset, block_t block) {
  memcpy((uint8_t *)message->output + offset, &block, at_most_a_block(message->bytes - offset));
}

static block_t add(block_t left, block_t right) {
  for (int i = 0; i < 4; i++) left.words[i] ^= right.words[i];
  return left;
}

static block_t cipher(const key_t *key, bool decrypt, block_t block) {
  (decrypt ? key->kernel->decrypt : key->kernel->encrypt)(&key->data, block.words, block.words);
  return block;
}

static void increment(block_t *counter, int bytes) {
  for (int i = 15; i >= 16 - bytes && ++counter->bytes[i] == 0; i--) continue;
}

static void add_key_stream(const key_t *key, const kt_aes_message_t *message, block_t counter,
                           int counter_bytes) {
  for (size_t at = 0; at < message->bytes; at += 16, increment(&counter, counter_bytes)) {
    store(message, at, add(load(message->input, at, message->bytes), cipher(key, false, counter)));
  }
}

// ECB, CBC, CFB and OFB.
static void chain(const key_t *key, bool decrypt, const kt_aes_message_t *message) {
  block_t state = load(message->iv, 0, message->iv_bytes);
  for (size_t at = 0; at < message->bytes; at += 16) {
    const block_t in = load(message->input, at, message->bytes);
    block_t out;
    if (key->mode == KT_PURPOSE_AES_ECB) {
      out = cipher(key, decrypt, in);
    } else if (key->mode == KT_PURPOSE_AES_CBC) {
      out = decrypt ? add(cipher(key, true, in), state) : cipher(key, false, add(in, state));
    } else {
      out = add(in, state = cipher(key, false, state));
    }
    if (key->mode != KT_PURPOSE_AES_OFB) state = decrypt ? in : out;
    store(message, at, out);
  }
}

// Multiplies by x, for a block that is a little-endian number.
static block_t doubled(block_t block) {
  uint32_t carry = (block.words[3] >> 31) * 0x87;
  for (int i = 0; i < 4; i++) {
    const uint32_t word = block.words[i];
    block.words[i] = word << 1 ^ carry;
    carry = word >> 31;
  }
  return block;
}

static block_t reversed(block_t block) {
  block_t result;
  for (int i = 0; i < 4; i++) result.words[i] = __builtin_bswap32(block.words[3 - i]);
  return result;
}

static block_t xts_block(const key_t *key, bool decrypt, block_t block, block_t tweak) {
  return add(cipher(key, decrypt, add(block, tweak)), tweak);
}

static void xts(const key_t *key, bool decrypt, const kt_aes_message_t *message) {
  block_t tweak = load(message->iv, 0, 16);
  key->kernel->encrypt(&key->tweak, tweak.words, tweak.words);
  for (size_t at = 0; at + 16 <= message->bytes; at += 16, tweak = doubled(tweak)) {
    block_t block = load(message->input, at, message->bytes);
    const size_t after = message->bytes - at - 16;
    if (after > 0 && after < 16) {
      const block_t next = doubled(tweak), partial = load(message->input, at + 16, message->bytes);
      block = xts_block(key, decrypt, block, decrypt ? next : tweak);
      store(message, at + 16, block);
      memcpy(&block, &partial, after);
      if (!decrypt) tweak = next;
    }
    store(message, at, xts_block(key, decrypt, block, tweak));
  }
}

static block_t cbc_mac(const key_t *key, block_t mac, const void *data, size_t from, size_t bytes) {
  for (; from < bytes; from += 16) mac = cipher(key, false, add(mac, load(data, from, bytes)));
  return mac;
}

static block_t cmac(const key_t *key, const kt_aes_message_t *message) {
  const size_t start = message->bytes ? (message->bytes - 1) / 16 * 16 : 0;
  block_t subkey = doubled(reversed(cipher(key, false, (block_t){0})));
  block_t last = load(message->input, start, message->bytes);
  if (message->bytes - start < 16) {
    last.bytes[message->bytes - start] = 0x80;
    subkey = doubled(subkey);
  }
  const block_t mac = cbc_mac(key, (block_t){0}, message->input, 0, start);
  return cipher(key, false, add(add(mac, last), reversed(subkey)));
}

static block_t ccm(const key_t *key, bool decrypt, const kt_aes_message_t *message) {
  const int counter_bytes = 15 - message->iv_bytes;
  block_t counter = {.bytes = {counter_bytes - 1}};
  memcpy(counter.bytes + 1, message->iv, message->iv_bytes);
  block_t mac = counter;
  mac.bytes[0] |= (message->aad_bytes != 0) << 6 | (message->tag_bytes - 2) / 2 << 3;
  mac.words[3] |= __builtin_bswap32(message->bytes);
  mac = cipher(key, false, mac);

  if (message->aad_bytes) {
    const size_t bytes = message->aad_bytes, prefix = bytes < 0xff00 ? 2 : 6;
    block_t first = {.bytes = {0xff, 0xfe}};
    for (size_t i = 0; i < prefix && i < 4; i++) first.bytes[prefix - 1 - i] = bytes >> 8 * i;
    memcpy(first.bytes + prefix, message->aad, at_most_a_block(prefix + bytes) - prefix);
    mac = cbc_mac(key, cipher(key, false, add(mac, first)), message->aad, 16 - prefix, bytes);
  }

  const block_t mask = cipher(key, false, counter);
  increment(&counter, counter_bytes);
  if (!decrypt) mac = cbc_mac(key, mac, message->input, 0, message->bytes);
  add_key_stream(key, message, counter, counter_bytes);
  if (decrypt) mac = cbc_mac(key, mac, message->output, 0, message->bytes);
  return add(mac, mask);
}

// Multiplies by x^bits, up to 4. GHASH's blocks are reversed here, so x^0 is the top bit.
static block_t shifted(block_t block, int bits) {
  const uint32_t out = block.words[0] << (32 - bits);
  for (int i = 0; i < 3; i++) {
    block.words[i] = block.words[i] >> bits | block.words[i + 1] << (32 - bits);
  }
  block.words[3] = block.words[3] >> bits ^ out ^ out >> 1 ^ out >> 2 ^ out >> 7;
  return block;
}

// `multiples` has the hash subkey times each four-bit polynomial.
static block_t ghash(const block_t *multiples, block_t hash, const void *data, size_t bytes) {
  for (size_t at = 0; at < bytes; at += 16) {
    const block_t factor = add(hash, reversed(load(data, at, bytes)));
    hash = (block_t){0};
    for (int i = 0; i < 32; i++) {
      hash = add(shifted(hash, 4), multiples[factor.words[i / 8] >> 4 * (i % 8) & 15]);
    }
  }
  return hash;
}

static block_t gcm(const key_t *key, bool decrypt, const kt_aes_message_t *message) {
  block_t multiples[16];
  multiples[0] = (block_t){0};
  multiples[8] = reversed(cipher(key, false, multiples[0]));
  for (int i = 4; i; i /= 2) multiples[i] = shifted(multiples[2 * i], 1);
  for (int i = 3; i < 16; i++) multiples[i] = add(multiples[i & -i], multiples[i & (i - 1)]);

  block_t counter = load(message->iv, 0, 12);
  increment(&counter, 4);
  const block_t mask = cipher(key, false, counter);
  increment(&counter, 4);

  block_t hash = ghash(multiples, (block_t){0}, message->aad, message->aad_bytes);
  if (decrypt) hash = ghash(multiples, hash, message->input, message->bytes);
  add_key_stream(key, message, counter, 4);
  if (!decrypt) hash = ghash(multiples, hash, message->output, message->bytes);
  const block_t lengths = reversed((block_t){{8 * message->bytes, 0, 8 * message->aad_bytes}});
  return add(reversed(ghash(multiples, hash, &lengths, 16)), mask);
}

// FIPS 197, 5.2, then the keys of the equivalent inverse cipher, 5.3.5.
void kt_aes_expand(kt_aes_schedule_t *schedule, const kt_aes_kernel_t *kernel, const uint8_t *key,
                   size_t bytes) {
  const unsigned length = bytes / 4, words = 4 * (length + 7);
  uint32_t *w = memcpy(schedule->forward, key, bytes);
  schedule->rounds = length + 6;
  for (unsigned i = length, constant = 1; i < words; i++) {
    uint32_t word = w[i - 1];
    if (i % length == 0 || (length == 8 && i % 4 == 0)) word = kernel->sub_word(word);
    if (i % length == 0) {
      word = (word >> 8 | word << 24) ^ constant;
      constant = kt_aes_times_x(constant);
    }
    w[i] = w[i - length] ^ word;
  }
}

static void expand(const kt_aes_kernel_t *kernel, kt_aes_schedule_t *schedule, const uint8_t *key,
                   size_t bytes) {
  kt_aes_expand(schedule, kernel, key, bytes);
  for (unsigned i = 0, words = 4 * (schedule->rounds + 1); i < words; i++) {
    const uint32_t word = schedule->forward[words - 4 - i / 4 * 4 + i % 4];
    schedule->inverse[i] = i < 4 || i >= words - 4 ? word : kernel->unmix_column(word);
  }
}

kt_error_t kt_aes_software_key(key_t *key, const kt_aes_kernel_t *kernel, kt_purpose_t mode,
                               const uint8_t *secret, size_t bytes) {
  if (mode == KT_PURPOSE_AES_XTS) bytes /= 2;
  if (bytes != 16 && bytes != 24 && bytes != 32) return KT_ERROR_KEY_LENGTH;
  key->kernel = kernel;
  key->mode = mode;
  expand(kernel, &key->data, secret, bytes);
  if (mode == KT_PURPOSE_AES_XTS) expand(kernel, &key->tweak, secret + bytes, bytes);
  return KT_OK;
}

kt_error_t kt_aes_software(const key_t *key, kt_direction_t direction,
                           const kt_aes_message_t *message) {
  const bool decrypt = direction == KT_DECRYPT;
  block_t tag = {0};
  switch (key->mode) {
    case KT_PURPOSE_AES_CTR: add_key_stream(key, message, load(message->iv, 0, 16), 16); break;
    case KT_PURPOSE_AES_XTS: xts(key, decrypt, message); break;
    case KT_PURPOSE_AES_CMAC: tag = cmac(key, message); break;
    case KT_PURPOSE_AES_CCM: tag = ccm(key, decrypt, message); break;
    case KT_PURPOSE_AES_GCM: tag = gcm(key, decrypt, message); break;
    default: chain(key, decrypt, message);
  }
  if (!decrypt) memcpy(message->tag, &tag, message->tag_bytes);
  uint8_t difference = 0;
  for (size_t i = 0; i < message->tag_bytes; i++) {
    difference |= tag.bytes[i] ^ ((const uint8_t *)message->tag)[i];
  }
  return difference ? KT_ERROR_TAG : KT_OK;
}
