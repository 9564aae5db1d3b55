// A bare PicoRV32 on the SoC's address map, with only memory, the UART's output and the exit pin.
//
// Arguments: the images of the code bank and the data bank. Prints the program's output, then its
// cycles and the seconds that they took.
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <vector>

#include "Vpicorv32.h"

constexpr uint32_t kBankBytes = 256 * 1024, kOutcome = 0x50000000, kTransmit = 0x50000104;
constexpr uint64_t kMostCycles = 1000000000;

int main(int argc, char **argv) {
  std::vector<uint32_t> banks[2];
  for (int i = 0; i < 2 && i + 1 < argc; i++) {
    banks[i].resize(kBankBytes / 4);
    std::ifstream(argv[i + 1], std::ios::binary)
        .read(reinterpret_cast<char *>(banks[i].data()), kBankBytes);
  }

  Vpicorv32 core;
  core.mem_ready = 1;
  const std::clock_t began = std::clock();
  for (uint64_t cycle = 0; cycle < kMostCycles; cycle++) {
    core.resetn = cycle > 2;
    for (const bool level : {false, true}) {
      core.clk = level;
      core.eval();
    }
    if (core.trap && core.resetn) break;
    if (!core.mem_valid) continue;

    const uint32_t address = core.mem_addr, bank = (address >> 28) - 1;
    if (bank < 2) {
      uint32_t &word = banks[bank][address % kBankBytes / 4];
      core.mem_rdata = word;
      for (int i = 0; i < 4; i++) {
        if (core.mem_wstrb >> i & 1) word ^= (word ^ core.mem_wdata) & 0xffu << 8 * i;
      }
    } else if (address == kOutcome) {
      const double seconds = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
      std::printf("\n%llu %f\n", static_cast<unsigned long long>(cycle), seconds);
      return core.mem_wdata & 0xff;
    } else if (address == kTransmit) {
      std::putchar(core.mem_wdata & 0xff);
    } else {
      core.mem_rdata = 1;  // The UART is ready.
    }
  }
  return 1;
}
