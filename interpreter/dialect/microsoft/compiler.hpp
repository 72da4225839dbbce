#pragma once

#include <string_view>

#include "dialect/microsoft/runtime.hpp"
#include "vm/compiler.hpp"

namespace typein::microsoft {

using syntax::Node;
using vm::Operand;
using vm::operation;
using vm::Position;
using vm::Transfer;

class Compiler final : public vm::Compiler {
 public:
  explicit Compiler(Runtime& runtime) : vm::Compiler(runtime, runtime.memory.at(0)), basic(runtime) {}

  Operand convert(const Operand& operand, Type type) override;

  /// Parses by that rule and compiles what it matched. Gives where it stopped, or refuses.
  Cursor compile_phrase(Cursor at, const syntax::Rule& rule);
  /// The position of the colon or zero at or after `at`.
  Position position_at(Cursor at) const {
    return basic.program.position_at(address_of(skip_blanks(at)), line());
  }
  std::uint16_t line() const { return statement().line; }
  Name name(std::string_view text) const { return basic.name(text); }

  /// A number whose type is known to be a narrower one than its register's.
  Operand constant_of(Type type, int whole);
  /// The scalar of that name, which the run gives a record here if it has none.
  Scalar& created_scalar(std::string_view text);
  /// The value of a variable that was parsed as a target.
  Operand value_of(const Operand& target);
  /// Converts the value to the target's type, and stores it.
  void assign(const Operand& target, const Operand& value);
  /// The value as a variable of that type would hold it.
  Operand as_stored(const Operand& value, Type type);
  /// Call before pushing a constant or a variable.
  void begin_operand();
  /// Jumps if the number is zero.
  void jump_unless(const Operand& condition, Position to);
  /// How many string constants are waiting to be used.
  std::size_t waiting_constants();

  Runtime& basic;
  Function* function = nullptr;  ///< The one whose body this is.
  /// The phrase that is being compiled, as far as its syntax error. Empty if it has none.
  std::string_view before_error;

 private:
  Position compile_statement(Position position) override;

  int deepest_ = -1;  ///< The most values that this statement has been found to keep waiting.
};

/// Whether every statement of a tokenised line parses.
bool parses(std::string tokens, const Profile& profile);

}  // namespace typein::microsoft
