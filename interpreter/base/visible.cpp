#include "base/visible.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "base/utf8.hpp"

namespace typein {

std::size_t printable_length(std::string_view text) {
  const auto [code, length] = first_character(text).value_or(Character{});
  const bool control = code < ' ' || (code >= 0x7F && code <= 0xA0);
  const bool layout = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  const bool is_no_character = (code >= 0xFDD0 && code <= 0xFDEF) || (code & 0xFFFE) == 0xFFFE;
  return control || layout || code == 0xFEFF || is_no_character ? 0 : length;
}

std::string byte_escape(char byte) { return fmt::format("\\x{:02X}", static_cast<std::uint8_t>(byte)); }

std::string visible(std::string_view text, std::string_view kept) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = kept.find(text[0]) != std::string_view::npos ? 1 : printable_length(text);
    shown += length == 0 ? byte_escape(text[0]) : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

}  // namespace typein
