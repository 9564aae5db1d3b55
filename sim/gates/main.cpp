// Runs jobs on an engine's netlist, 64 at a time, as kt_engine_pkg prescribes and without stalls.
//
//   gates CIRCUIT JOBS TRACES
//
// Every job meets an engine that is fresh from reset. keytile.power.simulator writes the first two
// files and reads the third.

#include <algorithm>
#include <cstdio>

#include "circuit.h"

namespace {

constexpr unsigned kResetCycles = 4;
constexpr uint32_t kNeverDone = ~0u;

struct Job {
  Words command, beats;
};

struct Trace {
  uint32_t error = kNeverDone;
  Words beat_cycles, stream;
  Words energy, ram_bits;  // In each cycle from start_i until busy_o falls.
};

// The nets of each port, in the file's order.
struct Ports {
  Words rst_n, start, command, in_valid, in, out_ready;
  Words in_ready, out_valid, out, done, error, busy;

  explicit Ports(Reader &file) {
    for (Words *port : {&rst_n, &start, &command, &in_valid, &in, &out_ready, &in_ready, &out_valid,
                        &out, &done, &error, &busy}) {
      *port = file.list();
    }
  }
};

template <typename Visit>
void each_lane(Lanes lanes, Visit visit) {
  for (; lanes; lanes &= lanes - 1) visit(__builtin_ctzll(lanes));
}

class Engine {
 public:
  Engine(Reader &file, uint32_t patience) : circuit_(file), ports_(file), patience_(patience) {
    for (unsigned cycle = 0; cycle < patience_; cycle++) {
      circuit_.set(ports_.rst_n[0], cycle < kResetCycles ? 0 : kAllLanes);
      circuit_.settle();
      const bool idle = cycle > kResetCycles && !get(ports_.busy);
      circuit_.clock();
      if (idle) break;
    }
  }

  std::vector<Trace> run(const std::vector<Job> &jobs) {
    const size_t beat_words = (ports_.in.size() + 31) / 32;
    std::vector<Trace> traces(jobs.size());
    std::vector<size_t> taken(jobs.size());
    Lanes running = kAllLanes >> (kLanes - jobs.size()), offered = 0, moved = running;

    put(ports_.command, running, [&](unsigned lane) { return jobs[lane].command.data(); });
    circuit_.set(ports_.out_ready[0], kAllLanes);
    for (uint32_t cycle = 0; running && cycle < patience_; cycle++) {
      if (moved) {
        offered = 0;
        each_lane(running, [&](unsigned lane) {
          offered |= Lanes{taken[lane] < jobs[lane].beats.size()} << lane;
        });
        put(ports_.in, offered, [&](unsigned lane) { return &jobs[lane].beats[taken[lane]]; });
      }
      circuit_.set(ports_.in_valid[0], offered);
      circuit_.set(ports_.start[0], cycle ? 0 : running);
      const Meter energy = circuit_.settle();

      if (cycle) running &= get(ports_.busy);
      moved = offered & get(ports_.in_ready);
      each_lane(moved, [&](unsigned lane) { taken[lane] += beat_words; });
      each_lane(running & get(ports_.out_valid), [&](unsigned lane) {
        traces[lane].beat_cycles.push_back(cycle);
        for (unsigned bit = 0; bit < ports_.out.size(); bit += 32) {
          traces[lane].stream.push_back(word(ports_.out, bit, lane));
        }
      });
      each_lane(running & get(ports_.done),
                [&](unsigned lane) { traces[lane].error = word(ports_.error, 0, lane); });

      const Meter ram_bits = circuit_.clock();
      each_lane(running, [&](unsigned lane) {
        traces[lane].energy.push_back(energy[lane]);
        traces[lane].ram_bits.push_back(ram_bits[lane]);
      });
    }
    each_lane(running, [&](unsigned lane) { traces[lane].error = kNeverDone; });
    return traces;
  }

 private:
  Lanes get(const Words &port) const { return circuit_.get(port[0]); }

  uint32_t word(const Words &port, size_t first, unsigned lane) const {
    uint32_t value = 0;
    for (size_t bit = first; bit < std::min(first + 32, port.size()); bit++) {
      value |= (circuit_.get(port[bit]) >> lane & 1) << bit % 32;
    }
    return value;
  }

  // Gives each of `lanes` the value at `words_of(lane)`, and the others zero.
  template <typename WordsOf>
  void put(const Words &port, Lanes lanes, WordsOf words_of) {
    std::vector<Lanes> bits(port.size());
    each_lane(lanes, [&](unsigned lane) {
      const uint32_t *words = words_of(lane);
      for (size_t i = 0; i < bits.size(); i++)
        bits[i] |= Lanes{words[i / 32] >> i % 32 & 1} << lane;
    });
    for (size_t i = 0; i < bits.size(); i++) circuit_.set(port[i], bits[i]);
  }

  Circuit circuit_;
  Ports ports_;
  uint32_t patience_;
};

}  // namespace

int main(int argc, char **argv) {
  if (argc != 4) return std::fputs("usage: gates CIRCUIT JOBS TRACES\n", stderr), 2;
  Reader circuit(argv[1]), input(argv[2]);
  std::ofstream output(argv[3], std::ios::binary);

  const Engine fresh(circuit, input.word());
  for (uint32_t left = input.word(); left;) {
    std::vector<Job> jobs;
    for (; left && jobs.size() < kLanes; left--) jobs.push_back({input.list(), input.list()});
    for (const Trace &trace : Engine(fresh).run(jobs)) {
      for (const Words &words :
           {Words{trace.error}, trace.beat_cycles, trace.stream, trace.energy, trace.ram_bits}) {
        write_list(output, words);
      }
    }
  }
  return !output.flush();
}
