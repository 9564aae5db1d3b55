#include <stdint.h>
#include <string.h>

// Without this, the compiler turns these loops into calls of the functions that they define.
#define BY_HAND __attribute__((no_builtin))

#ifdef __OPTIMIZE_SIZE__
#define UNROLLED
#else
#define UNROLLED _Pragma("clang loop unroll_count(4)")
#endif

typedef uint32_t __attribute__((may_alias)) word_t;

// Below this many bytes, getting ready to move words costs more than it saves.
enum { kFewBytes = 8 };

// Fills `count` words from `in` at any alignment, going up or down by `step`. It reads only words
// that have some of the bytes.
BY_HAND __attribute__((always_inline)) static inline void move_words(word_t *out,
                                                                     const unsigned char *in,
                                                                     size_t count, int step) {
  const unsigned skew = (uintptr_t)in % 4;
  const word_t *from = (const word_t *)(in - skew);
  if (skew == 0) {
    UNROLLED
    for (; count--; out += step, from += step) *out = *from;
  } else {
    UNROLLED
    for (; count--; out += step, from += step)
      *out = from[0] >> 8 * skew | from[1] << (32 - 8 * skew);
  }
}

BY_HAND void *memmove(void *to, const void *from, size_t bytes) {
  unsigned char *out = to;
  const unsigned char *in = from;
  if ((uintptr_t)out - (uintptr_t)in < bytes) {
    if (bytes >= kFewBytes) {
      while ((uintptr_t)(out + bytes) % 4) bytes--, out[bytes] = in[bytes];
      move_words((word_t *)(out + bytes - 4), in + bytes - 4, bytes / 4, -1);
      bytes %= 4;
    }
    while (bytes--) out[bytes] = in[bytes];
    return to;
  }
  if (bytes >= kFewBytes) {
    for (; (uintptr_t)out % 4; bytes--) *out++ = *in++;
    move_words((word_t *)out, in, bytes / 4, 1);
    out += bytes & ~3u, in += bytes & ~3u, bytes %= 4;
  }
  while (bytes--) *out++ = *in++;
  return to;
}

BY_HAND void *memcpy(void *restrict to, const void *restrict from, size_t bytes) {
  return memmove(to, from, bytes);
}

BY_HAND void *memset(void *to, int value, size_t bytes) {
  unsigned char *out = to;
  const word_t word = (unsigned char)value * 0x01010101u;
  for (; bytes && (uintptr_t)out % 4; bytes--) *out++ = value;
  for (; bytes >= 16; bytes -= 16, out += 16) {
    for (int i = 0; i < 4; i++) ((word_t *)out)[i] = word;
  }
  for (; bytes >= 4; bytes -= 4, out += 4) *(word_t *)out = word;
  while (bytes--) *out++ = value;
  return to;
}

BY_HAND int memcmp(const void *left, const void *right, size_t bytes) {
  for (const unsigned char *a = left, *b = right; bytes--; a++, b++) {
    if (*a != *b) return *a - *b;
  }
  return 0;
}

BY_HAND void *memchr(const void *data, int value, size_t bytes) {
  for (const unsigned char *next = data; bytes--; next++) {
    if (*next == (unsigned char)value) return (void *)next;
  }
  return NULL;
}

BY_HAND size_t strnlen(const char *text, size_t most) {
  size_t length = 0;
  while (length < most && text[length]) length++;
  return length;
}

BY_HAND size_t strlen(const char *text) {
  return strnlen(text, SIZE_MAX);
}

BY_HAND int strncmp(const char *left, const char *right, size_t most) {
  const size_t length = strnlen(left, most);
  return memcmp(left, right, length + (length < most));
}

BY_HAND int strcmp(const char *left, const char *right) {
  return strncmp(left, right, SIZE_MAX);
}

BY_HAND char *strchr(const char *text, int character) {
  return memchr(text, character, strlen(text) + 1);
}

BY_HAND char *strcpy(char *restrict to, const char *restrict from) {
  return memcpy(to, from, strlen(from) + 1);
}

BY_HAND char *strncpy(char *restrict to, const char *restrict from, size_t room) {
  return memcpy(memset(to, 0, room), from, strnlen(from, room));
}

BY_HAND char *strcat(char *restrict to, const char *restrict from) {
  strcpy(to + strlen(to), from);
  return to;
}
