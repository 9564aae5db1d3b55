// A netlist without delays, as keytile.power.circuit writes it. Everything starts at zero.
//
// Net 0 is low and net 1 is high. A clock net is high in the lanes where it pulses at the next
// edge.
#pragma once

#include <utility>

#include "meter.h"
#include "ram.h"
#include "words.h"

class Circuit {
 public:
  explicit Circuit(Reader &file)
      : toggle_energy_(file.list()),
        first_gate_(file.word()),
        runs_(file.list<Run>()),
        gate_inputs_(file.list()),
        flip_flops_(file.list<FlipFlop>()),
        clocks_(file.list<Clock>()),
        nets_(toggle_energy_.size()),
        next_(flip_flops_.size()),
        toggles_(2 * nets_.size()) {
    for (uint32_t count = file.word(); count; count--) rams_.emplace_back(file);
    nets_[1] = kAllLanes;
  }

  Lanes get(uint32_t net) const { return nets_[net]; }

  // At most once for a net in each cycle.
  void set(uint32_t net, Lanes value) { toggled_ = drive(net, value, toggled_); }

  // Evaluates every gate. Returns the energy of the last edge and of all that has changed since.
  Meter settle() {
    const uint32_t *inputs = gate_inputs_.data();
    uint32_t net = first_gate_;
    for (const Run &run : runs_) {
      switch (run.function) {
#define FUNCTION(number, arity, formula) \
  case number: evaluate<arity>(net, run.gates, inputs, [](auto in) { return formula; }); break;
#include "functions.inc"
#undef FUNCTION
      }
      net += run.gates;
    }

    Meter energy = std::exchange(edge_energy_, {});
    for (size_t i = 0; i < toggled_; i++) {
      energy.add(toggles_[i].lanes, toggle_energy_[toggles_[i].net]);
    }
    toggled_ = 0;
    return energy;
  }

  // Takes an edge. Returns the bits of RAM that it reads and writes.
  Meter clock() {
    Meter accessed;
    for (const Clock &clock : clocks_) edge_energy_.add(nets_[clock.net], clock.pulse_energy);
    for (Ram &ram : rams_) ram.clock(nets_, accessed);
    for (size_t i = 0; i < next_.size(); i++) {
      const FlipFlop &f = flip_flops_[i];
      const Lanes clocked = (nets_[f.clock] & nets_[f.d]) | (~nets_[f.clock] & nets_[f.q]);
      next_[i] = (clocked & nets_[f.reset_n]) | ~nets_[f.set_n];
    }

    for (size_t i = 0; i < next_.size(); i++) set(flip_flops_[i].q, next_[i]);
    for (const Ram &ram : rams_) {
      for (size_t i = 0; i < ram.output().size(); i++) set(ram.output_nets()[i], ram.output()[i]);
    }
    return accessed;
  }

 private:
  // Gates with one function, whose outputs are consecutive nets.
  struct Run {
    uint32_t function, gates;
  };
  struct FlipFlop {
    uint32_t clock, d, q, reset_n, set_n;
  };
  struct Clock {
    uint32_t net, pulse_energy;
  };
  struct Toggle {
    Lanes lanes;
    uint32_t net;
  };

  // Notes a toggle at `count`, and returns the new count. A branch here would be mispredicted.
  size_t drive(uint32_t net, Lanes value, size_t count) {
    const Lanes changed = std::exchange(nets_[net], value) ^ value;
    toggles_[count] = {changed, net};
    return count + (changed != 0);
  }

  template <unsigned kArity, typename Formula>
  void evaluate(uint32_t first, uint32_t gates, const uint32_t *&inputs, Formula formula) {
    size_t count = toggled_;
    for (uint32_t net = first; net < first + gates; net++, inputs += kArity) {
      count = drive(net, formula([&](unsigned pin) { return nets_[inputs[pin]]; }), count);
    }
    toggled_ = count;
  }

  Words toggle_energy_;
  uint32_t first_gate_;
  std::vector<Run> runs_;
  Words gate_inputs_;
  std::vector<FlipFlop> flip_flops_;
  std::vector<Clock> clocks_;
  std::vector<Ram> rams_;

  std::vector<Lanes> nets_, next_;
  std::vector<Toggle> toggles_;
  size_t toggled_ = 0;
  Meter edge_energy_;
};
