// A report stays short and harmless, whatever a program prints or a transcript holds.
#pragma once

#include <string>
#include <string_view>

namespace typein::transcripts {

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
