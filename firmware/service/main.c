// Serves requests, one at a time, from the mailbox, the UART and the SPI target.
#include "frames.h"
#include "kt_mailbox_regs.h"
#include "kt_system_regs.h"
#include "kt_uart_regs.h"
#include "service.h"

#define MAILBOX(name) KT_REG(kt_mailbox_regs_t, KT_MAILBOX_BASE, name)
#define SYSTEM(name) KT_REG(kt_system_regs_t, KT_SYSTEM_BASE, name)
#define PORT(base, name) KT_REG(kt_uart_regs_t, base, name)

// In the watchdog's ticks. A flash's erasing needs the most for each byte.
enum { kWorkTicks = 1 << 18, kTicksPerByte = 64 };
enum { kSendPolls = 1 << 22, kLoadFault = 5, kStoreFault = 7 };

static volatile union {
  request_t request;
  reply_t reply;
} *const message = (void *)(KT_MAILBOX_BASE + 0x400);

#ifdef KT_LAYOUT_BOARD
enum { kSerialBytes = 28 * 1024 };
#else
enum { kSerialBytes = 132 * 1024 };
#endif

// What a host on a serial port has in place of memory of its own. Benchmarks use it too.
__attribute__((section(".noinit"), aligned(16))) uint8_t serial_memory[kSerialBytes];

static link_t links[2];
static uintptr_t sending_port;

void extend_patience(uint64_t bytes) {
  const uint64_t ticks = kWorkTicks + kTicksPerByte * bytes;
  SYSTEM(watchdog) = ticks < UINT32_MAX ? ticks : UINT32_MAX;
}

static window_t serial_window(void) {
  return (window_t){(uintptr_t)serial_memory, sizeof serial_memory, serial_memory};
}

static void hand_back(reply_t reply) {
  message->reply = reply;
  SYSTEM(watchdog) = KT_IDLE_TICKS;
  MAILBOX(doorbell) = KT_MAILBOX_REGS__DOORBELL__RING_bm;
}

static bool serve_mailbox(void) {
  if (!(MAILBOX(status) & KT_MAILBOX_REGS__STATUS__MINE_bm)) return false;
  const request_t request = message->request;
#ifdef KT_BENCH
  const window_t window = serial_window();
#else
  const window_t window = {KT_HOST_BASE, -KT_HOST_BASE, (uint8_t *)KT_HOST_BASE};
#endif
  hand_back(serve(&request, &window));
  return true;
}

// Over SPI, a host that has gone away takes no more bytes.
static bool send(uint8_t byte) {
  for (uint32_t polls = kSendPolls; polls; polls--) {
    if (PORT(sending_port, status) & KT_UART_REGS__STATUS__READY_bm) {
      PORT(sending_port, transmit) = byte;
      return true;
    }
  }
  return false;
}

static bool serve_port(uintptr_t port, link_t *link) {
  if (!(PORT(port, status) & KT_UART_REGS__STATUS__RECEIVED_bm)) return false;
  const uint32_t received = PORT(port, receive);
  if (link_take(link, received & KT_UART_REGS__RECEIVE__LINE_BREAK_bm ? kFrameEnd : received)) {
    const window_t window = serial_window();
    PORT(sending_port = port, control) = 0;
    extend_patience(0);
    link_answer(link, &window, send);
    SYSTEM(watchdog) = KT_IDLE_TICKS;
    PORT(port, control) = KT_UART_REGS__CONTROL__LISTEN_bm;
  }
  return true;
}

static _Noreturn void serve_for_ever(void) {
  const bool has_spi = SYSTEM(place) & KT_SYSTEM_REGS__PLACE__PINS_bm;
  kt_irq_mask(KT_IRQ_SOURCE_UART, false);
  kt_irq_mask(KT_IRQ_SOURCE_SPI_TARGET, false);
  kt_irq_enable(KT_IRQ_EXTERNAL);
  PORT(KT_UART_BASE, control) = KT_UART_REGS__CONTROL__LISTEN_bm;
  if (has_spi) PORT(KT_SPI_TARGET_BASE, control) = KT_UART_REGS__CONTROL__LISTEN_bm;
  for (;;) {
    bool worked = serve_mailbox();
    worked |= serve_port(KT_UART_BASE, &links[0]);
    worked |= has_spi && serve_port(KT_SPI_TARGET_BASE, &links[1]);
    if (!worked) kt_sleep();
  }
}

// The host has named memory that does not exist. That fails its request, and not the service.
void kt_fault(uint32_t cause, uintptr_t address) {
  if (address < KT_HOST_BASE || (cause != kLoadFault && cause != kStoreFault)) return;
  tidy_up();
  hand_back(refusal(KT_ERROR_BUS));
  serve_for_ever();
}

int main(void) {
#ifdef KT_UART_DIVISOR
  PORT(KT_UART_BASE, divisor) = KT_UART_DIVISOR;
#endif
  serve_for_ever();
}
