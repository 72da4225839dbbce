// Numbers in the bytes of a file. A word has its low byte first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace typein {

/// Beyond the end there are zeros.
constexpr unsigned byte_in(std::string_view bytes, std::size_t at) {
  return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0;
}

constexpr unsigned word_in(std::string_view bytes, std::size_t at) {
  return byte_in(bytes, at) | byte_in(bytes, at + 1) << 8;
}

inline std::string word_bytes(std::size_t word) {
  return {static_cast<char>(word), static_cast<char>(word >> 8)};
}

}  // namespace typein
