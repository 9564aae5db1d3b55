// The interrupt controller's driver.
#include "kt_irq_regs.h"
#include "kt_soc.h"

#define IRQ(name) KT_REG(kt_irq_regs_t, KT_IRQ_BASE, name)

enum { kSources = KT_IRQ_REGS__ENABLE__SOURCES_bw };

static kt_handler_t *volatile handlers[kSources];

kt_io_error_t kt_irq_mask(kt_irq_source_t source, bool masked) {
  if ((unsigned)source >= kSources) return KT_IO_RANGE;
  // A handler may mask its own source, so it must not come between the read and the write.
  const uint32_t were_on = KT_CSR_READ(mstatus) & KT_MSTATUS_MIE;
  kt_interrupts_off();
  IRQ(enable) = (IRQ(enable) & ~(1u << source)) | (uint32_t)!masked << source;
  KT_CSR_SET(mstatus, were_on);
  return KT_IO_OK;
}

kt_io_error_t kt_irq_attach(kt_irq_source_t source, kt_handler_t *handler) {
  const kt_io_error_t error = kt_irq_mask(source, true);
  if (error) return error;
  handlers[source] = handler;
  kt_irq_enable(KT_IRQ_EXTERNAL);
  return kt_irq_mask(source, !handler);
}

// start.S calls this. It serves one source, the lowest; the core comes back for any other.
void kt_dispatch(kt_irq_t irq) {
  kt_handler_t *handler = NULL;
  if (irq == KT_IRQ_EXTERNAL) {
    const uint32_t raised = IRQ(pending) & IRQ(enable);
    if (!raised) return;
    handler = handlers[__builtin_ctz(raised)];
  }
  if (handler) {
    handler();
  } else {
    kt_interrupt(irq);
  }
}
