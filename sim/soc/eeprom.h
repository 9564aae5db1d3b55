// A 256-byte memory on I2C, seen from its pins. A write's first byte sets the address. It stretches
// the clock before it acknowledges a byte.
#pragma once

#include <array>
#include <cstdint>

class Eeprom {
 public:
  Eeprom() { bytes_.fill(0xff); }

  // Takes the lines' levels in cycle `now`.
  void observe(uint64_t now, bool scl, bool sda) {
    if (scl && scl_ && sda != sda_) {
      state_ = sda ? kIdle : kDevice;
      clocks_ = 0;
    } else if (state_ != kIdle && scl && !scl_) {
      if (++clocks_ <= 8) in_ = in_ << 1 | sda;
      if (clocks_ == 9 && sda) state_ = kIdle;
    } else if (state_ != kIdle && !scl && scl_) {
      clock_fell(now);
    }
    scl_ = scl;
    sda_ = sda;
  }

  bool holds_scl(uint64_t now) const { return now < stretch_end_; }
  bool holds_sda() const { return holds_sda_; }

 private:
  enum State { kIdle, kDevice, kAddress, kWriting, kReading };

  static constexpr uint8_t kDeviceAddress = 0x50;
  static constexpr uint64_t kStretchCycles = 500;

  void clock_fell(uint64_t now) {
    if (clocks_ == 9) clocks_ = 0;
    if (clocks_ < 8) {
      holds_sda_ = state_ == kReading && !(bytes_[address_] >> (7 - clocks_) & 1);
    } else if (state_ == kReading) {
      address_++;
      holds_sda_ = false;
    } else {
      take(in_);
      holds_sda_ = state_ != kIdle;
      if (holds_sda_) stretch_end_ = now + kStretchCycles;
    }
  }

  void take(uint8_t byte) {
    if (state_ == kDevice) {
      state_ = byte >> 1 != kDeviceAddress ? kIdle : byte & 1 ? kReading : kAddress;
    } else if (state_ == kAddress) {
      address_ = byte;
      state_ = kWriting;
    } else {
      bytes_[address_++] = byte;
    }
  }

  std::array<uint8_t, 256> bytes_;
  State state_ = kIdle;
  uint64_t stretch_end_ = 0;
  unsigned clocks_ = 0;  // Of this byte and its acknowledge.
  uint8_t in_ = 0, address_ = 0;
  bool scl_ = true, sda_ = true, holds_sda_ = false;
};
