// An SPI controller in front of kt_aes_spi.
//
//   Vkt_aes_spi RATIO FRAME...
//
// Sends each frame, given in hex, with SCLK at the system clock divided by RATIO. For each it
// prints the bytes that came back and the system-clock cycles until the next frame may start.

#include <cstdio>
#include <string>

#include "Vkt_aes_spi.h"

namespace {

class Controller {
 public:
  explicit Controller(unsigned ratio) : half_period_(ratio / 2) {
    chip_.cs_ni = 1;
    chip_.rst_ni = 0;
    wait_half_period();
    chip_.rst_ni = 1;
    deselect();
  }

  void select() { chip_.cs_ni = 0; }

  // Keeps the chip deselected for one period of SCLK.
  void deselect() {
    chip_.cs_ni = 1;
    wait_half_period();
    wait_half_period();
  }

  // Mode 0, highest bit first.
  unsigned exchange(unsigned sent) {
    unsigned received = 0;
    for (int bit = 7; bit >= 0; bit--) {
      chip_.mosi_i = sent >> bit & 1;
      wait_half_period();
      received = received << 1 | chip_.miso_o;
      chip_.sclk_i = 1;
      wait_half_period();
      chip_.sclk_i = 0;
    }
    return received;
  }

  unsigned cycles() const { return cycles_; }

 private:
  void wait_half_period() {
    for (unsigned i = 0; i < half_period_; i++, cycles_++) {
      chip_.clk_i = 0;
      chip_.eval();
      chip_.clk_i = 1;
      chip_.eval();
    }
  }

  Vkt_aes_spi chip_;
  const unsigned half_period_;
  unsigned cycles_ = 0;
};

}  // namespace

int main(int argc, char **argv) {
  if (argc < 2) {
    std::fprintf(stderr, "usage: %s RATIO FRAME...\n", argv[0]);
    return 2;
  }
  Controller controller(std::stoul(argv[1]));
  for (int i = 2; i < argc; i++) {
    const std::string frame = argv[i];
    const unsigned start = controller.cycles();
    controller.select();
    for (size_t digit = 0; digit < frame.size(); digit += 2) {
      std::printf("%02x", controller.exchange(std::stoul(frame.substr(digit, 2), nullptr, 16)));
    }
    controller.deselect();
    std::printf(" %u\n", controller.cycles() - start);
  }
}
