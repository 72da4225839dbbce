// A line of Z80 source, as far as assemblers agree on it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace typein {

/// The words before any comment.
std::vector<std::string_view> source_words(std::string_view text);

/// In capitals and without blanks, except between quotes.
struct Instruction {
  explicit Instruction(std::string_view text);

  std::string text() const;
  bool defines_label() const;
  /// Whether it is a directive whose row need not be at the next address.
  bool takes_no_room() const;
  bool reserves() const;
  /// The size of each item of data, or 0 if it holds none.
  std::size_t item_size() const;
  /// The size of its data, where each escape in a string is one byte or less.
  std::size_t least_size() const;
  /// Its data, if every item is a number or a string with no escape.
  std::optional<std::string> literal_bytes() const;

  std::string operation;
  std::vector<std::string> operands;
};

/// Of an operand that is only a number.
std::optional<unsigned> number_value(std::string_view text);
bool is_quoted(std::string_view text);

}  // namespace typein
