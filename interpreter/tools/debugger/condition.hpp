#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dialect/dialect.hpp"
#include "tools/debugger/state_view.hpp"

namespace typein::debugger {

/// What a breakpoint asks before it stops: IF, and an expression in the program's BASIC.
///
/// In machine code the names of the Z80's registers hide those of variables, and an address may be written
/// in hex or as `@LABEL`. BASIC is given the text with numbers in the place of those.
class Condition {
 public:
  /// Throws CommandError if it could never be tested.
  Condition(std::string_view text, bool in_code, const Dialect& dialect, Inspector& inspector,
            const StateView& view);

  /// As it was typed.
  const std::string& text() const { return text_; }
  /// Throws BadCondition.
  bool holds() const { return inspector_->holds(with_registers()); }

 private:
  /// A register, where `expression_` names it.
  struct Use {
    std::size_t column;
    std::size_t end;
    unsigned (*read)(const z80::Registers&);
  };

  void find_registers(const Dialect& dialect);
  std::string with_registers() const;

  Inspector* inspector_;
  std::string text_;
  std::string expression_;
  std::vector<Use> uses_;  ///< From right to left.
};

}  // namespace typein::debugger
