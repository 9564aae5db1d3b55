// The C library, the timer and the interrupts.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kt_soc.h"

static int constructed, zeroed[100];
static volatile uint64_t rang_at;

__attribute__((constructor)) static void construct(void) {
  constructed = 1;
}

void kt_interrupt(kt_irq_t irq) {
  assert(irq == KT_IRQ_TIMER);
  rang_at = kt_timer_now();
  kt_timer_alarm(UINT64_MAX);
}

static void the_alarm_rings_on_time(void) {
  const uint64_t due = kt_timer_now() + 500;
  kt_timer_alarm(due);
  kt_irq_enable(KT_IRQ_TIMER);
  kt_sleep();
  assert(kt_timer_now() >= due && !rang_at);
  kt_interrupts_on();
  assert(rang_at >= due && rang_at < due + 150);
}

static void the_heap_reuses_what_is_freed(void) {
  uint8_t *blocks[8] = {0};
  size_t sizes[8] = {0};
  for (unsigned i = 0, seed = 1; i < 300; i++, seed = seed * 69069 + 1) {
    const unsigned n = seed >> 29, size = 1 + (seed >> 8) % 9000;
    assert(!blocks[n] || (blocks[n][0] == n && blocks[n][sizes[n] - 1] == n));
    if (seed >> 7 & 1) free(blocks[n]), blocks[n] = NULL;
    const bool kept = blocks[n];
    blocks[n] = realloc(blocks[n], sizes[n] = size);
    assert(blocks[n] && (uintptr_t)blocks[n] % 16 == 0 && (!kept || blocks[n][0] == n));
    blocks[n][0] = blocks[n][size - 1] = n;
  }
  for (int n = 0; n < 8; n++) free(blocks[n]);
  assert(!malloc(SIZE_MAX) && !malloc(200000) && !calloc(1 << 16, 1 << 16) && malloc(150000));
}

static void strings_behave(void) {
  char text[16] = "0123456789";
  assert(strcmp(memmove(text + 2, text, 6), "01234589") == 0);
  assert(strcmp(memmove(text, text + 4, 7), "234589") == 0);
  assert(strcmp(strcat(strcpy(text, "ab"), "c"), "abc") == 0 && strchr(text, 'c') == text + 2);
  assert(strcmp(text, "ab") > 0 && strcmp(text, "abcd") < 0 && strncmp(text, "abd", 2) == 0);
  assert(memcmp(strncpy(text, "x", 3), "x\0", 3) == 0 && !memchr(text, 'y', 3));
  assert(snprintf(text, 4, "%d", constructed * 123456) == 6 && strcmp(text, "123") == 0);
}

static void moves_work_at_every_alignment(void) {
  static _Alignas(4) uint8_t memory[56];
  for (size_t i = 0; i < 8 * 8 * 5; i++) {
    const size_t to = 4 + i % 8, from = 4 + i / 8 % 8, bytes = (size_t[]){7, 8, 10, 23, 41}[i / 64];
    for (size_t at = 0; at < sizeof memory; at++) memory[at] = at;
    memmove(memory + to, memory + from, bytes);
    for (size_t at = 0; at < sizeof memory; at++) {
      assert(memory[at] == (at - to < bytes ? at - to + from : at));
    }
  }
}

int main(void) {
  assert(constructed && !memchr(zeroed, 1, sizeof zeroed) && zeroed[99] == 0);
  the_alarm_rings_on_time();
  the_heap_reuses_what_is_freed();
  strings_behave();
  moves_work_at_every_alignment();
}
