#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/sinclair/runtime.hpp"
#include "dialect/zx/compiler.hpp"
#include "dialect/zx/typed_text.hpp"

namespace typein::sinclair {

/// A parameter of a DEF FN. Its value is kept in the five hidden bytes after its name.
struct Parameter {
  char letter;
  Type type;
  Address value;
};
/// Those in the list at that address, which is just after the bracket; and where the list ends.
std::vector<Parameter> parameters_at(const Memory& memory, Address list, Address* end = nullptr);

class Compiler final : public zx::Compiler {
 public:
  Compiler(Runtime& runtime, Cursor begin, Cursor end, Source kind = Source::Stored)
      : zx::Compiler(runtime, begin, end, kind), basic(runtime) {}

  void assign(const Operand& target, const Operand& value) override;
  std::optional<Operand> parameter_value(const Reference& reference) override;
  void note_target(const Reference& reference, const Operand& target) override;

  /// What the original would have on its calculator stack under the topmost operand, from the bottom.
  std::vector<Operand*> waiting_values();
  /// Call after emitting anything that may leave Runtime::junk.
  void allow_for_junk();
  /// Call after emitting a USR whose operand ends there. Its code may move CH ADD, to read what follows.
  void note_usr(Cursor end) { usr_end_ = skip(end); }
  /// Call after emitting a FN or a VAL that ends there. It may call code that changes the lines below.
  void note_formula(Cursor end) {
    if (basic.pointers.are_kept && !follows_call()) note_usr(end);
  }
  /// Whether machine code may have run earlier in this statement or formula.
  bool follows_call() const { return usr_end_ != nullptr; }
  /// Call after an item of PRINT or INPUT that ends there. The list goes on wherever CH ADD has been moved
  /// to.
  void end_item(Cursor end);
  /// The same for the condition of an IF, before its branch.
  void end_condition(Cursor end, const Operand& condition);
  /// Whether it is compiling statements, and no formula.
  bool has_statements() const { return has_statements_; }

  Runtime& basic;
  std::vector<Parameter> parameters;  ///< Of the function that is being evaluated.

 private:
  Position compile_statement(Position position) override;
  /// What lies between the last USR and `end`, if there has been one.
  std::optional<Operand> take_gap(Cursor end);
  Position end_statement(Position position, Cursor end);

  Cursor usr_end_ = nullptr;
  const syntax::Rule* list_tail_ = nullptr;  ///< For a statement that is a list of items.
  bool has_statements_ = false;
};

/// For DATA and DEF FN: the expression at that place in the program. Throws Fault::Syntax.
Formula compile_stored_formula(Runtime& basic, Cursor at, std::vector<Parameter> parameters = {});

}  // namespace typein::sinclair
