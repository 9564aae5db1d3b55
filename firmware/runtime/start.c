// A program's beginning, and each way in which it can end.
#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kt_management.h"
#include "kt_soc.h"
#include "kt_system_regs.h"

enum { kFaultStatus = 125 };

extern char kt_data[], kt_data_end[], kt_data_image[], kt_bss[], kt_bss_end[];
extern void (*const kt_constructors[])(void), (*const kt_constructors_end[])(void);
int main(int argc, char **argv);

static uint32_t trapped;

_Noreturn void kt_start(void) {
  static char *arguments[] = {"program", NULL};
  // The image is in flash, or is the data itself. Only the linker knows which.
  char *const volatile image = kt_data_image;
  if (image != kt_data) memcpy(kt_data, image, kt_data_end - kt_data);
  memset(kt_bss, 0, kt_bss_end - kt_bss);
  kt_tile_open(KT_TILE);
  for (void (*const *next)(void) = kt_constructors; next != kt_constructors_end; next++) (*next)();
  exit(main(1, arguments));
}

void exit(int status) {
  fflush(stdout);
  KT_REG(kt_system_regs_t, KT_SYSTEM_BASE, outcome) =
      (status & 0xff) | KT_SYSTEM_REGS__OUTCOME__EXITED_bm | trapped;
  for (;;) kt_sleep();
}

__attribute__((format(printf, 1, 2))) static _Noreturn void fail(const char *format, ...) {
  fflush(stdout);
  trapped = KT_SYSTEM_REGS__OUTCOME__TRAPPED_bm;
  KT_REG(kt_system_regs_t, KT_SYSTEM_BASE, outcome) = trapped;
  va_list values;
  va_start(values, format);
  vprintf(format, values);
  va_end(values);
  putchar('\n');
  exit(kFaultStatus);
}

void abort(void) {
  fail("the program called abort()");
}

void kt_assertion_failed(const char *file, int line, const char *condition) {
  fail("%s:%d: assertion failed: %s", file, line, condition);
}

// The causes of the privileged specification, table "Machine cause register values after trap".
_Noreturn void kt_exception(uintptr_t stack) {
  static const char *const kCauses[] = {
      "misaligned fetch",
      "fetch fault",
      "illegal instruction",
      "breakpoint",
      "misaligned load",
      "load fault",
      "misaligned store",
      "store fault",
      "ecall",
      "ecall",
      "ecall",
      "ecall",
  };
  const uint32_t cause = KT_CSR_READ(mcause);
  kt_fault(cause, KT_CSR_READ(mtval));
  const char *name = cause < sizeof kCauses / sizeof *kCauses ? kCauses[cause] : "exception";
  fail("trap: %s at pc 0x%08x (mcause %u, mtval 0x%08x)%s", name, KT_CSR_READ(mepc), cause,
       KT_CSR_READ(mtval), stack < KT_DATA_BASE ? ": the stack overflowed" : "");
}

__attribute__((weak)) void kt_fault(uint32_t cause, uintptr_t address) {
  (void)cause, (void)address;
}

__attribute__((weak)) void kt_interrupt(kt_irq_t irq) {
  fail("trap: interrupt %d at pc 0x%08x, and the program defines no kt_interrupt()", irq,
       KT_CSR_READ(mepc));
}
