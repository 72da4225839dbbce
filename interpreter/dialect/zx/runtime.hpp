#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "dialect/interpreter.hpp"
#include "dialect/zx/program.hpp"
#include "dialect/zx/sources.hpp"
#include "dialect/zx/variables.hpp"

namespace typein::zx {

class Compiler;

/// An expression that was compiled by itself: a DATA item, a function's body, or the text for VAL or INPUT.
struct Formula {
  Type type = Type::Real;
  std::unique_ptr<vm::Chunk> code;  ///< Null for a constant.
  Cell constant;
  Address end = 0;  ///< Of one in the program.
  LooseText text;   ///< Of one that is not.
};

/// What a compiler is given.
enum class Source : std::uint8_t {
  Stored,   ///< Text that has its hidden numbers.
  Typed,    ///< Text that has none.
  Checked,  ///< The same, compiled only to see whether the machine would take it.
};

/// The state of a running BASIC, but for its machine and for the statements that are its own.
struct Runtime : Evaluator {
  Runtime(const Profile& which, Environment outside)
      : Evaluator(which.model), profile(which), environment(std::move(outside)) {}

  /// Where a jump to a statement lands. Statement 0 is the start of that line, or of the next there is.
  /// Throws report 0 after the last line.
  virtual vm::Position find_statement(std::uint16_t line, std::uint8_t statement) const = 0;
  /// Where a FOR that is running goes on if its body is not to be run.
  virtual vm::Position after_loop(const Scalar& counter) = 0;
  virtual std::unique_ptr<Compiler> compiler_for(const LooseText& text, Source source) = 0;
  /// Catches up with whatever a POKE, a tape or machine code has done.
  virtual void absorb_writes() = 0;
  /// Whether a running program may call that address in the ROM.
  virtual bool can_call(Address address) const = 0;

  /// The address of a position that stands for the end of the run.
  static constexpr Address finished = 0xFFFF;
  /// The statement that is running, which may be evaluating a formula from elsewhere.
  vm::Position statement() const { return nesting_ == 0 ? current->statement : outermost_; }

  bool is_in_formula() const { return nesting_ != 0; }
  /// Whose statement is running.
  Actor actor() const {
    return current->statement.line == direct_mode && environment.console.attended() ? Actor::Person
                                                                                    : Actor::Program;
  }

  /// Room for an intermediate string, until the next statement that needs any. Throws Fault::OutOfMemory.
  String allocate(std::size_t length) {
    if (length > 0) require_room(length);
    scratch_used_ += length;
    return {&scratch_[scratch_used_ - length], static_cast<std::uint16_t>(length)};
  }
  /// Throws Fault::OutOfMemory unless that many bytes fit as well as the intermediate strings.
  void require_room(std::size_t length) const { areas.require_room(scratch_used_ + length); }
  String make_string(std::string_view codes);
  void release_strings() {
    scratch_used_ = 0;
    areas.clear_workspace();
  }
  /// All that has been allocated since they were last released.
  std::string_view allocated_strings() const { return {scratch_.data(), scratch_used_}; }
  /// Where a string lies in the 64K, after copying it to the workspace if it lay outside.
  Address address_of(String string);
  /// Where the original would have it, which for one that was worked out is in the workspace.
  Address original_address_of(String string) const;

  /// Throws Fault::Syntax if the formula has another type.
  Cell evaluate(const Formula& formula, Type type);
  /// For VAL and INPUT. `scope` is whatever else the meaning of its names depends on.
  Cell evaluate_text(std::string_view codes, Type type, Address scope = 0);

  /// For a change that the watches do not see.
  void program_changed();

  const Profile& profile;
  Environment environment;
  Memory memory;
  Areas areas{memory, profile.map};
  Program program{memory, areas, profile};
  Variables variables{memory, areas, profile};
  Sources sources{*this};
  LooseText command;    ///< The direct command.
  bool edited = false;  ///< Since the program was last loaded or saved.

  /// The bytecode that a GO SUB's entry on the machine's stack leads to, as long as that is unchanged.
  struct Return {
    std::uint32_t entry = UINT32_MAX;
    vm::Instruction* code = nullptr;
  };
  /// A cache, by the base of the stack once the entry is on it. A deep call may take an outer one's slot.
  Return& return_at(Address base) { return returns_[base % returns_.size()]; }

 protected:
  void forget_code() override;

 private:
  vm::Position find_line(std::uint16_t number) final { return find_statement(number, 0); }

  std::array<Return, 64> returns_;
  // Intermediate strings would move with the workspace, so they lie outside the 64K and only take its room.
  std::array<char, Memory::size> scratch_;
  std::size_t scratch_used_ = 0;
  std::unordered_map<std::string, std::shared_ptr<Formula>> formulas_;  ///< By scope and text.
  unsigned nesting_ = 0;
  vm::Position outermost_;  ///< The statement that the nested formulas are being evaluated for.
};

}  // namespace typein::zx
