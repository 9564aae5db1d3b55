// kt_ram, with its own content and addresses in each lane.
#pragma once

#include "meter.h"
#include "words.h"

class Ram {
 public:
  explicit Ram(Reader &file)
      : read_(file.list()),
        read_row_(file.list()),
        read_data_(file.list()),
        write_(file.list()),
        write_row_(file.list()),
        write_strobe_(file.list()),
        write_data_(file.list()),
        output_(read_data_.size()),
        bits_(output_.size() << read_row_.size()) {}

  // Takes an edge, and counts the bits that it reads and writes.
  void clock(const std::vector<Lanes> &nets, Meter &accessed) {
    const unsigned width = output_.size();
    each_row(nets, nets[read_[0]], read_row_, [&](Lanes *row, Lanes lanes) {
      for (unsigned i = 0; i < width; i++) output_[i] ^= (output_[i] ^ row[i]) & lanes;
      accessed.add(lanes, width);
    });
    each_row(nets, nets[write_[0]], write_row_, [&](Lanes *row, Lanes lanes) {
      for (unsigned byte = 0; byte < width / 8; byte++) {
        const Lanes written = lanes & nets[write_strobe_[byte]];
        for (unsigned i = 8 * byte; i < 8 * byte + 8; i++) {
          row[i] ^= (row[i] ^ nets[write_data_[i]]) & written;
        }
        accessed.add(written, 8);
      }
    });
  }

  const Words &output_nets() const { return read_data_; }
  const std::vector<Lanes> &output() const { return output_; }

 private:
  // Visits each row that one of `lanes` addresses, with all the lanes that do.
  template <typename Visit>
  void each_row(const std::vector<Lanes> &nets, Lanes lanes, const Words &address, Visit visit) {
    while (lanes) {
      const unsigned first = __builtin_ctzll(lanes);
      Lanes same = lanes;
      size_t row = 0;
      for (unsigned i = 0; i < address.size(); i++) {
        const Lanes bit = nets[address[i]] >> first & 1;
        row |= bit << i;
        same &= ~(nets[address[i]] ^ -bit);
      }
      visit(&bits_[row * output_.size()], same);
      lanes &= ~same;
    }
  }

  Words read_, read_row_, read_data_, write_, write_row_, write_strobe_, write_data_;
  std::vector<Lanes> output_, bits_;
};
