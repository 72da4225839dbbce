#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "session/key_queue.hpp"

namespace typein {

/// Cuts what a terminal sends into characters and control sequences, however it is spread over reads.
class InputSplitter {
 public:
  void add(std::string_view bytes);
  /// The next that is whole. A line's end is '\n', and the brackets of a paste are left out.
  std::optional<TypedKey> next();
  /// What may be the start of another.
  std::string_view rest() const { return std::string_view(bytes_).substr(taken_); }
  /// Whether that can only be the start of an answer or a report, which nobody typed.
  bool is_inside_report() const;
  /// Nothing more is coming. Gives the rest, unless it is that.
  std::string give_up();

 private:
  std::string bytes_;
  std::size_t taken_ = 0;
  bool pasting_ = false;
  bool after_return_ = false;
};

}  // namespace typein
