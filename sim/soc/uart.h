// The far end of the SoC's serial line.
#pragma once

#include <optional>

class UartReceiver {
 public:
  // Takes the line's level in one cycle, and returns a byte in the middle of its stop bit.
  std::optional<char> sample(bool line) {
    if (cycle_ == 0 && line) return {};
    if (cycle_++ % kCyclesPerBit != kCyclesPerBit / 2) return {};
    if (cycle_ / kCyclesPerBit == kStopBit) {
      cycle_ = 0;
      return static_cast<char>(bits_);
    }
    bits_ = bits_ >> 1 | line << 7;
    return {};
  }

 private:
  static constexpr unsigned kCyclesPerBit = 4;  // As in kt_sim.sv.
  static constexpr unsigned kStopBit = 9;

  unsigned cycle_ = 0;  // Since the start bit began.
  unsigned char bits_ = 0;
};
