#include "request.h"

uint8_t *in_window(const window_t *window, uint32_t address, uint64_t bytes) {
  const uint32_t offset = address - window->address;
  return offset < window->bytes && bytes <= window->bytes - offset ? window->data + offset : NULL;
}

static kt_error_t run(const request_t *request, const window_t *window, call_t *call) {
  if ((request->header & 0xffff) != KT_PROTOCOL_VERSION) return KT_ERROR_VERSION;
  handler_t *handler = handler_of(request->header >> 16);
  uint32_t repeats = request->repeats;
  if (!handler || repeats == 0) return KT_ERROR_UNSUPPORTED;

  uint64_t bytes = 0;
  for (int i = 0; i < kValues; i++) call->values[i] = request->values[i];
  for (int i = 0; i < kBuffers; i++) {
    const span_t span = request->buffers[i];
    if (!span.bytes) continue;
    const uint64_t reach = (uint64_t)span.stride * (repeats - 1) + span.bytes;
    call->buffers[i] = (buffer_t){in_window(window, span.address, reach), span.bytes};
    if (!call->buffers[i].data) return KT_ERROR_ADDRESS;
    bytes += span.bytes;
  }

  for (;;) {
    extend_patience(bytes);
    const kt_error_t error = handler(call);
    if (error || --repeats == 0) return error;
    for (int i = 0; i < kBuffers; i++) {
      if (call->buffers[i].data) call->buffers[i].data += request->buffers[i].stride;
    }
  }
}

reply_t serve(const request_t *request, const window_t *window) {
  call_t call = {0};
  reply_t reply = refusal(run(request, window, &call));
  for (int i = 0; i < kResults; i++) reply.results[i] = call.results[i];
  reply.cycles[0] = (uint32_t)call.cycles;
  reply.cycles[1] = call.cycles >> 32;
  return reply;
}
