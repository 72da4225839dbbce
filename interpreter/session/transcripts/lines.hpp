#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace typein::transcripts {

/// Lines that are kept as one text. A transcript may have millions, which is too many for a string each.
class Lines {
 public:
  void add(std::string_view line) {
    text_.append(line) += '\n';
    starts_.push_back(static_cast<std::uint32_t>(text_.size()));
  }
  void reserve(std::size_t bytes) { text_.reserve(bytes); }

  std::size_t size() const { return starts_.size() - 1; }
  /// Without its newline.
  std::string_view operator[](std::size_t index) const {
    return text().substr(starts_[index], starts_[index + 1] - starts_[index] - 1);
  }
  std::string_view text() const { return text_; }

 private:
  std::string text_;
  std::vector<std::uint32_t> starts_{0};  ///< And then the end.
};

/// Removes the first line of a text, and gives it without its newline.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(line.size() == text.size() ? line.size() : line.size() + 1);
  return line;
}

}  // namespace typein::transcripts
