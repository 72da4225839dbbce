// What the property tests of the Spectrum's files share.
#pragma once

#include <random>
#include <string>

#include "base/error.hpp"

namespace typein::spectrum {

/// With runs, and with the byte that marks one in a .z80.
inline std::string random_contents(std::mt19937& random, std::size_t size) {
  std::string bytes;
  while (bytes.size() < size) {
    const bool is_run = random() % 4 == 0;
    bytes.append(is_run ? random() % 300 : 1, static_cast<char>(random() % 8 == 0 ? 0xED : random()));
  }
  return bytes.erase(size);
}

inline std::string low_first(std::size_t number, int size) {
  std::string bytes;
  for (; size > 0; --size, number >>= 8) bytes += static_cast<char>(number);
  return bytes;
}

/// Offers `read` the file cut and changed in many ways. It may throw nothing but FileError.
template <class Read>
void read_spoiled(std::mt19937& random, const std::string& file, Read read) {
  for (int round = 0; round < 60; ++round) {
    std::string bytes = file;
    const std::size_t at =
        random() % (round % 2 == 0 ? bytes.size() : std::min<std::size_t>(bytes.size(), 128));
    if (round % 3 == 0) {
      bytes.resize(at);
    } else {
      bytes[at] = static_cast<char>(random());
    }
    try {
      read(bytes);
    } catch (const FileError&) {
      // That is as good as a result.
    }
  }
}

}  // namespace typein::spectrum
