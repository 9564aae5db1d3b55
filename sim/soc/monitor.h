// Watches the core through kt_sim_probe.sv: keeps a trace and a profile, and halts for a debugger.
// keytile.device.monitor has the same structs and numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "Vkt_sim__Dpi.h"

// An instruction that retired, or a trap.
struct Event {
  uint64_t cycle;
  uint32_t pc, instruction, value;
  uint8_t rd, cause, retired, trapped;
};

struct Cost {
  uint64_t cycles, instructions;
};

// When a debugger wants the core to halt, besides at breakpoints and faults.
enum class Until : uint8_t { kNever, kBreakpoint, kNextInstruction, kSoonest };

enum class Halt : uint8_t { kNone, kPoised, kFault };

class Monitor {
 public:
  bool on() const { return tracing || profiling || until != Until::kNever; }

  // Looks at the core after the edge that began cycle `now`. Returns whether it must halt there.
  bool observe(uint64_t now) {
    Event event{.cycle = now, .instruction = retiring_};
    probe_retire(&event.pc, &event.value, &event.rd, &event.cause, &event.retired, &event.trapped);
    if (event.retired || event.trapped) record(event);

    uint32_t pc, instruction;
    svBit poised, leaving, sleeping;
    probe_execute(&pc, &instruction, &poised, &leaving, &sleeping);
    if (leaving) retiring_ = instruction;

    const bool arrived = poised && !seen_ && std::exchange(restarted_at_, {}) != pc;
    seen_ = (seen_ || poised) && !leaving && !event.trapped;

    halt = Halt::kNone;
    if (until == Until::kNever) return false;
    if (event.trapped && event.cause < kFirstEcall) {
      halt = Halt::kFault, halt_pc = event.pc, halt_cause = event.cause;
    } else if (arrived ? until != Until::kBreakpoint || breakpoints.count(pc)
                       : sleeping && until == Until::kSoonest) {
      halt = Halt::kPoised, halt_pc = pc;
    }
    return halt != Halt::kNone;
  }

  // The core was sent to `pc`. Its arrival there is no news to the debugger.
  void restarted(uint32_t pc) {
    restarted_at_ = halt_pc = pc;
    seen_ = false;
  }

  bool tracing = false, profiling = false;
  std::vector<Event> events;
  std::unordered_map<uint32_t, Cost> costs;  // By address.

  Until until = Until::kNever;
  std::unordered_set<uint32_t> breakpoints;
  Halt halt = Halt::kNone;
  uint32_t halt_pc = 0;
  uint8_t halt_cause = 0;

 private:
  static constexpr uint8_t kFirstEcall = 8;  // Every cause below it is a fault or an ebreak.

  // An instruction is charged the cycles since the one before it retired.
  void record(const Event &event) {
    if (tracing) events.push_back(event);
    if (profiling) {
      Cost &cost = costs[event.pc];
      cost.cycles += event.cycle - std::exchange(last_cycle_, event.cycle);
      cost.instructions += event.retired;
    }
  }

  uint64_t last_cycle_ = 0;
  uint32_t retiring_ = 0;
  bool seen_ = false;  // The instruction in the execute stage has been poised before.
  std::optional<uint32_t> restarted_at_;
};
