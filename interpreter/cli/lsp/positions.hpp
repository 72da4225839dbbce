// The protocol counts rows from 0, and UTF-16 code units within them. The rest of typein counts bytes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "base/utf8.hpp"

namespace typein::lsp {

struct Position {
  std::size_t line = 0;
  std::size_t character = 0;
};

/// Of a text in UTF-8, which must outlast it. A row ends with LF, CR LF or CR.
class Positions {
 public:
  explicit Positions(std::string_view text) : text_(text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n")))
        starts_.push_back(at + 1);
    }
  }

  /// One that is beyond its row, or beyond the text, stands for the end of that.
  std::size_t offset_of(Position position) const {
    if (position.line >= starts_.size()) return text_.size();
    std::size_t at = starts_[position.line];
    for (std::size_t units = 0; at < text_.size() && text_[at] != '\r' && text_[at] != '\n'; ++at) {
      if ((units += units_of(text_[at])) > position.character) break;
    }
    return at;
  }

  Position position_of(std::size_t offset) const {
    const auto start = std::prev(std::ranges::upper_bound(starts_, offset));
    Position position{static_cast<std::size_t>(start - starts_.begin())};
    for (const char byte : text_.substr(*start, offset - *start)) position.character += units_of(byte);
    return position;
  }

 private:
  /// A character's units all count at its first byte.
  static std::size_t units_of(char byte) {
    return continues_character(byte) ? 0 : character_length(byte) == 4 ? 2 : 1;
  }

  std::string_view text_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace typein::lsp
