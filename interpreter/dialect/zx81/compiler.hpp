#pragma once

#include "dialect/zx/compiler.hpp"
#include "dialect/zx81/runtime.hpp"

namespace typein::zx81 {

using syntax::Node;
using vm::Cell;
using vm::Operand;
using vm::operation;
using vm::Transfer;
using vm::Type;
using zx::Number;

class Compiler final : public zx::Compiler {
 public:
  /// `codes` is where the text starts of which that is the reading.
  Compiler(Runtime& runtime, Cursor begin, Cursor end, const char* codes, zx::Source kind)
      : zx::Compiler(runtime, begin, end, kind), basic(runtime), codes_(codes) {}

  /// The machine's own codes.
  std::string_view codes_of(const Node& node) const {
    return {codes_ + (node.begin - text_at(0)), node.text().size()};
  }

  /// Emits and pushes an operation that may print, or call machine code. Either may move the variables, and
  /// the code may stop the run or choose the next line.
  void apply_call(const vm::Operation& call);
  /// How many values the original would have on its calculator's stack here.
  int stacked_values();
  /// For the condition of an IF, before its branch.
  void end_condition();

  Runtime& basic;

 private:
  Position compile_statement(Position position) override;

  const char* codes_;
  bool has_statements_ = false;
  bool follows_call_ = false;  ///< In this statement.
};

/// Where the run goes on after a line in which a POKE or machine code has run, unless that is as compiled.
vm::Detour follow_writes(Runtime& basic);

}  // namespace typein::zx81
