// The simulator's files are 32-bit words. A list is its length, and then its items.
#pragma once

#include <cstdint>
#include <fstream>
#include <vector>

using Words = std::vector<uint32_t>;

class Reader {
 public:
  explicit Reader(const char *path) {
    file_.exceptions(std::ios::failbit | std::ios::badbit);
    file_.open(path, std::ios::binary);
  }

  uint32_t word() {
    uint32_t value;
    file_.read(reinterpret_cast<char *>(&value), sizeof value);
    return value;
  }

  // `Item` is a word, or a struct of words.
  template <typename Item = uint32_t>
  std::vector<Item> list() {
    std::vector<Item> items(word() * sizeof(uint32_t) / sizeof(Item));
    file_.read(reinterpret_cast<char *>(items.data()), items.size() * sizeof(Item));
    return items;
  }

 private:
  std::ifstream file_;
};

inline void write_list(std::ostream &file, const Words &words) {
  const uint32_t length = words.size();
  file.write(reinterpret_cast<const char *>(&length), sizeof length);
  file.write(reinterpret_cast<const char *>(words.data()), length * sizeof(uint32_t));
}
