// First fit. The blocks lie end to end, and a search joins the free neighbours that it passes.
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  _Alignas(16) size_t units;  // Of this header's size, itself included.
  bool used;
} block_t;

extern block_t kt_heap[], kt_heap_end[];

static block_t *top = kt_heap;  // No block has reached beyond.

void *malloc(size_t bytes) {
  const size_t units = bytes / sizeof(block_t) + (bytes % sizeof(block_t) != 0) + 1;
  block_t *block = kt_heap;
  for (; block != top; block += block->units) {
    if (block->used) continue;
    while (block + block->units != top && !block[block->units].used) {
      block->units += block[block->units].units;
    }
    if (block->units >= units || block + block->units == top) break;
  }
  if (block == top || block->units < units) {
    if (units > (size_t)(kt_heap_end - block)) return NULL;
    top = block + units;
  } else if (block->units > units) {
    block[units] = (block_t){.units = block->units - units};
  }
  *block = (block_t){.units = units, .used = true};
  return block + 1;
}

void free(void *data) {
  if (data) ((block_t *)data)[-1].used = false;
}

void *calloc(size_t count, size_t size) {
  size_t bytes;
  void *data = __builtin_mul_overflow(count, size, &bytes) ? NULL : malloc(bytes);
  return data ? memset(data, 0, bytes) : NULL;
}

void *realloc(void *data, size_t bytes) {
  if (!data) return malloc(bytes);
  const size_t room = (((block_t *)data)[-1].units - 1) * sizeof(block_t);
  if (bytes <= room) return data;
  void *larger = malloc(bytes);
  if (larger) {
    memcpy(larger, data, room);
    free(data);
  }
  return larger;
}
