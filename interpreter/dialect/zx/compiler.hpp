#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dialect/zx/elements.hpp"
#include "dialect/zx/runtime.hpp"
#include "vm/compiler.hpp"

namespace typein::zx {

using syntax::Node;
using vm::Operand;
using vm::operation;
using vm::Position;
using vm::Transfer;

/// A variable's name and what follows it in brackets, as the compiler gathers them.
struct Reference {
  std::string name;
  Type type = Type::Real;
  bool has_brackets = false;
  std::vector<std::string> beginnings = {};  ///< Of the name, up to each space in it.
  Subscripts subscripts = {};
  std::vector<Operand> bounds = {};  ///< The operands of `subscripts`, in order.
  Cursor text = nullptr;             ///< Of the name.
  Operand sliced = {};               ///< The string before the brackets, if there is no name.
};

/// Compiles expressions and assignments. Each dialect adds its statements.
class Compiler : public vm::Compiler {
 public:
  Compiler(Runtime& runtime, Cursor begin, Cursor end, Source kind)
      : vm::Compiler(runtime, begin), source(kind), end_(end), basic_(runtime) {}

  Operand convert(const Operand& operand, Type type) override;
  using vm::Compiler::charge;
  void charge(int Costs::*cost) { charge(basic_.profile.costs.*cost); }

  /// Moves past spaces and colour codes.
  Cursor skip(Cursor at) const { return skip_blanks(at, end_); }
  /// Parses by that rule and compiles what it matched. Gives where it stopped, or refuses.
  Cursor compile_phrase(Cursor at, const syntax::Rule& rule);
  /// Compiles the expression at `at` into `formula`, and gives where it ends. Refuses.
  Cursor compile_formula(Cursor at, Formula& formula);

  /// Converts the value to the target's type, and stores it.
  virtual void assign(const Operand& target, const Operand& value);
  /// Call before emitting anything that makes an intermediate string.
  void need_strings();
  /// For a line that is being entered: the value's five bytes are to be hidden at that place in it.
  void hide(Cursor place, Number value);

  /// What a name stands for, if it is no variable here.
  virtual std::optional<Operand> parameter_value(const Reference& /*reference*/) { return std::nullopt; }
  /// Called once the target of an assignment has been found, and again for each further slice of it.
  virtual void note_target(const Reference& /*reference*/, const Operand& /*target*/) {}

  Runtime& runtime() const { return basic_; }

  const Source source;
  HiddenNumbers hidden;

 protected:
  /// Call before compiling each statement.
  void open_statement();

  const Cursor end_;

 private:
  Runtime& basic_;
  bool has_strings_ = true;  ///< Nothing has to release the last statement's first.
};

}  // namespace typein::zx
