// The protocol's two messages, which docs/protocol.md describes, and the checks on a request.
#pragma once

#include "kt_tile.h"

enum { kValues = 4, kBuffers = 6, kResults = 2 };

typedef struct {
  uint32_t address, bytes, stride;
} span_t;

typedef struct {
  uint32_t header;  // The version, then the operation.
  uint32_t repeats;
  uint32_t values[kValues];
  span_t buffers[kBuffers];
} request_t;

typedef struct {
  uint32_t header;  // The version, then the error.
  uint32_t results[kResults];
  uint32_t cycles[2];
} reply_t;

// The memory that a host may name, and where that is for the service.
typedef struct {
  uint32_t address, bytes;
  uint8_t *data;
} window_t;

typedef struct {
  uint8_t *data;  // Inside the window. Null if there are no bytes.
  size_t bytes;
} buffer_t;

typedef struct {
  uint32_t values[kValues];
  buffer_t buffers[kBuffers];
  uint32_t results[kResults];
  uint64_t cycles;
} call_t;

typedef kt_error_t handler_t(call_t *call);

// Null for an operation that does not exist.
handler_t *handler_of(uint32_t operation);

// Lets the request in hand work on that many more bytes before the domain counts as hung.
void extend_patience(uint64_t bytes);

// The bytes at a host's address, or null unless all of them are in the window.
uint8_t *in_window(const window_t *window, uint32_t address, uint64_t bytes);

// Runs a request that the host can no longer change.
reply_t serve(const request_t *request, const window_t *window);

static inline reply_t refusal(kt_error_t error) {
  return (reply_t){.header = KT_PROTOCOL_VERSION | error << 16};
}
