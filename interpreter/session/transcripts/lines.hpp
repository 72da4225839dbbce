// Texts of very many lines: whole for a transcript, and cut short for a report.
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

// A report stays short and harmless, whatever a program prints or a transcript holds.

/// The start of a line that may be very long, with its control characters made visible.
std::string clipped(std::string_view line);

/// The first of what may be very many lines.
class Excerpt {
 public:
  void add(std::string_view line) { add("", line); }
  void add(std::string_view mark, std::string_view line);
  /// Whole lines, of which the last says how many were left out.
  std::string text() const;

 private:
  std::string text_;
  std::size_t kept_ = 0;
  std::size_t left_out_ = 0;
};

}  // namespace typein::transcripts
