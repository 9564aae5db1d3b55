// The far end of the SoC's serial line.
#pragma once

#include <deque>
#include <optional>

constexpr unsigned kCyclesPerBit = 4;  // As in kt_sim.sv.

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
  static constexpr unsigned kStopBit = 9;

  unsigned cycle_ = 0;  // Since the start bit began.
  unsigned char bits_ = 0;
};

// Sends a frame only while the SoC asks for one. The end of input is a break.
class UartSender {
 public:
  void queue(unsigned char byte) { frames_.push_back(kIdle | kStop | byte << 1); }

  void end() {
    frames_.push_back(kIdle);
    ended_ = true;
  }

  bool starved(bool rts_n) const { return !rts_n && !cycles_left_ && frames_.empty() && !ended_; }

  // Returns the line's level for one cycle.
  bool drive(bool rts_n) {
    if (!cycles_left_) {
      if (rts_n || frames_.empty()) return true;
      frame_ = frames_.front();
      frames_.pop_front();
      cycles_left_ = kCycles;
    }
    return frame_ >> (kCycles - cycles_left_--) / kCyclesPerBit & 1;
  }

 private:
  // An idle bit follows each frame, in which RTS has time to rise.
  static constexpr unsigned kStop = 1 << 9, kIdle = 1 << 10, kCycles = 11 * kCyclesPerBit;

  std::deque<unsigned> frames_;
  unsigned frame_ = 0, cycles_left_ = 0;
  bool ended_ = false;
};
