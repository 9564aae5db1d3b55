// Clocks the SoC. keytile.device.simulator loads this as a shared library.
#include "board.h"

#define EXPORT extern "C" __attribute__((visibility("default")))

void probe_poke(uint32_t *pc, uint32_t *index, uint32_t *value) {
  *pc = pending_poke.pc, *index = pending_poke.index, *value = pending_poke.value;
}

struct State {
  uint64_t cycles;
  uint8_t host_irq;
  bool exited, trapped, starved, debug;
  uint8_t status;
  Halt halt;
  uint8_t halt_cause;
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

// Runs for `limit` cycles at most: until the program exits or waits for input, a mailbox of `irqs`
// calls the host, or the monitor halts.
EXPORT void board_run(Board *board, uint64_t limit, uint8_t irqs, State *state) {
  const Vkt_sim &top = *board->top;
  Monitor &monitor = board->monitor;
  const auto starved = [&] { return board->input.starved(top.uart_rts_no); };
  const bool watching = monitor.on();
  monitor.events.clear();
  monitor.halt = Halt::kNone;
  if (watching) board->open_probe();
  while (limit-- && !top.exited_o && !(top.host_irq_o & irqs)) {
    board->cycle();
    if ((watching && monitor.observe(board->cycles)) || starved()) break;
  }
  *state = {board->cycles, top.host_irq_o, !!top.exited_o, !!top.trapped_o,   starved(),
            !!top.debug_o, top.status_o,   monitor.halt,   monitor.halt_cause};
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

// Queues bytes for the UART. None at all is the end of input.
EXPORT void board_input(Board *board, const char *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) board->input.queue(bytes[i]);
  if (!count) board->input.end();
}

EXPORT void board_spi(Board *board, uint8_t *bytes, size_t count) {
  board->exchange(bytes, count);
}

EXPORT void board_panic(Board *board, uint8_t pins) {
  board->top->panic_i = pins;
}

EXPORT void *board_flash(Board *board, size_t *bytes) {
  std::vector<uint8_t> &contents = board->buses.flash.contents(board->cycles);
  *bytes = contents.size();
  return contents.data();
}

EXPORT void board_record(Board *board, bool trace, bool profile) {
  board->monitor.tracing = trace;
  board->monitor.profiling = profile;
}

// The events of the last run, which last until the next.
EXPORT const Event *board_events(Board *board, size_t *bytes) {
  *bytes = board->monitor.events.size() * sizeof(Event);
  return board->monitor.events.data();
}

EXPORT void board_costs(Board *board, void (*take)(uint32_t, uint64_t, uint64_t)) {
  for (const auto &[pc, cost] : board->monitor.costs) take(pc, cost.cycles, cost.instructions);
}

EXPORT void board_halt_when(Board *board, Until until, const uint32_t *breakpoints, size_t count) {
  board->monitor.until = until;
  board->monitor.breakpoints = {breakpoints, breakpoints + count};
}

// x0 to x31 of a halted core, and then its program counter.
EXPORT uint32_t board_register(Board *board, uint32_t index) {
  board->open_probe();
  return index < 32 ? probe_register(index) : board->monitor.halt_pc;
}

// Sets a register of a core that is halted and poised, and has it fetch again from `pc`.
EXPORT void board_restart(Board *board, uint32_t pc, uint8_t index, uint32_t value) {
  board->poke(pc, index, value);
}
