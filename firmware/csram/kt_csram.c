#include "kt_csram.h"

#include "kt_irq_regs.h"

#define IRQ_ENABLE KT_REG(kt_irq_regs_t, KT_IRQ_BASE, enable)

// The bank's interrupt alone may end the sleep, and reading STATUS clears it again.
void kt_csram_wait(void) {
  const uint32_t status = KT_CSR_READ(mstatus);
  kt_interrupts_off();
  const uint32_t sources = IRQ_ENABLE, lines = KT_CSR_READ(mie);
  IRQ_ENABLE = 1u << KT_IRQ_SOURCE_CSRAM;
  KT_CSR_CLEAR(mie, lines);
  kt_irq_enable(KT_IRQ_EXTERNAL);

  while (kt_csram_busy()) kt_sleep();

  IRQ_ENABLE = sources;
  kt_irq_disable(KT_IRQ_EXTERNAL);
  KT_CSR_SET(mie, lines);
  KT_CSR_SET(mstatus, status & KT_MSTATUS_MIE);
}

kt_error_t kt_csram_wipe(uint8_t first) {
  kt_error_t error = first < KT_ROW_COUNT ? KT_OK : KT_ERROR_RANGE;
  for (uint8_t row = first; row < KT_ROW_COUNT && !error; row++) {
    error = kt_csram_do((kt_csram_operation_t){.target = row, .source = KT_CSRAM_SOURCE_FILL});
  }
  return error;
}
