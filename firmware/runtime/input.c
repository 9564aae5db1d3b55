// Standard input is the UART, and a break is its end.
#include <stdio.h>

#include "uart.h"

static bool ended;

int fgetc(FILE *stream) {
  if (ended) return EOF;
  fflush(stream);  // A prompt must be out before the wait.
  const uint32_t control = UART(control);
  UART(control) = KT_UART_REGS__CONTROL__LISTEN_bm;
  while (!(UART(status) & KT_UART_REGS__STATUS__RECEIVED_bm)) continue;
  UART(control) = control;
  const uint32_t frame = UART(receive);
  ended = frame & KT_UART_REGS__RECEIVE__LINE_BREAK_bm;
  return ended ? EOF : (int)frame;
}

int getchar(void) {
  return fgetc(stdin);
}

int feof(FILE *stream) {
  return stream == stdin && ended;
}

char *fgets(char *line, int room, FILE *stream) {
  int length = 0, character = 0;
  while (length + 1 < room && character != '\n' && (character = fgetc(stream)) != EOF) {
    line[length++] = character;
  }
  if (room <= 0 || (character == EOF && !length)) return NULL;
  line[length] = '\0';
  return line;
}

size_t fread(void *data, size_t size, size_t count, FILE *stream) {
  for (size_t i = 0; i < size * count; i++) {
    const int character = fgetc(stream);
    if (character == EOF) return i / size;
    ((char *)data)[i] = character;
  }
  return size ? count : 0;
}
