// Sums for 64 simulations at once, each of which has one bit of a word: its lane.
#pragma once

#include <cstdint>

using Lanes = uint64_t;
constexpr unsigned kLanes = 64;
constexpr Lanes kAllLanes = ~Lanes{0};

class Meter {
 public:
  void add(Lanes lanes, uint32_t amount) {
    for (unsigned byte = 0; byte < 8; byte++) {
      sums_[byte] += kMasks.of[lanes >> 8 * byte & 0xff] & amount;
    }
  }

  uint32_t operator[](unsigned lane) const { return sums_[lane / 8][lane % 8]; }

 private:
  typedef uint32_t Eight __attribute__((vector_size(32)));

  // A byte's bits, each as a word of ones or zeros.
  static inline const struct Masks {
    Eight of[256];
    Masks() {
      for (unsigned i = 0; i < 256 * 8; i++) of[i / 8][i % 8] = -(i / 8 >> i % 8 & 1);
    }
  } kMasks;

  Eight sums_[8] = {};
};
