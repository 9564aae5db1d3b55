// The SoC's model, and all that is wired to it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "Vkt_sim.h"
#include "buses.h"
#include "coverage.h"
#include "monitor.h"
#include "uart.h"
#include "verilated.h"
#include "verilated_syms.h"
#if VM_TRACE
#include "verilated_fst_c.h"
#endif

// What the probe takes during a poke. As ports, these would cost time in every cycle.
struct Poke {
  uint32_t pc, index, value;
};
inline thread_local Poke pending_poke;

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
    top->clk_i = top->apb_select_i = top->apb_enable_i = top->poke_i = top->panic_i = 0;
    top->target_i = kTargetIdle;
    top->uart_rx_i = top->rst_ni = 1;
    top->eval();
    top->rst_ni = 0;
    for (int i = 0; i < 2; i++) clock();
  }

  ~Board() {
    Verilated::threadContextp(&context_);
    top->final();
    save_coverage(context_);
  }

  void cycle() {
    top->rst_ni = 1;
    clock();
    cycles++;
    if (const auto byte = uart_.sample(top->uart_tx_o)) text[top->trapped_o] += *byte;
    top->uart_rx_i = input.drive(top->uart_rts_no);
    top->buses_i = buses.drive(cycles, top->buses_o);
  }

  // Points the probe's functions at this board.
  void open_probe() {
    Verilated::threadContextp(&context_);
    svSetScope(svGetScopeFromName("TOP.kt_sim.probe"));
  }

  void poke(uint32_t pc, uint8_t index, uint32_t value) {
    Verilated::threadContextp(&context_);
    pending_poke = {pc, index, value};
    for (const bool level : {true, false}) {
      top->poke_i = level;
      top->eval();
    }
    monitor.restarted(pc);
  }

  const VerilatedVar *rows(const std::string &ram) const {
    const VerilatedScope *scope = context_.scopeFind(("TOP.kt_sim." + ram).c_str());
    return scope ? scope->varFind("rows") : nullptr;
  }

  // Exchanges bytes with the SPI target in one frame, in mode 0, at a sixteenth of the clock's
  // rate.
  void exchange(uint8_t *bytes, size_t count) {
    const auto hold = [&](unsigned pins) {
      top->target_i = pins;
      for (int i = 0; i < 8; i++) cycle();
    };
    hold(0);
    for (uint8_t *byte = bytes; byte != bytes + count; byte++) {
      for (int bit = 0; bit < 8; bit++) {
        hold(*byte >> 7);
        const bool miso = top->target_o;
        hold(kTargetSck | *byte >> 7);
        *byte = *byte << 1 | miso;
      }
    }
    hold(0);
    hold(kTargetIdle);
  }

  std::unique_ptr<Vkt_sim> top;
  uint64_t cycles = 0;
  std::string text[2];  // From the UART, before a trap and after it.
  UartSender input;
  Buses buses;
  Monitor monitor;

 private:
  enum : unsigned { kTargetSck = 2, kTargetIdle = 4 };  // MOSI is bit 0.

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
