#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/error.hpp"

namespace typein::microsoft {

struct Message {
  std::uint8_t number;
  std::string_view text;
  Fault fault = Fault::Numbered;
};

/// All that a profile says of its own accord.
struct Wording {
  std::span<const Message> messages;
  std::string_view unknown_error;
  std::string_view before_error;
  std::string_view after_error;
  std::string_view in;
  std::string_view stopped;
  std::string_view ready;
  std::string_view prompt = {};
  std::string_view redo = {};
  std::string_view trace_brackets = {};
  std::string_view break_echo = {};
  bool minds_missing_line = false;  ///< Typing the number of a line that is not there is an error.
  bool always_starts_line = false;  ///< A message follows a new line even at the left edge.
  bool edits_syntax_errors = true;
  bool survives_overflow = false;  ///< It prints the message and goes on with the largest number.
  int error_step = 0;              ///< If not zero, ERR counts from 0 in steps of this.

  std::uint8_t number(BasicError error) const;
  std::string_view text(std::uint8_t number) const;
};

}  // namespace typein::microsoft
