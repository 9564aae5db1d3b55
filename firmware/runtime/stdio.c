#include <stdio.h>

#include "format.h"
#include "uart.h"

// Returns what `call` does with the arguments after `format`, which it knows as `values`.
#define WITH_VALUES(call)   \
  va_list values;           \
  va_start(values, format); \
  const int count = call;   \
  va_end(values);           \
  return count

int fflush(FILE *stream) {
  (void)stream;
  while (!(UART(status) & KT_UART_REGS__STATUS__READY_bm)) continue;
  return 0;
}

int fputc(int character, FILE *stream) {
  fflush(stream);
  UART(transmit) = (unsigned char)character;
  return (unsigned char)character;
}

int putchar(int character) {
  return fputc(character, stdout);
}

size_t fwrite(const void *data, size_t size, size_t count, FILE *stream) {
  for (size_t i = 0; i < size * count; i++) fputc(((const char *)data)[i], stream);
  return count;
}

int fputs(const char *text, FILE *stream) {
  while (*text) fputc(*text++, stream);
  return 0;
}

int puts(const char *text) {
  fputs(text, stdout);
  return putchar('\n');
}

static void put_on_uart(kt_sink_t *sink, char character) {
  (void)sink;
  putchar(character);
}

int vprintf(const char *format, va_list values) {
  return kt_format(&(kt_sink_t){.put = put_on_uart}, format, values);
}

int printf(const char *format, ...) {
  WITH_VALUES(vprintf(format, values));
}

int fprintf(FILE *stream, const char *format, ...) {
  (void)stream;
  WITH_VALUES(vprintf(format, values));
}

typedef struct {
  kt_sink_t sink;
  char *buffer;
  size_t room;
} buffer_sink_t;

static void put_in_buffer(kt_sink_t *sink, char character) {
  const buffer_sink_t *self = (buffer_sink_t *)sink;
  if (sink->count + 1 < self->room) self->buffer[sink->count] = character;
}

int vsnprintf(char *buffer, size_t room, const char *format, va_list values) {
  buffer_sink_t self = {.sink.put = put_in_buffer, .buffer = buffer, .room = room};
  const size_t count = kt_format(&self.sink, format, values);
  if (room) buffer[count < room ? count : room - 1] = '\0';
  return count;
}

int snprintf(char *buffer, size_t room, const char *format, ...) {
  WITH_VALUES(vsnprintf(buffer, room, format, values));
}

int sprintf(char *buffer, const char *format, ...) {
  WITH_VALUES(vsnprintf(buffer, SIZE_MAX, format, values));
}
