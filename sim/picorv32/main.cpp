// A PicoRV32 on the SoC's address map, with only memory, the UART's output and the exit pin.
//
// Arguments: the images of the code bank and the data bank. Prints the program's output, then its
// cycles and the seconds that they took.
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <vector>

#ifdef WITH_XCRYPTO
#include "Vpicorv32_xcrypto.h"
using Core = Vpicorv32_xcrypto;
#else
#include "Vpicorv32.h"
using Core = Vpicorv32;
#endif

constexpr uint32_t kBankBytes = 256 * 1024, kOutcome = 0x50000000, kTransmit = 0x50000104;
constexpr uint64_t kMostCycles = 1000000000;

static std::vector<uint32_t> banks[2];

// Returns whether there is memory at the address.
static bool access(uint32_t address, unsigned strobe, uint32_t written, uint32_t &read) {
  const uint32_t bank = (address >> 28) - 1;
  if (bank >= 2) return false;
  uint32_t &word = banks[bank][address % kBankBytes / 4];
  read = word;
  for (int i = 0; i < 4; i++) {
    if (strobe >> i & 1) word ^= (word ^ written) & 0xffu << 8 * i;
  }
  return true;
}

int main(int argc, char **argv) {
  for (int i = 0; i < 2 && i + 1 < argc; i++) {
    banks[i].resize(kBankBytes / 4);
    std::ifstream(argv[i + 1], std::ios::binary)
        .read(reinterpret_cast<char *>(banks[i].data()), kBankBytes);
  }

  Core core;
  core.mem_ready = 1;
  core.resetn = 1;  // Behind a clock gate, only its fall resets anything.
  core.eval();
  const std::clock_t began = std::clock();
  for (uint64_t cycle = 0; cycle < kMostCycles; cycle++) {
    core.resetn = cycle > 2;
    for (const bool level : {false, true}) {
      core.clk = level;
      core.eval();
    }
    if (core.trap && core.resetn) break;
#ifdef WITH_XCRYPTO
    if (core.xc_valid) {
      core.xc_error = !access(core.xc_addr, core.xc_wstrb, core.xc_wdata, core.xc_rdata);
    }
#endif
    const uint32_t address = core.mem_addr;
    if (!core.mem_valid || access(address, core.mem_wstrb, core.mem_wdata, core.mem_rdata))
      continue;

    if (address == kOutcome) {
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
