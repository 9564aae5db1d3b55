// The SoC around the tile: its address map, its core's counters and its interrupts.
#pragma once

#include <stdint.h>

#include "kt_io.h"
#include "kt_tile.h"

#define KT_CODE_BASE 0x10000000u
#define KT_DATA_BASE 0x20000000u
#define KT_ROWS_BASE 0x28000000u
#define KT_CSRAM_BASE 0x30000000u
#define KT_TILE_BASE 0x40000000u
#define KT_SYSTEM_BASE 0x50000000u
#define KT_UART_BASE 0x50000100u
#define KT_TIMER_BASE 0x50000200u
#define KT_IRQ_BASE 0x50000300u
#define KT_MAILBOX_BASE 0x50008000u
#define KT_FLASH_WINDOW ((const uint8_t *)0x60000000u)
#define KT_FLASH_BASE 0x70000000u
#define KT_GPIO_BASE 0x70000100u
#define KT_SPI_BASE 0x70000200u
#define KT_I2C_BASE 0x70000300u
#define KT_PWM_BASE 0x70000400u
#define KT_SPI_TARGET_BASE 0x70000500u
#define KT_HOST_BASE 0x80000000u

// This SoC's tile, for the drivers. Its DMA cannot read constants in flash, and the board's
// has none, so there the core moves the data.
#if defined KT_LAYOUT_FLASH || defined KT_LAYOUT_BOARD
#define KT_TILE ((kt_tile_t){.base = KT_TILE_BASE, .path = KT_PATH_REGISTERS})
#else
#define KT_TILE ((kt_tile_t){.base = KT_TILE_BASE})
#endif

#define KT_MSTATUS_MIE 8u
#define KT_IDLE_TICKS \
  1024u  // What a subsystem's watchdog gives a request, unless it is asked for more.

#define KT_CSR_READ(name)                                           \
  __extension__({                                                   \
    uint32_t value;                                                 \
    __asm__ volatile("csrr %0, " #name : "=r"(value) : : "memory"); \
    value;                                                          \
  })
#define KT_CSR_SET(name, bits) __asm__ volatile("csrs " #name ", %0" : : "r"(bits) : "memory")
#define KT_CSR_CLEAR(name, bits) __asm__ volatile("csrc " #name ", %0" : : "r"(bits) : "memory")

// The low word of the cycle counter. A difference of two readings is right across a wrap.
static inline uint32_t kt_cycles(void) {
  return KT_CSR_READ(mcycle);
}

// The external interrupt is that of every source in the controller that is not masked.
typedef enum { KT_IRQ_SOFTWARE = 3, KT_IRQ_TIMER = 7, KT_IRQ_EXTERNAL = 11 } kt_irq_t;

// Define this for interrupts that have no handler attached. It must clear the cause before it
// returns.
void kt_interrupt(kt_irq_t irq);

// Define this to see an exception first, on an empty stack. If it returns, the program ends.
void kt_fault(uint32_t cause, uintptr_t address);

// Lets an interrupt end kt_sleep(). It calls kt_interrupt() only after kt_interrupts_on().
static inline void kt_irq_enable(kt_irq_t irq) {
  KT_CSR_SET(mie, 1u << irq);
}
static inline void kt_irq_disable(kt_irq_t irq) {
  KT_CSR_CLEAR(mie, 1u << irq);
}
static inline void kt_interrupts_on(void) {
  KT_CSR_SET(mstatus, KT_MSTATUS_MIE);
}
static inline void kt_interrupts_off(void) {
  KT_CSR_CLEAR(mstatus, KT_MSTATUS_MIE);
}
static inline void kt_sleep(void) {
  __asm__ volatile("wfi" : : : "memory");
}

// Like kt_interrupt(), a handler runs with interrupts off, and must clear its cause.
typedef void kt_handler_t(void);

// Gives a source its handler, unmasks it and enables KT_IRQ_EXTERNAL. No handler masks it again.
kt_io_error_t kt_irq_attach(kt_irq_source_t source, kt_handler_t *handler);

// After reset, all sources but the tile and the mailbox are masked.
kt_io_error_t kt_irq_mask(kt_irq_source_t source, bool masked);

// Clock cycles since reset.
uint64_t kt_timer_now(void);

// KT_IRQ_TIMER is pending from `time` on. UINT64_MAX turns it off.
void kt_timer_alarm(uint64_t time);
