// Serves the tile to one User-Mode Linux guest, as wire.h describes.
//
//     Vkt_linux_sim LISTENING_DESCRIPTOR [faulty]
//
// With `faulty`, the RAM flips a bit in each row that the DMA writes. When the guest has gone, this
// prints how many jobs each command has started.
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>

#include "Vkt_linux_sim.h"
#include "Vkt_linux_sim__Dpi.h"
#include "kt_job_regs.h"
#include "wire.h"

namespace {

constexpr size_t kRowBytes = 16;
constexpr int kFirstEnginePage = 2;

uint8_t *ram;
size_t ram_bytes;
bool faulty;

void require(bool holds, const char *otherwise) {
  if (holds) return;
  fprintf(stderr, "simulator: %s\n", otherwise);
  exit(1);
}

uint8_t *row_at(size_t row) {
  require(row < ram_bytes / kRowBytes, "the DMA went outside the RAM");
  return ram + row * kRowBytes;
}

void map_ram(int bus) {
  char byte;
  iovec data{&byte, 1};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))];
  msghdr message{nullptr, 0, &data, 1, control, sizeof control, 0};
  require(recvmsg(bus, &message, 0) == 1 && CMSG_FIRSTHDR(&message), "the guest sent no RAM");
  int descriptor;
  memcpy(&descriptor, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof descriptor);
  struct stat file{};
  fstat(descriptor, &file);
  ram_bytes = file.st_size;
  ram = (uint8_t *)mmap(nullptr, ram_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  require(ram != MAP_FAILED, "cannot map the guest's RAM");
}

struct Tile : Vkt_linux_sim {
  std::map<uint32_t, unsigned> jobs;
  unsigned running = 0;  // A bit for each engine.

  Tile() {
    for (int level : {1, 0, 1}) rst_ni = level, tick(level ? 512 : 4);
  }

  void tick(int cycles = 1) {
    while (cycles--) {
      for (int level : {0, 1}) clk_i = level, eval();
    }
  }

  uint32_t access(const kt_wire_request &request) {
    const bool writes = request.action == KT_WIRE_WRITE;
    address_i = request.address, data_i = request.data;
    read_i = !writes, write_i = writes;
    tick();
    read_i = write_i = 0;
    while (!done_o) tick();
    require(!refused_o, "the tile refused an access");
    const uint32_t data = data_o;
    tick(4);

    const int engine = int(request.address >> 8) - kFirstEnginePage;
    const size_t offset = request.address & 0xff;
    if (engine >= 0 && writes && offset == offsetof(kt_job_regs_t, command)) {
      running |= 1 << engine;
      jobs[request.data]++;
    } else if (engine >= 0 && !writes && offset == offsetof(kt_job_regs_t, status)) {
      if (!(data & KT_JOB_REGS__STATUS__BUSY_bm)) running &= ~(1 << engine);
    }
    return data;
  }
};

}  // namespace

void kt_ram_read(unsigned row, svBitVecVal *data) {
  memcpy(data, row_at(row), kRowBytes);
}

void kt_ram_write(unsigned row, const svBitVecVal *data, unsigned strobe) {
  for (size_t i = 0; i < kRowBytes; i++) {
    const bool flipped = faulty && i == 0;
    if (strobe >> i & 1) row_at(row)[i] = ((const uint8_t *)data)[i] ^ flipped;
  }
}

int main(int count, char **arguments) {
  require(count >= 2, "needs a listening socket's descriptor");
  faulty = count > 2;
  Verilated::commandArgs(count, arguments);
  Tile tile;
  const int listener = atoi(arguments[1]);
  const int bus = accept(listener, nullptr, nullptr), line = accept(listener, nullptr, nullptr);
  map_ram(bus);

  bool handling = false;
  for (kt_wire_request request;;) {
    if (tile.irq_o && !handling) handling = send(line, "", 1, MSG_NOSIGNAL) == 1;
    pollfd waiting{bus, POLLIN, 0};
    if (tile.running && !handling && !poll(&waiting, 1, 0)) {
      tile.tick(32);
    } else if (recv(bus, &request, sizeof request, MSG_WAITALL) != sizeof request) {
      break;
    } else if (request.action == KT_WIRE_HANDLED) {
      handling = false;
    } else {
      const uint32_t data = tile.access(request);
      if (request.action == KT_WIRE_READ) send(bus, &data, sizeof data, MSG_NOSIGNAL);
    }
  }
  for (const auto &[command, started] : tile.jobs) printf("%u %u\n", command, started);
}
