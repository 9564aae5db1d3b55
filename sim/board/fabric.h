// An FPGA's netlist, a clock cycle at a time. Only what has a changed input is evaluated.
// keytile.board.circuit writes the file.
#pragma once

#include <random>

#include "../gates/words.h"

class Fabric {
 public:
  explicit Fabric(Reader &file)
      : values_(file.word()),
        gates_(file.list<Gate>()),
        multipliers_(file.list<Multiplier>()),
        flops_(file.list<Flop>()),
        rams_(file.list<Ram>()),
        rings_(file.list<RingGate>()),
        first_reader_(file.list()),
        readers_(file.list()),
        first_flop_(round_up(gates_.size())),
        first_ram_(first_flop_ + round_up(flops_.size())),
        end_(first_ram_ + round_up(rams_.size())),
        due_(end_ / 64) {
    values_[kHigh] = 1;
    for (const Flop &flop : flops_) values_[flop.q] = flop.initial;
    for (size_t i = 0; i < gates_.size(); i++) mark(i);
    for (size_t i = 0; i < flops_.size(); i++) mark(first_flop_ + i);
    for (size_t i = 0; i < rams_.size(); i++) mark(first_ram_ + i);
  }

  bool get(uint32_t net) const { return values_[net]; }

  void set(uint32_t net, bool value) {
    if (values_[net] == value) return;
    values_[net] = value;
    for (uint32_t i = first_reader_[net]; i < first_reader_[net + 1]; i++) mark(readers_[i]);
  }

  void cycle() {
    // A ring has no value that a simulation could compute, so a running one is noise.
    for (const RingGate &gate : rings_) set(gate.out, !get(gate.enable) || noise_() & 1);
    each_due(0, first_flop_, [&](size_t i) { evaluate(gates_[i]); });

    changes_.clear();
    each_due(first_flop_, first_ram_, [&](size_t i) { later(flops_[i].q, get(flops_[i].d)); });
    each_due(first_ram_, end_, [&](size_t i) { clock(rams_[i]); });
    for (const auto &[net, value] : changes_) set(net, value);
  }

 private:
  static constexpr uint32_t kLow = 0, kHigh = 1;

  // A look-up table. With kLow for its output, `table` is the number of a multiplier instead.
  struct Gate {
    uint32_t out, table, in[5];
  };
  struct Multiplier {
    uint32_t a[18], b[18], a_signed, b_signed, product[36];
  };
  struct Flop {
    uint32_t q, d, initial;
  };
  struct Port {
    uint32_t width, enable, write, reset, address[14], strobes[4], in[36], out[36];
  };
  struct Ram {
    Port ports[2];
    uint32_t words[2048];  // Of nine bits.
  };
  struct RingGate {
    uint32_t out, enable;
  };

  static size_t round_up(size_t count) { return (count + 63) / 64 * 64; }
  void mark(size_t reader) { due_[reader / 64] |= uint64_t{1} << reader % 64; }
  void later(uint32_t net, bool value) {
    if (net != kLow && get(net) != value) changes_.emplace_back(net, value);
  }

  // A gate comes after those that feed it, so one pass settles them all.
  template <typename Visit>
  void each_due(size_t begin, size_t end, Visit visit) {
    for (size_t word = begin / 64; word < end / 64; word++) {
      while (const uint64_t bits = due_[word]) {
        due_[word] &= bits - 1;
        visit(64 * word + __builtin_ctzll(bits) - begin);
      }
    }
  }

  template <size_t N>
  int64_t number(const uint32_t (&nets)[N], bool is_signed = false) const {
    int64_t value = is_signed ? -int64_t{get(nets[N - 1])} : 0;
    for (size_t i = N; i--;) value = 2 * value + values_[nets[i]];
    return value;
  }

  void evaluate(const Gate &gate) {
    if (gate.out != kLow) return set(gate.out, gate.table >> number(gate.in) & 1);
    const Multiplier &m = multipliers_[gate.table];
    const int64_t product = number(m.a, get(m.a_signed)) * number(m.b, get(m.b_signed));
    for (unsigned i = 0; i < 36; i++) set(m.product[i], product >> i & 1);
  }

  // Where a port's bits begin among the RAM's.
  unsigned start_of(const Port &port) const {
    const unsigned step = port.width - port.width / 9, bit = number(port.address) / step * step;
    return bit + bit / 8;
  }

  // To read a bit while the other port writes it gives noise.
  void clock(Ram &ram) {
    const unsigned starts[] = {start_of(ram.ports[0]), start_of(ram.ports[1])};
    const auto writes = [&](unsigned side, unsigned bit) {
      const Port &port = ram.ports[side];
      const unsigned i = bit - starts[side];
      return i < port.width && get(port.enable) && get(port.write) && get(port.strobes[i / 9]);
    };

    for (unsigned side = 0; side < 2; side++) {
      const Port &port = ram.ports[side];
      if (!get(port.enable) && !get(port.reset)) continue;
      for (unsigned i = 0, bit = starts[side]; i < port.width; i++, bit++) {
        uint32_t &word = ram.words[bit / 9];
        if (writes(side, bit)) word = (word & ~(1u << bit % 9)) | get(port.in[i]) << bit % 9;
        if (get(port.reset)) {
          later(port.out[i], false);
        } else if (!get(port.write)) {
          later(port.out[i], (writes(!side, bit) ? noise_() : word >> bit % 9) & 1);
        }
      }
    }
  }

  std::vector<uint8_t> values_;
  std::vector<Gate> gates_;
  std::vector<Multiplier> multipliers_;
  std::vector<Flop> flops_;
  std::vector<Ram> rams_;
  std::vector<RingGate> rings_;

  // A net's readers are numbered in one series: gates, flip-flops, RAMs. Each kind begins at a
  // multiple of 64.
  Words first_reader_, readers_;
  size_t first_flop_, first_ram_, end_;
  std::vector<uint64_t> due_;

  std::vector<std::pair<uint32_t, bool>> changes_;
  std::mt19937 noise_;
};
