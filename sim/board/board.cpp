// A board's netlist with a host's UART on its pins, as a library for keytile.board.simulation.

#include <deque>

#include "fabric.h"

namespace {

constexpr unsigned kFrameBits = 10;  // A start bit, eight of data and a stop bit.

class Board {
 public:
  Board(Reader &file, double cycles_per_bit)
      : fabric_(file), rx_(file.word()), tx_(file.word()), step_(1 / cycles_per_bit) {}

  Fabric &fabric() { return fabric_; }
  void send(uint8_t byte) { waiting_.push_back(byte); }

  // Until the design has sent a byte. Returns it, or -1 if the cycles ran out.
  int receive(uint32_t cycles) {
    while (cycles--) {
      fabric_.set(rx_, speak());
      fabric_.cycle();
      if (listen(fabric_.get(tx_))) return heard_ >> 1 & 0xff;
    }
    return -1;
  }

 private:
  bool speak() {
    if (waiting_.empty()) return true;
    const bool level = (0x200 | waiting_.front() << 1) >> unsigned(spoken_) & 1;
    if ((spoken_ += step_) >= kFrameBits) {
      spoken_ -= kFrameBits;
      waiting_.pop_front();
    }
    return level;
  }

  // Samples each bit in its middle. Returns whether a sound frame has ended.
  bool listen(bool level) {
    const bool fell = was_high_ && !level;
    was_high_ = level;
    if (!listening_) {
      listening_ = fell;
      since_start_ = heard_ = heard_bits_ = 0;
      return false;
    }
    if ((since_start_ += step_) < heard_bits_ + 0.5) return false;
    heard_ |= level << heard_bits_++;
    listening_ = heard_bits_ < kFrameBits;
    return !listening_ && level;
  }

  Fabric fabric_;
  uint32_t rx_, tx_;
  double step_, spoken_ = 0, since_start_ = 0;  // In bits.
  std::deque<uint8_t> waiting_;
  bool was_high_ = false, listening_ = false;
  unsigned heard_ = 0, heard_bits_ = 0;
};

}  // namespace

extern "C" {

Board *board_open(const char *path, double cycles_per_bit) {
  Reader file(path);
  return new Board(file, cycles_per_bit);
}

void board_close(Board *board) {
  delete board;
}

void board_send(Board *board, int byte) {
  board->send(byte);
}

int board_receive(Board *board, int cycles) {
  return board->receive(cycles);
}

int board_get(Board *board, int net) {
  return board->fabric().get(net);
}

void board_set(Board *board, int net, int level) {
  board->fabric().set(net, level);
}
}
