// Clocks the SoC. keytile.device.simulator loads this as a shared library.
#include <cstdint>
#include <memory>
#include <string>

#include "Vkt_sim.h"
#include "uart.h"
#include "verilated.h"
#include "verilated_syms.h"
#if VM_TRACE
#include "verilated_fst_c.h"
#endif

#define EXPORT extern "C" __attribute__((visibility("default")))

class Board {
  VerilatedContext context_;  // First, so that it outlives the model.

 public:
  Board([[maybe_unused]] const char *trace_path, const char *plusarg) {
    context_.commandArgs(1, &plusarg);
    // Registers without a reset start at random, as they do in silicon.
    context_.randReset(2);
    context_.randSeed(1);
    context_.threads(1);
    context_.traceEverOn(VM_TRACE);
    top = std::make_unique<Vkt_sim>(&context_);
#if VM_TRACE
    top->trace(&trace_, 99);
    trace_.open(trace_path);
#endif
    top->clk_i = top->apb_select_i = top->apb_enable_i = 0;
    top->uart_rx_i = top->rst_ni = 1;
    top->eval();
    top->rst_ni = 0;
    for (int i = 0; i < 2; i++) clock();
  }

  ~Board() {
    Verilated::threadContextp(&context_);
    top->final();
  }

  void cycle() {
    top->rst_ni = 1;
    clock();
    cycles++;
    if (const auto byte = uart_.sample(top->uart_tx_o)) text[top->trapped_o] += *byte;
  }

  const VerilatedVar *rows(const std::string &ram) const {
    const VerilatedScope *scope = context_.scopeFind(("TOP.kt_sim." + ram).c_str());
    return scope ? scope->varFind("rows") : nullptr;
  }

  std::unique_ptr<Vkt_sim> top;
  uint64_t cycles = 0;
  std::string text[2];  // From the UART, before a trap and after it.

 private:
  void clock() {
    Verilated::threadContextp(&context_);  // The model finds its open files through this.
    for (const bool level : {false, true}) {
      top->clk_i = level;
      top->eval();
#if VM_TRACE
      trace_.dump(context_.time());
      context_.timeInc(5);
#endif
    }
  }

  UartReceiver uart_;
#if VM_TRACE
  VerilatedFstC trace_;
#endif
};

struct State {
  uint64_t cycles;
  bool host_irq, exited, trapped;
  uint8_t status;
};

// The board stays in reset until it first runs. `plusarg` is for the RTL's models, and may be
// empty.
EXPORT Board *board_open(const char *trace_path, const char *plusarg) {
  return new Board(trace_path, plusarg);
}

EXPORT void board_close(Board *board) {
  delete board;
}

// The bytes of the RAM at a path such as "soc.bank.ram", or null.
EXPORT void *board_ram(Board *board, const char *path, size_t *bytes) {
  const VerilatedVar *rows = board->rows(path);
  *bytes = rows ? rows->totalSize() : 0;
  return rows ? rows->datap() : nullptr;
}

// Runs until the program exits or the mailbox calls the host, and for `limit` cycles at most.
EXPORT void board_run(Board *board, uint64_t limit, State *state) {
  const Vkt_sim &top = *board->top;
  while (limit-- && !top.exited_o && !top.host_irq_o) board->cycle();
  *state = {board->cycles, !!top.host_irq_o, !!top.exited_o, !!top.trapped_o, top.status_o};
}

// Moves words over APB, to or from consecutive addresses. Returns whether all were taken.
EXPORT bool board_apb(Board *board, bool write, uint16_t address, uint32_t *words, size_t count) {
  Vkt_sim &top = *board->top;
  bool failed = false;
  top.apb_select_i = 1;
  top.apb_write_i = write;
  for (size_t i = 0; i < count; i++) {
    top.apb_address_i = address + 4 * i;
    top.apb_data_i = words[i];
    for (const bool enable : {false, true}) {
      top.apb_enable_i = enable;
      board->cycle();
    }
    failed |= top.apb_error_o;
    if (!write) words[i] = top.apb_data_o;
  }
  top.apb_select_i = top.apb_enable_i = 0;
  board->cycle();
  return !failed;
}

// Takes up to `room` bytes of what the UART has sent, before a trap or after it.
EXPORT size_t board_text(Board *board, bool trapped, char *buffer, size_t room) {
  const size_t bytes = board->text[trapped].copy(buffer, room);
  board->text[trapped].erase(0, bytes);
  return bytes;
}
