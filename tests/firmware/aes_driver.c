// What the AES driver promises about buffers, which only a caller in C can see.
#include <assert.h>
#include <string.h>

#include "keytile.h"
#include "kt_soc.h"

enum { kBytes = 1003, kGuard = 0xa5 };

static uint8_t plain[kBytes], sealed[kBytes], arena[kBytes + 64], tag[16];

static bool all_are(const uint8_t *data, size_t bytes, uint8_t value) {
  while (bytes && data[bytes - 1] == value) bytes--;
  return bytes == 0;
}

static kt_aes_message_t message(const void *input, void *output) {
  return (kt_aes_message_t){"twelve bytes", 12, "aad", 3, input, output, kBytes, tag, sizeof tag};
}

static kt_error_t open_into(const kt_key_t *key, const void *input, void *output) {
  const kt_aes_message_t whole = message(input, output);
  return kt_aes_decrypt(key, &whole);
}

static void a_wrong_tag_releases_no_plaintext(kt_tile_t tile, kt_purpose_t mode) {
  kt_key_t key;
  assert(kt_key_import(&key, tile, mode, KT_PROTECTED, plain, 16) == KT_OK);
  const kt_aes_message_t whole = message(plain, sealed);
  assert(kt_aes_encrypt(&key, &whole) == KT_OK);
  const uint8_t wrong = tag[15] ^= 1;

  memset(arena, kGuard, sizeof arena);
  assert(open_into(&key, sealed, arena + 3) == KT_ERROR_TAG);
  assert(all_are(arena, 3, kGuard) && all_are(arena + 3, kBytes, 0) && arena[3 + kBytes] == kGuard);

  memcpy(arena + 5, sealed, kBytes);
  assert(open_into(&key, arena + 5, arena + 5) == KT_ERROR_TAG);
  assert(memcmp(arena + 5, sealed, kBytes) == 0 && tag[15] == wrong);

  tag[15] ^= 1;
  assert(open_into(&key, arena + 5, arena + 6) == KT_ERROR_ADDRESS);
  assert(open_into(&key, arena + 5, arena + 5) == KT_OK && memcmp(arena + 5, plain, kBytes) == 0);
  assert(kt_key_erase(&key) == KT_OK);
}

static void a_tag_that_cannot_be_read_releases_no_plaintext(void) {
  kt_key_t key;
  assert(kt_key_import(&key, KT_TILE, KT_PURPOSE_AES_GCM, KT_PROTECTED, plain, 16) == KT_OK);
  kt_aes_message_t whole = message(sealed, arena);
  whole.tag = (void *)0x30000000;
  assert(kt_aes_decrypt(&key, &whole) == KT_ERROR_BUS && all_are(arena, kBytes, 0));
}

static void no_write_goes_past_an_odd_buffer(kt_tile_t tile) {
  kt_key_t key;
  assert(kt_key_import(&key, tile, KT_PURPOSE_AES_CTR, KT_PROTECTED, plain, 16) == KT_OK);
  kt_aes_message_t whole = {plain, 16, .input = plain, .output = sealed, .bytes = 40};
  assert(kt_aes_encrypt(&key, &whole) == KT_OK);
  for (size_t offset = 0; offset < 16; offset++) {
    for (whole.bytes = offset % 3; whole.bytes < 36; whole.bytes += 3) {
      whole.output = (uint8_t *)memset(arena, kGuard, 64) + offset;
      assert(kt_aes_encrypt(&key, &whole) == KT_OK);
      assert(all_are(arena, offset, kGuard) && memcmp(whole.output, sealed, whole.bytes) == 0);
      assert(all_are(arena + offset + whole.bytes, 64 - offset - whole.bytes, kGuard));
    }
  }
  whole.bytes = 1u << 28;
  whole.output = (void *)whole.input;
  assert(kt_aes_encrypt(&key, &whole) == KT_ERROR_LIMIT);
}

// The context is in the caller's memory for an exportable key, so the test can run it down.
static void gcm_stops_at_its_limit(void) {
  kt_key_t key;
  kt_aes_stream_t stream;
  size_t written;
  assert(kt_key_import(&key, KT_TILE, KT_PURPOSE_AES_GCM, KT_EXPORTABLE, plain, 16) == KT_OK);
  assert(kt_aes_start(&stream, &key, &(kt_aes_plan_t){.iv = plain, .iv_bytes = 12}) == KT_OK);
  uint64_t left;
  memcpy(&left, stream.state + 56, 8);
  assert(left == (1ull << 36) - 32);
  memcpy(stream.state + 56, &(uint64_t){32}, 8);
  assert(kt_aes_update(&stream, plain, 32, arena, &written) == KT_OK && written == 32);
  assert(kt_aes_update(&stream, plain, 16, arena, &written) == KT_ERROR_LIMIT && written == 0);
  assert(kt_aes_finish(&stream, arena, &written, tag, 16) == KT_ERROR_SEQUENCE);
  assert(all_are(stream.state, sizeof stream.state, 0));
}

int main(void) {
  for (size_t i = 0; i < kBytes; i++) plain[i] = (uint8_t)(i * i + 1);
  for (kt_path_t path = KT_PATH_DMA; path <= KT_PATH_REGISTERS; path++) {
    const kt_tile_t tile = {KT_TILE_BASE, path};
    a_wrong_tag_releases_no_plaintext(tile, KT_PURPOSE_AES_GCM);
    a_wrong_tag_releases_no_plaintext(tile, KT_PURPOSE_AES_CCM);
    no_write_goes_past_an_odd_buffer(tile);
  }
  a_tag_that_cannot_be_read_releases_no_plaintext();
  gcm_stops_at_its_limit();
}
