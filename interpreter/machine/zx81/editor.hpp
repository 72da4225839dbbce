// INPUT's line editor, which shows in the bottom rows of the screen.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "machine/zx/typist.hpp"

namespace typein::zx81 {

class Machine;

struct Question {
  /// Reads what is typed for a number. Empty for a string, whose answer starts between quotes.
  zx::Tokeniser tokenise;
  /// Gives the offset at which the S is to mark a bad answer, and nothing for a good one.
  std::function<std::optional<std::size_t>(std::string_view codes)> check;
};

/// Gives the codes of the answer that is accepted. Throws Fault::BreakRepeat for Ctrl-C, and Halt when input
/// has ended, with the cursor left showing.
std::string ask(Machine& machine, const Question& question);

}  // namespace typein::zx81
