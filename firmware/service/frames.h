// The protocol over a stream of bytes: SLIP's frames (RFC 1055), each ending in a CRC-32. The host
// has no memory that the service can reach, so it also writes and reads a window of the service's.
#pragma once

#include "request.h"

enum { kFrameData = 1024, kFrameEnd = 0xc0 };

typedef struct {
  uint8_t kind, sequence, error, zero;
  uint32_t address, bytes;
  uint8_t body[kFrameData + 4];  // With the CRC after its last byte.
} frame_t;

typedef struct {
  frame_t frame;
  size_t bytes;  // So far.
  bool escaped;

  // A call that comes again, because its reply was lost, gets this and does not run twice.
  bool has_called;
  uint32_t last_crc;
  reply_t last_reply;
} link_t;

// Takes a byte, and returns whether it ends a frame.
bool link_take(link_t *link, uint8_t byte);

// Acts on that frame and sends the answer. False from `send` drops the rest of it.
void link_answer(link_t *link, const window_t *window, bool (*send)(uint8_t byte));
