// The engine of the printf family.
#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef struct kt_sink {
  void (*put)(struct kt_sink *sink, char character);
  size_t count;  // Of the characters before this one.
} kt_sink_t;

// Returns how many characters it put.
int kt_format(kt_sink_t *sink, const char *format, va_list values);
