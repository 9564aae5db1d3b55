#include "frames.h"

#include <string.h>

enum { kEscape = 0xdb, kEscapedEnd = 0xdc, kEscapedEscape = 0xdd };
enum { kHeader = offsetof(frame_t, body), kCrc = 4 };

static uint32_t crc32(const void *data, size_t bytes) {
  uint32_t crc = UINT32_MAX;
  for (size_t i = 0; i < bytes; i++) {
    crc ^= ((const uint8_t *)data)[i];
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (-(crc & 1) & 0xedb88320);
  }
  return ~crc;
}

bool link_take(link_t *link, uint8_t byte) {
  const bool escaped = link->escaped;
  link->escaped = byte == kEscape;
  if (byte == kFrameEnd) return link->bytes != 0;
  if (byte == kEscape) return false;
  if (escaped) byte = byte == kEscapedEnd ? kFrameEnd : kEscape;
  if (link->bytes < sizeof link->frame) ((uint8_t *)&link->frame)[link->bytes] = byte;
  if (link->bytes <= sizeof link->frame) link->bytes++;
  return false;
}

static kt_error_t call(link_t *link, const window_t *window, size_t bytes, uint32_t crc) {
  request_t request;
  if (bytes != sizeof request) return KT_ERROR_LENGTH;
  memcpy(&request, link->frame.body, sizeof request);
  if (!link->has_called || crc != link->last_crc) link->last_reply = serve(&request, window);
  link->has_called = true;
  link->last_crc = crc;
  memcpy(link->frame.body, &link->last_reply, sizeof link->last_reply);
  return KT_OK;
}

// Turns the frame into its answer, whose body has `*answer` bytes.
static kt_error_t act(link_t *link, const window_t *window, size_t *answer) {
  frame_t *frame = &link->frame;
  if (link->bytes < kHeader + kCrc || link->bytes > sizeof *frame) return KT_ERROR_CHECKSUM;
  const size_t body = link->bytes - kHeader - kCrc;
  uint32_t crc;
  memcpy(&crc, frame->body + body, kCrc);
  if (crc != crc32(frame, kHeader + body)) return KT_ERROR_CHECKSUM;

  if (frame->kind == KT_FRAME_CALL) {
    *answer = sizeof(reply_t);
    return call(link, window, body, crc);
  }
  link->has_called = false;
  if (frame->kind == KT_FRAME_HELLO) {
    memset(window->data, 0, window->bytes);
    frame->address = window->address;
    frame->bytes = window->bytes;
    return KT_OK;
  }

  uint8_t *data = in_window(window, frame->address, frame->bytes);
  if (!data) return KT_ERROR_ADDRESS;
  switch (frame->kind) {
    case KT_FRAME_WRITE:
      if (frame->bytes != body) return KT_ERROR_LENGTH;
      memcpy(data, frame->body, body);
      return KT_OK;
    case KT_FRAME_READ:
      if (frame->bytes > kFrameData) return KT_ERROR_LENGTH;
      memcpy(frame->body, data, *answer = frame->bytes);
      return KT_OK;
    case KT_FRAME_WIPE: memset(data, 0, frame->bytes); return KT_OK;
    default: return KT_ERROR_UNSUPPORTED;
  }
}

void link_answer(link_t *link, const window_t *window, bool (*send)(uint8_t byte)) {
  frame_t *frame = &link->frame;
  size_t body = 0;
  frame->error = act(link, window, &body);
  if (frame->error) body = 0;
  const uint32_t crc = crc32(frame, kHeader + body);
  memcpy(frame->body + body, &crc, kCrc);

  bool sent = send(kFrameEnd);
  for (size_t i = 0; sent && i < kHeader + body + kCrc; i++) {
    const uint8_t byte = ((uint8_t *)frame)[i];
    if (byte != kFrameEnd && byte != kEscape)
      sent = send(byte);
    else
      sent = send(kEscape) && send(byte == kFrameEnd ? kEscapedEnd : kEscapedEscape);
  }

  // It may have held a key.
  memset(frame, 0, sizeof *frame);
  link->bytes = 0;
  if (sent) send(kFrameEnd);  // The host may speak at once.
}
