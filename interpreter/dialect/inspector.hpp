#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "cpu/runner.hpp"
#include "dialect/interpreter.hpp"

namespace typein::debugger {

enum class StatementKind : std::uint8_t {
  Direct,
  Continue,  ///< A direct CONT or CONTINUE.
  FirstInLine,
  LaterInLine,
};
constexpr bool is_direct(StatementKind kind) {
  return kind == StatementKind::Direct || kind == StatementKind::Continue;
}

struct Variable {
  std::string name;
  int lowest = 0;
  std::vector<int> highest = {};  ///< For each dimension of an array.
};

/// A line as LIST shows it, and where one of its statements starts in that.
struct Excerpt {
  std::string text;
  std::size_t column = 0;
};

/// An IF, or an ON with its list of lines.
struct Fork {
  Address keyword;
  int choices = 0;  ///< None for an IF.
};

/// A breakpoint's condition that cannot be used or worked out. The text says why.
struct BadCondition : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A running BASIC as the debugger sees it: all that differs between the dialects.
class Inspector {
 public:
  virtual ~Inspector() = default;

  virtual vm::Vm& vm() = 0;
  virtual Memory& memory() = 0;
  /// The machine's clock, as of the last settle_time().
  virtual Time time() const = 0;

  // ---- The program ----

  /// With the operators that have tokens.
  virtual std::vector<std::string> keywords() const = 0;
  virtual StatementKind classify(vm::Position position) const = 0;
  /// Nothing if there is no such line. The column is that of the statement at `address`, if it is inside.
  virtual std::optional<Excerpt> excerpt(std::uint16_t line, Address address = 0) const = 0;
  /// Those of a line, in order.
  virtual std::vector<Fork> forks(std::uint16_t line) const = 0;
  /// The command that goes on after STOP, or nothing if it has nowhere to go.
  virtual std::string_view continue_command() const = 0;

  // ---- Its state ----

  virtual std::vector<Variable> variables() = 0;
  /// Nothing if there is no such variable or element. The name starts with a letter.
  virtual std::optional<std::string> value(std::string_view name, std::span<const int> subscripts) = 0;
  /// What is on BASIC's stack, in words, the latest first.
  virtual std::vector<std::string> frames() = 0;
  virtual int subroutine_depth() = 0;
  /// Brings the 64K up to date with the variables, and the other way round.
  virtual void flush() = 0;
  virtual void absorb_writes() = 0;

  // ---- Conditions: IF and an expression. These leave the machine as it was, and throw BadCondition. ----

  /// Looks for what would be wrong whatever the variables held.
  virtual void check_condition(std::string_view condition) = 0;
  /// The variables and the 64K must agree.
  virtual bool holds(std::string_view condition) = 0;

  // ---- The Z80 ----

  /// Null if the machine has none.
  virtual CpuRunner* cpu() = 0;
  /// What the host does in place of code at that address. Empty for nothing.
  virtual std::string service_at(Address address) = 0;

  // ---- Stopping inside a statement ----

  /// Hands the console any text that is being kept back.
  virtual void send_output() {}
  /// Ends the line of output, and gets the prompt ready.
  virtual void pause() = 0;
  virtual void unpause() = 0;
  /// Lets `command` give BASIC a direct command, as if after STOP, and puts back what the current statement
  /// needs. It must not throw, and gives whether that statement is still wanted.
  /// Gives false if the statement cannot go on, because of that or because of what the command changed.
  virtual bool interject(const std::function<bool()>& command, bool in_machine_code) = 0;
};

/// Bytes of the 64K that are put back after something else has used the place.
class KeptBytes {
 public:
  explicit KeptBytes(Memory& memory) : memory_(memory) {}

  void keep(Address address, std::uint16_t length) {
    parts_.emplace_back(address, memory_.text(address, length));
  }
  void keep_all() {
    constexpr std::uint16_t half = Memory::size / 2;
    keep(0, half);
    keep(half, half);
  }
  void put_back() const {
    for (const auto& [address, bytes] : parts_) memory_.set_text(address, bytes);
  }

 private:
  Memory& memory_;
  std::vector<std::pair<Address, std::string>> parts_;
};

}  // namespace typein::debugger
