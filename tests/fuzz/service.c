// The service's parsers: a mailbox request, and frames from a serial line.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "frames.h"

enum { kAddress = 0x20001000, kBytes = 2048 };

static unsigned runs;

// Touches both ends of every buffer, so that the sanitizer sees one that leaves the window.
static kt_error_t touch(call_t *call) {
  for (int i = 0; i < kBuffers; i++) {
    const buffer_t buffer = call->buffers[i];
    assert(!buffer.bytes == !buffer.data);
    if (buffer.bytes) buffer.data[0] ^= ++buffer.data[buffer.bytes - 1];
  }
  return ++runs < 64 ? KT_OK : KT_ERROR_LIMIT;
}

handler_t *handler_of(uint32_t operation) {
  return operation % 2 ? touch : NULL;
}

void extend_patience(uint64_t bytes) {
  assert(bytes <= kBuffers * kBytes);
}

static bool send(uint8_t byte) {
  return byte != 0x42;
}

static void take(link_t *link, const window_t *window, uint8_t byte) {
  if (link_take(link, byte)) link_answer(link, window, send);
}

unsigned long crc32(unsigned long crc, const uint8_t *data, unsigned bytes);  // zlib's.

// The fuzzer would never find a CRC, so this frames the input as a host does.
static void take_framed(link_t *link, const window_t *window, const uint8_t *data, size_t bytes) {
  const uint32_t crc = crc32(0, data, bytes);
  for (size_t i = 0; i < bytes + 4; i++) {
    const uint8_t byte = i < bytes ? data[i] : crc >> 8 * (i - bytes);
    if (byte == 0xc0 || byte == 0xdb) take(link, window, 0xdb);
    take(link, window, byte == 0xc0 ? 0xdc : byte == 0xdb ? 0xdd : byte);
  }
  take(link, window, kFrameEnd);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
  const window_t window = {kAddress, kBytes, calloc(kBytes, 1)};
  link_t *link = calloc(sizeof *link, 1);
  request_t request = {0};
  runs = 0;

  memcpy(&request, data, bytes < sizeof request ? bytes : sizeof request);
  serve(&request, &window);
  for (int again = 0; again < 2; again++) take_framed(link, &window, data, bytes);
  for (size_t i = 0; i < bytes; i++) take(link, &window, data[i]);

  free(link);
  free(window.data);
  return 0;
}
