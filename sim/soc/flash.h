// An SPI NOR flash with three-byte addresses, seen from its pins, in modes 0 and 3.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

class Flash {
 public:
  explicit Flash(unsigned address_bits) : bytes_(1u << address_bits, 0xff), bits_(address_bits) {}

  // What the chip puts on its data lines. One that it leaves alone is high.
  struct Lines {
    bool miso = true, mosi = true;
  };

  // Takes the pins' levels in cycle `now`.
  Lines drive(uint64_t now, bool cs_n, bool sck, bool mosi) {
    const bool dual = command_ == kDualRead && bits_sent_ >= 8 * (kHeader + 1);
    if (cs_n) {
      if (bits_sent_ && bits_sent_ % 8 == 0) execute(now);
      bits_sent_ = 0;
      out_ = 0xff;
      lines_ = {};
    } else if (sck && !sck_) {
      in_ = in_ << 1 | mosi;
      bits_sent_ += 1 + dual;
      if (bits_sent_ % 8 == 0) out_ = exchange(now, bits_sent_ / 8 - 1, in_);
    } else if (!sck && sck_) {
      const uint8_t rest = out_ << bits_sent_ % 8;
      lines_ = {(rest & 0x80) != 0, !dual || rest & 0x40};
    }
    sck_ = sck;
    return lines_;
  }

  // What the chip would hold if it lost power in cycle `now`: a write may be part done.
  std::vector<uint8_t> &contents(uint64_t now) {
    advance(now);
    return bytes_;
  }

 private:
  enum Command : uint8_t {
    kIgnored = 0x00,
    kPageProgram = 0x02,
    kRead = 0x03,
    kWriteDisable = 0x04,
    kReadStatus = 0x05,
    kWriteEnable = 0x06,
    kFastRead = 0x0b,
    kSectorErase = 0x20,
    kDualRead = 0x3b,
    kReadId = 0x9f,
    kChipErase = 0xc7,
    kBlockErase = 0xd8,
  };

  static constexpr uint32_t kPage = 256, kSector = 4096, kBlock = 65536;
  static constexpr unsigned kHeader = 4;  // A command and its address.

  // A real chip is ten to several hundred times slower.
  static constexpr uint64_t kProgramCyclesPerByte = 8, kEraseCyclesPerByte = 2;

  // A program or an erase, which works through its bytes in order.
  struct Write {
    bool erases;
    uint32_t first, size, done;
    uint64_t began;
  };

  bool busy() const { return write_.done != write_.size; }

  void advance(uint64_t now) {
    if (!busy()) return;
    const uint64_t pace = write_.erases ? kEraseCyclesPerByte : kProgramCyclesPerByte;
    const uint64_t due = std::min<uint64_t>(write_.size, (now - write_.began) / pace);
    for (; write_.done < due; write_.done++) {
      uint8_t &byte = bytes_[write_.first + write_.done];
      byte = write_.erases ? 0xff : byte & page_[write_.done];
    }
    if (!busy()) write_enabled_ = false;
  }

  // Takes byte number `index` of a frame, and returns the byte to send next.
  uint8_t exchange(uint64_t now, unsigned index, uint8_t byte) {
    advance(now);
    if (index == 0) {
      command_ = busy() && byte != kReadStatus ? kIgnored : Command(byte);
      if (command_ == kPageProgram) page_.fill(0xff);
    } else if (index < kHeader) {
      address_ = (address_ << 8 | byte) % bytes_.size();
    } else if (command_ == kPageProgram) {
      page_[(address_ + index - kHeader) % kPage] = byte;
    }

    if (command_ == kReadStatus) return write_enabled_ << 1 | busy();
    if (command_ == kReadId && index < 3) return std::array<uint8_t, 3>{0xef, 0x40, bits_}[index];
    const bool has_dummy = command_ == kFastRead || command_ == kDualRead;
    const unsigned before_data = kHeader + has_dummy;
    if ((command_ != kRead && !has_dummy) || index + 1 < before_data) return 0xff;
    return bytes_[(address_ + index + 1 - before_data) % bytes_.size()];
  }

  // A command that changes anything acts as its frame ends, and only if the frame is whole.
  void execute(uint64_t now) {
    const unsigned length = bits_sent_ / 8;
    const auto begin = [&](bool erases, uint32_t size) {
      if (write_enabled_) write_ = {erases, address_ / size * size, size, 0, now};
    };
    if (command_ == kWriteEnable && length == 1) write_enabled_ = true;
    if (command_ == kWriteDisable && length == 1) write_enabled_ = false;
    if (command_ == kPageProgram && length > kHeader) begin(false, kPage);
    if (command_ == kSectorErase && length == kHeader) begin(true, kSector);
    if (command_ == kBlockErase && length == kHeader) begin(true, kBlock);
    if (command_ == kChipErase && length == 1) begin(true, bytes_.size());
  }

  std::vector<uint8_t> bytes_;
  const uint8_t bits_;
  std::array<uint8_t, kPage> page_{};
  Write write_{};
  Command command_ = kIgnored;
  uint32_t address_ = 0;
  unsigned bits_sent_ = 0;  // In this frame.
  uint8_t in_ = 0, out_ = 0xff;
  Lines lines_;
  bool sck_ = false, write_enabled_ = false;
};
