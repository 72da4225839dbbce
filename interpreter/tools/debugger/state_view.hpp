#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/inspector.hpp"

namespace typein::debugger {

/// A dot command that cannot be done. The text says why.
struct CommandError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using Labels = std::map<Address, std::string>;

/// A variable, or one element of an array.
struct Reference {
  std::string name;
  std::vector<int> subscripts;

  /// Throws CommandError.
  static Reference parse(std::string_view text);
  std::string text() const;
};

/// A decimal number that is all of `text`. Throws CommandError, saying that it is not `what`.
unsigned parse_number(std::string_view text, unsigned lowest, unsigned highest, std::string_view what);

/// Shows a machine's state as lines of text, and changes none of it. Bad arguments throw CommandError.
class StateView {
 public:
  StateView(Inspector& inspector, const Labels& labels) : inspector_(inspector), labels_(labels) {}

  /// Reads a number in decimal or hex, a label or a register pair, with any `@` before it and `+N` after it.
  Address parse_address(std::string_view text) const;
  /// Reads just a number or a label, with any `@` before it.
  Address parse_constant(std::string_view text) const;
  /// In decimal and hex, and by its label if it has one.
  std::string name_of(Address address) const;
  /// Throws CommandError if there is no Z80.
  const z80::Registers& cpu() const;

  // These take a command's arguments.
  std::string variables(std::string_view arguments) const;
  std::string memory(std::string_view arguments);
  std::string disassembly(std::string_view arguments);

  std::string registers() const;
  /// The line, with a mark under the statement unless that is its first.
  std::string statement(vm::Position position) const;
  /// The one at the PC.
  std::string instruction() const;
  /// The words from SP up to `base`.
  std::string machine_stack(Address base) const;

  /// The next disassembly() is to start at the PC again.
  void rewind() { next_instruction_.reset(); }

 private:
  std::optional<Address> find_label(std::string_view name) const;
  std::optional<Address> look_up(std::string_view name) const;
  /// Such as `LOOP+3`. Empty if no label is near.
  std::string near_label(Address address) const;
  /// Moves `address` past the instruction.
  std::string disassemble(Address& address) const;
  std::string summary(const Variable& variable) const;
  std::vector<Reference> elements(const Variable& array, std::size_t most) const;
  std::string value(const Reference& reference) const;

  Inspector& inspector_;
  const Labels& labels_;
  std::optional<Address> next_byte_;
  std::optional<Address> next_instruction_;
};

}  // namespace typein::debugger
